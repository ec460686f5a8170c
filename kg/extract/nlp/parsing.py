"""Parses an article's text with spaCy, and cuts it into sentences of units."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kg.extract.nlp.patterns import sketch_line
from kg.extract.nlp.sentence import Sentence, Unit

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

# Longer runs are cut, so that the time to read an article grows in step with its length.
MAX_SENTENCE_WORDS = 150
_MAX_PARAGRAPH_CHARACTERS = 8_000
_MAX_WORD_CHARACTERS = 100

# A single line break inside a sentence is hard wrapping.
_PARAGRAPH_BREAK = re.compile(r"\n{2,}|\n(?![a-z])")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”„«»–‑‐\n", '\'\'"""""--- ')
_SPACED_INITIALS = re.compile(r"\b([A-Z]|[ap])\. ([A-Z]|m)\.")
_LONG_WORD = re.compile(rf"\S{{{_MAX_WORD_CHARACTERS},}}")
_CLEAR_STOP = re.compile(r"[a-z]{3}\. (?=[A-Z])")
_SENTENCE_END = re.compile(r"""[.!?]["')]*$""")
# Plurals with these endings are mostly people: miners, reservists, businessmen.
_AGENTS = re.compile(r"\w{3}(?:ers|ors|ists|men|ants|ees|ians)$")
# The tags of words that have a capital only when they open a sentence.
_OPENERS = ("DT", "PRP", "PRP$", "CC", "IN", "RB", "EX", "WRB")


def parse(text: str, nlp: Language) -> list[Sentence]:
    from spacy.tokens import Doc

    plain = _for_the_parser(text)
    docs, offsets = [], []
    for start, end in _paragraphs(text):
        # The parser was not trained on runs of spaces. Drop them, and keep each token's offset.
        tokens = [token for token in nlp.make_doc(plain[start:end]) if not token.is_space]
        words = [token.text for token in tokens]
        spaces = [bool(token.whitespace_) for token in tokens]
        docs.append(Doc(nlp.vocab, words, spaces))
        offsets.append([start + token.idx for token in tokens])
    sentences: list[Sentence] = []
    for paragraph, (doc, starts) in enumerate(zip(nlp.pipe(docs), offsets, strict=True)):
        for first, last in _sentences(doc):
            units = [_unit(token, starts[token.i]) for token in doc[first:last]]
            sentences.append(Sentence(text, units, paragraph, len(sentences)))
    return sentences


def _for_the_parser(text: str) -> str:
    """A copy of the same length with plain punctuation."""
    plain = text.translate(_PLAIN_PUNCTUATION)
    plain = plain.replace(" - ", " — ").replace(" _ ", " — ")
    plain = _SPACED_INITIALS.sub(r"\1.\2. ", plain)
    plain = plain.replace("``", ' "').replace("''", '" ')
    return _LONG_WORD.sub(lambda word: " " * len(word[0]), plain)


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in _PARAGRAPH_BREAK.finditer(text):
        yield from _cut_to_size(text, start, gap.start())
        start = gap.end()
    yield from _cut_to_size(text, start, len(text))


def _cut_to_size(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cuts a paragraph that is too long, at the last full stop that fits."""
    while end - start > _MAX_PARAGRAPH_CHARACTERS:
        limit = start + _MAX_PARAGRAPH_CHARACTERS
        stops = [stop.end() for stop in _CLEAR_STOP.finditer(text, start, limit)]
        cut = stops[-1] if stops else limit
        yield start, cut
        start = cut
    yield start, end


def _sentences(doc: Doc) -> Iterator[tuple[int, int]]:
    """The parser's sentences, except that each needs a full stop, and ends at a clear one."""
    first = 0
    for token in doc[1:]:
        if _starts_sentence(token) or token.i - first >= MAX_SENTENCE_WORDS:
            yield first, token.i
            first = token.i
    if len(doc):
        yield first, len(doc)


def _starts_sentence(token: Token) -> bool:
    previous = token.nbor(-1)
    first_word = _past_an_opening_mark(token)
    if first_word.is_lower or first_word.is_punct:
        return False
    if previous.text == '"' and (not previous.whitespace_ or _attributes_a_question(token)):
        return False
    last_word = _before_a_closing_mark(previous)
    if _is_a_clear_stop(last_word) and first_word.text[0].isupper():
        return True
    if _is_an_abbreviation(last_word) and first_word.tag_ not in _OPENERS:
        return False  # "U.S. Special Envoy"
    parser_agrees = any(each.is_sent_start for each in (previous, token, first_word))
    return parser_agrees and bool(_SENTENCE_END.search(last_word.text))


def _past_an_opening_mark(token: Token) -> Token:
    opens = token.text == '"' and not token.whitespace_
    return token.nbor(1) if opens and token.i + 1 < len(token.doc) else token


def _before_a_closing_mark(token: Token) -> Token:
    closes = token.text in "\"')"
    return token.nbor(-1) if closes and token.i > 0 else token


def _is_a_clear_stop(token: Token) -> bool:
    return token.text == "." and token.i > 0 and token.nbor(-1).is_lower


def _is_an_abbreviation(token: Token) -> bool:
    return token.text[0].isalpha() and token.text.endswith(".")


def _attributes_a_question(token: Token) -> bool:
    """Whether this is the "Ruiz" of '"Why?" Ruiz asked'."""
    if token.i < 2 or token.nbor(-2).text not in "?!":
        return False
    following = token.doc[token.i : token.i + 4]
    return any(word.lemma_ in ("say", "ask") for word in following)


def _unit(token: Token, start: int) -> Unit:
    form = token.lower_.lstrip("@") or "at"  # Forms that start with @ are for merged units.
    lemma = token.lemma_.lower().lstrip("@")
    if token.tag_ == "NNS" and _AGENTS.search(form):
        lemma = "@agents"
    line = sketch_line(form, lemma, token.tag_, token.text[0].isupper())
    return Unit(form, token.text, start, start + len(token), [token], line)
