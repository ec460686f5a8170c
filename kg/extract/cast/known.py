"""Marks the names of known parties and of their bodies."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kg.extract.cast.document import Document
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Sentence
from kg.gazetteer import KnownParty
from kg.records import ActorKind

_LONGEST_NAME = 14


@dataclass(frozen=True)
class _Name:
    party: KnownParty
    form: str
    ambiguous: bool
    body: str | None = None


def _key(name: str) -> str:
    """The same however the name is tokenised."""
    return re.sub(r"[\s.]", "", name.replace("’", "'"))


class Lexicon:
    """Every spelling of the known parties. Of two entries with one id or one name, the later wins."""

    def __init__(self, parties: Iterable[KnownParty]) -> None:
        self.parties = {party.id: party for party in parties}
        self.names = {key: name for party in self.parties.values() for key, name in _spellings(party)}
        self.prefixes = {key[:length] for key in self.names for length in range(1, len(key) + 1)}

    def party_named(self, name: str) -> KnownParty | None:
        found = self.names.get(_key(name))
        return found.party if found else None


def _spellings(party: KnownParty) -> Iterator[tuple[str, _Name]]:
    forms = {
        "@party": (party.label, *party.aliases),
        "@adj": party.adjectives,
        "@folk": party.people,
        "@seat": party.seats,
        "@place": party.territory,
    }
    for form, spellings in forms.items():
        for spelling in spellings:
            yield _key(spelling), _Name(party, form, spelling in party.ambiguous)
            if spelling.isupper() and spelling.isalpha() and len(spelling) > 3:  # British style: Farc, Nato
                yield spelling.title(), _Name(party, form, spelling in party.ambiguous)
            if form in ("@seat", "@place"):  # Datelines
                yield _key(spelling.upper()), _Name(party, "@place", spelling in party.ambiguous)
    for body in party.bodies:
        yield from ((_key(spelling), _Name(party, "@body", spelling in party.ambiguous, body[0])) for spelling in body)


def mark(document: Document, lexicon: Lexicon) -> None:
    found = [(sentence, list(_matches(sentence, lexicon))) for sentence in document.sentences]
    certain = {name.party.id for _, matches in found for _, _, name in matches if not name.ambiguous}
    bodies: dict[str, Referent] = {}
    for sentence, matches in found:
        for start, end, name in reversed(matches):
            if _part_of_another_name(sentence, start, end, name):
                continue
            expected = name.party.id in certain or name.party.country in certain
            if name.ambiguous and not expected and not _clearly_a_party(sentence, start, end, name):
                continue
            referent = document.party(name.party.id)
            if name.body:
                referent = bodies.setdefault(name.body, Referent(ActorKind.BODY, name.body, party=referent))
            form = name.form
            if form == "@seat":
                locative = sentence.before("place.before", start) and not sentence.at("place.owner", end)
                place = locative or sentence.at("place.after", end)
                form = "@place" if place else "@party"
            sentence.merge(start, end, form, referent)


def _matches(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[int, int, _Name]]:
    names, prefixes = lexicon.names, lexicon.prefixes
    start = 0
    while start < len(sentence):
        key, longest = "", None
        for end in range(start + 1, min(len(sentence), start + _LONGEST_NAME) + 1):
            key += _key(sentence[end - 1].text)
            if key not in prefixes:
                break
            if key in names and sentence.form(end - 1) != ".":
                longest = (start, end, names[key])
        if longest:
            yield longest
        start = longest[1] if longest else start + 1


def _part_of_another_name(sentence: Sentence, start: int, end: int, name: _Name) -> bool:
    if sentence.before("name.other_before", start) or sentence.at("name.other_after", end):
        return True
    token = sentence[start].tokens[0]
    return token.ent_type_ == "PERSON" and (name.ambiguous or (token.ent_iob_ == "I" and name.party.kind == "state"))


def _clearly_a_party(sentence: Sentence, start: int, end: int, name: _Name) -> bool:
    if name.party.kind == "state" and name.form != "@body":
        return sentence[start].tokens[0].ent_type_ in ("GPE", "NORP")
    return bool(sentence.at("group.noun", end)) or (
        name.party.kind == "organisation" and end - start > 1 and sentence.form(start - 1) == "the"
    )
