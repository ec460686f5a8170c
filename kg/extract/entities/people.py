"""Marks people's names, and ties a surname to the full name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

_SMALL_WORDS = ("of", "to", "the", "was", "is", "says", "for", "with", "after", "and", "in", "on")

_NICKNAME = re.compile(r""" ["“(]\w+["”)] """)

# The words of a name, in lower case.
_Parts = tuple[str, ...]


def mark(document: Document) -> None:
    spans: list[tuple[Sentence, Match]] = []
    for sentence in document.sentences:
        spans += [(sentence, span) for span in _possible_names(sentence)]
    spans = _without_stray_words(spans)
    names = [_name(sentence, span) for sentence, span in spans if _is_a_person(sentence, span)]
    relatives = {_name(sentence, span) for sentence, span in spans if _is_a_relative(sentence, span)}
    people = _People(names)
    first_offsets = {name: document.article.text.find(name) for name in set(names)}

    def precedence(person: Referent) -> tuple[bool, int]:
        """News keeps a shared surname for the first to be named, unless that is only a relative."""
        return person.label in relatives, first_offsets[person.label]

    mentions = []
    for sentence, span in spans:
        namesakes = people.called(_name(sentence, span))
        if namesakes:
            mentions.append((sentence, span, min(namesakes, key=precedence)))
    for sentence, span, person in reversed(mentions):
        honorific = sentence.before("person.honorific", span.start)
        start = honorific.start if honorific else span.start
        sentence.merge(start, span.end, "@person", person)


class _People:
    """One referent for each name that is not a short form of another."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_part: dict[str, list[tuple[_Parts, Referent]]] = defaultdict(list)
        longest_first = sorted(dict.fromkeys(names), key=lambda name: -len(_parts(name)))
        for name in longest_first:
            if not self.called(name):
                self._add(name)

    def _add(self, name: str) -> None:
        person = Referent(ActorKind.PERSON, name)
        parts = _parts(name)
        for part in parts:
            self._by_part[part].append((parts, person))

    def called(self, name: str) -> list[Referent]:
        """Those whose full name has every part of this one, preferring those that end alike."""
        parts = _parts(name)
        if not parts:
            return []
        matching, same_ending = [], []
        for full, person in self._by_part.get(parts[-1], ()):
            if set(parts) <= set(full):
                matching.append(person)
                if full[-1] == parts[-1]:
                    same_ending.append(person)
        return same_ending or matching


def _name(sentence: Sentence, span: Match) -> str:
    name = _NICKNAME.sub(" ", sentence.words(span))
    return name.title() if _takes_a_turn(sentence, span) else name


def _takes_a_turn(sentence: Sentence, span: Match) -> bool:
    """Whether it names a speaker in a transcript. Their first turn gives their title."""
    is_in_capitals = span.start == 0 and span.end > 1 and sentence.words(span).isupper()
    return is_in_capitals and sentence.form(span.end) == "," and bool(sentence.at("speech.turn", 0))


def _parts(name: str) -> _Parts:
    words = re.findall(r"\w+", name.casefold())
    return tuple(word for word in words if len(word) > 1 and word not in ("al", "el"))


def _possible_names(sentence: Sentence) -> list[Match]:
    """The spans of capitalised words that could be a name, less any title before them."""
    if _is_in_title_case(sentence):
        return []  # In a headline, capitals mark no names.
    spans = []
    for span in sentence.find("person.name"):
        start = span.start + _title_length(sentence, span)
        if span.end - start > 2 and sentence[start].tokens[0].text == "HE":
            start += 1  # His or Her Excellency
        spans.append(Match(start, span.end, {}))
    return spans


def _without_stray_words(spans: list[tuple[Sentence, Match]]) -> list[tuple[Sentence, Match]]:
    """Cuts a single "Free Ana Ruiz" down to the "Ana Ruiz" that the article has elsewhere."""
    counts = Counter(sentence.words(span) for sentence, span in spans)
    trimmed = []
    for sentence, span in spans:
        start = span.start
        is_doubtful = sentence.form(start - 1) in ("", '"') or sentence[start].tokens[0].ent_type_ != "PERSON"
        if is_doubtful and counts[sentence.words(span)] == 1:
            later = range(span.start + 1, span.end - 1)
            start = next((each for each in later if counts[sentence.text(each, span.end)]), start)
        trimmed.append((sentence, Match(start, span.end, {})))
    return trimmed


def _is_in_title_case(sentence: Sentence) -> bool:
    words = [unit.text for unit in sentence.units if unit.text.isalpha()]
    if len(words) <= 5 or not all(word[0].isupper() for word in words if len(word) > 3):
        return False
    return any(word.lower() in _SMALL_WORDS for word in words[1:] if word[0].isupper())


def _title_length(sentence: Sentence, span: Match) -> int:
    """How many words come before the name in "Regional Reconciliation Ana Ruiz", by spaCy."""
    tokens = sentence.first_tokens(span)
    tags = [(token.ent_type_, token.ent_iob_) for token in tokens]
    if ("PERSON", "B") not in tags:
        return 0
    length = tags.index(("PERSON", "B"))
    if span.start == 0:
        # Any word has a capital here, but a proper noun is likely to be part of the name.
        return 0 if tokens[0].tag_ == "NNP" else length
    leaves_a_full_name = len(tokens) - length > 1
    if leaves_a_full_name and sentence.before("person.inside_title", span.start):
        return length
    return 0


def _is_a_person(sentence: Sentence, span: Match) -> bool:
    if _takes_a_turn(sentence, span):
        return bool(sentence.first("post.any_title", span.end, span.end + 8))
    if sentence.words(span).isupper() or sentence.at("outlet.name", span.start):
        return False
    if sentence.at("person.not_before", span.end):
        return False
    tokens = sentence.first_tokens(span)
    if sentence.before("person.title_before", span.start):
        return len(tokens) > 1 or tokens[0].ent_type_ not in ("GPE", "LOC", "DATE", "NORP")
    if sentence.before("person.not_after", span.start):
        return False
    tagged_as_person = any(token.ent_type_ == "PERSON" for token in tokens)
    if len(tokens) > 1:
        return tagged_as_person or _has_a_sign_of_a_person(sentence, span)
    return tagged_as_person and bool(sentence.at("person.acts", span.end))


def _has_a_sign_of_a_person(sentence: Sentence, span: Match) -> bool:
    before = sentence.before("person.sign_before", span.start)
    return bool(before or sentence.at("person.sign_after", span.end))


def _is_a_relative(sentence: Sentence, span: Match) -> bool:
    before = sentence.before("person.kin_before", span.start)
    return bool(before or sentence.at("person.kin_after", span.end))
