"""Text to sentences."""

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
_SENTENCE_END = re.compile(r"""[.!?]["')]*$""")
# Plurals with these endings are mostly people: miners, reservists, businessmen.
_AGENTS = re.compile(r"\w{3}(?:ers|ors|ists|men|ants|ees|ians)$")
_OPENERS = ("DT", "PRP", "PRP$", "CC", "IN", "RB", "EX", "WRB")


def parse(text: str, nlp: Language) -> list[Sentence]:
    from spacy.tokens import Doc

    plain = _for_the_parser(text)
    docs, offsets = [], []
    for start, end in _paragraphs(text):
        # The parser was not trained on runs of spaces, so they are left out and offsets kept beside the words.
        tokens = [token for token in nlp.make_doc(plain[start:end]) if not token.is_space]
        docs.append(Doc(nlp.vocab, [token.text for token in tokens], [bool(token.whitespace_) for token in tokens]))
        offsets.append([start + token.idx for token in tokens])
    sentences: list[Sentence] = []
    for paragraph, (doc, starts) in enumerate(zip(nlp.pipe(docs), offsets, strict=True)):
        for first, last in _sentences(doc):
            units = [_unit(token, starts[token.i]) for token in doc[first:last]]
            sentences.append(Sentence(text, units, paragraph, len(sentences)))
    return sentences


def _for_the_parser(text: str) -> str:
    """A copy of the same length with plain punctuation."""
    plain = _SPACED_INITIALS.sub(
        r"\1.\2. ", text.translate(_PLAIN_PUNCTUATION).replace(" - ", " — ").replace(" _ ", " — ")
    )
    return _LONG_WORD.sub(lambda word: " " * len(word[0]), plain.replace("``", ' "').replace("''", '" '))


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end, following in [*(found.span() for found in _PARAGRAPH_BREAK.finditer(text)), (len(text), len(text))]:
        while end - start > _MAX_PARAGRAPH_CHARACTERS:
            limit = start + _MAX_PARAGRAPH_CHARACTERS
            stops = [stop.end() for stop in re.finditer(r"[a-z]{3}\. (?=[A-Z])", text[start:limit])]
            cut = start + stops[-1] if stops else limit
            yield start, cut
            start = cut
        yield start, end
        start = following


def _sentences(doc: Doc) -> Iterator[tuple[int, int]]:
    """The parser's sentences, except that it may not end one without a full stop, or run on past a clear one."""
    first = 0
    for token in doc[1:]:
        if _starts_sentence(token) or token.i - first >= MAX_SENTENCE_WORDS:
            yield first, token.i
            first = token.i
    if len(doc):
        yield first, len(doc)


def _starts_sentence(token: Token) -> bool:
    previous = token.nbor(-1)
    word = token.nbor(1) if token.text == '"' and not token.whitespace_ and token.i + 1 < len(token.doc) else token
    if word.is_lower or word.is_punct or (previous.text == '"' and not previous.whitespace_):
        return False
    if previous.text == '"' and _only_attributes(token):
        return False  # "Why?" she asked.
    last = previous.nbor(-1) if previous.text in "\"')" and previous.i else previous
    if last.text == "." and last.i and last.nbor(-1).is_lower and word.text[0].isupper():
        return True
    if len(last) > 1 and last.text[-1] == "." and last.text[0].isalpha() and word.tag_ not in _OPENERS:
        return False  # "U.S. Special Envoy"
    return bool(_SENTENCE_END.search(last.text)) and any(t.is_sent_start for t in (previous, token, word))


def _only_attributes(token: Token) -> bool:
    following = token.doc[token.i : token.i + 4]
    return token.i > 1 and token.nbor(-2).text in "?!" and any(word.lemma_ in ("say", "ask") for word in following)


def _unit(token: Token, start: int) -> Unit:
    form = token.lower_.lstrip("@") or "at"  # Forms that start with @ are reserved for merged units.
    lemma = "@agents" if token.tag_ == "NNS" and _AGENTS.search(form) else token.lemma_.lower().lstrip("@")
    line = sketch_line(form, lemma, token.tag_, token.text[0].isupper())
    return Unit(form, token.text, start, start + len(token), [token], line)
