"""Finds whom a model's names stand for. A name that the article does not bear out stands for nobody."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from kg.extract.entities import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Unit
from kg.extract.readers.llm.passages import Passages
from kg.extract.spans import Span, occurrences
from kg.gazetteer import KnownParty
from kg.records import ActorKind, slug

_ARTICLE = re.compile(r"^the\s+", re.IGNORECASE)
_GOVERNMENT = re.compile(r"^government of (the )?|(['’]s)? (government|authorities|administration)$", re.IGNORECASE)
_WITHIN_A_NAME = r"""\]?\s+(?:["“'‘(][^.]{1,24}["”'’)]\s+|and\s+\w+\s+|[A-Z][\w.-]*\s+){0,2}"""
_UNNAMED_REBELS = re.compile(r"\w+ (rebels|opposition|separatists|militants|insurgents)")


class Names:
    def __init__(self, document: Document, passages: Passages) -> None:
        self._document, self._passages, self._text = document, passages, document.article.text
        self._mentions = [
            (Span(unit.start, unit.end), unit)
            for _, _, unit in document.units()
            if unit.referent and not passages.is_an_order(Span(unit.start, unit.end))
        ]
        self._parties: dict[str, Referent] = {}
        self._people: dict[str, Referent] = {}
        self.party = cache(self._party)

    def _party(self, name: str) -> Referent | None:
        """A known party that the article mentions in any way, else one that has this name in it."""
        name = _ARTICLE.sub("", name)
        if not name:
            return None
        party = self._known_party(name) or self._parties.get(slug(name))
        if party:
            return party
        span = self._as_a_name(name)
        if span is None or self._known_as(name):
            return None
        unit = self._unit_at(span)
        if slug(name) in self._people or (unit and unit.form == "@person" and " " in name):
            return None
        # The entities know that a group's acronym and its full name are one.
        party = unit.side if unit and unit.form in ("@party", "@body") and _is_a_name(unit) else None
        party = party or Referent(ActorKind.PARTY, span.words(self._text))
        return self._parties.setdefault(slug(name), party)

    def _known_party(self, name: str) -> Referent | None:
        keys = _readings(name)
        for _, unit in self._mentions:
            party = unit.side
            # "In Gaza" names no group, although it is one's territory.
            is_mentioned = party and (unit.form != "@place" or party.is_state)
            if party and party.known and is_mentioned and keys & _keys(party.known):
                return party
        # The entities pass over a name that often means something else, and rebels who are only described.
        written = (known for known in self._known_as(name) if self._is_written(name, known))
        return next((self._document.party(known.id) for known in written), None)

    def _known_as(self, name: str) -> list[KnownParty]:
        return [known for known in self._document.gazetteer.values() if _readings(name) & _usual_keys(known)]

    def _is_written(self, name: str, known: KnownParty) -> bool:
        for alias in (name, known.label, *known.aliases, *known.adjectives):
            if not all(map(self._is_in_a_longer_name, self._names_written(alias))):
                return True
        # "Syrian rebels", where the text has Syria and "the rebels".
        described = _UNNAMED_REBELS.fullmatch(name)
        countries = {party.known.id for party in self._referents(ActorKind.PARTY) if party.known}
        return bool(described and known.country in countries and self._passages.find(described[1]))

    def _names_written(self, name: str) -> Iterator[Span]:
        """The places where these words are a name, which "us", "turkey" and "Tuesday" are not."""
        for span in occurrences(self._text, name):
            words = span.words(self._text)
            has_capitals = words.isupper() if name.isupper() and len(name) <= len("US") else words.lower() != words
            is_a_date = all(unit.form == "@date" for unit in self._document.units_in(span))
            if has_capitals and not is_a_date and not self._passages.is_an_order(span):
                yield span

    def _as_a_name(self, name: str) -> Span | None:
        return next(self._names_written(name), None)

    def _is_in_a_longer_name(self, span: Span) -> bool:
        """As Sudan is part of South Sudan, and Chad of Chad Smith."""
        unit = self._unit_at(span)
        if unit is None or unit.form == "@body":
            return False
        if unit.form == "@person":
            return unit.text != span.words(self._text)
        return self._text[unit.start : span.start].istitle()

    def person(self, name: str) -> Referent | None:
        """The same referent as the rules have, so that the person's statements get the same side."""
        if slug(name) in self._people:
            return self._people[slug(name)]
        span = self._as_a_name(name)
        if span is None and not self._is_a_broken_name(name):
            return None
        if any(known.label == name for known in self._known_as(name)):
            return None
        named = (each for each in self._referents(ActorKind.PERSON) if slug(each.label) == slug(name))
        person = next(named, Referent(ActorKind.PERSON, span.words(self._text) if span else name))
        person.party = None  # The rules' guess. The model gives the side where the article does.
        return self._people.setdefault(slug(name), person)

    def _is_a_broken_name(self, name: str) -> bool:
        """Hernan "Flaco" Duarte; Ana and Ivo Pardal; [Ivo] Pardal; or a name that runs into the next word."""
        first, _, rest = name.partition(" ")
        following = re.compile(_WITHIN_A_NAME + re.escape(rest))
        is_joined = any(following.match(self._text, given.end) for given in self._names_written(first))
        return is_joined and self._passages.find(rest) is not None

    def actor(self, name: str, side: Referent | None = None) -> Referent | None:
        """A person, party or body, where it could be any. A body that belongs to no party gets `side`."""
        name = _ARTICLE.sub("", name)
        if not name:
            return None
        if slug(name) in self._people:
            return self._people[slug(name)]
        span = self._passages.find(name)
        unit = self._unit_at(span) if span else None
        if unit and unit.form == "@body" and unit.referent:
            body = unit.referent
            is_stated = body.party and not body.party_inferred and side is None
            return body if is_stated or body.party is side else Referent(ActorKind.BODY, body.label, party=side)
        party = self._known_party(name) or self._parties.get(slug(name))
        if party or span is None:
            return party
        if unit and unit.form == "@party" and _is_a_name(unit):
            return unit.referent
        if unit and unit.form == "@person" and unit.referent:
            return self.person(unit.referent.label)
        label = span.words(self._text)
        # "The army" is no body with a name.
        return side if label.islower() and side else Referent(ActorKind.BODY, label, party=side)

    def is_named_in(self, actor: Referent, passage: Span) -> bool:
        if any(actor in (unit.referent, unit.side) for span, unit in self._mentions if passage.covers(span)):
            return True
        words = actor.label.split() if actor.kind is ActorKind.PERSON else [actor.label]
        return any(any(occurrences(self._text, word, passage)) for word in words)

    def _unit_at(self, span: Span) -> Unit | None:
        return next((unit for mention, unit in self._mentions if mention.covers(span)), None)

    def _referents(self, kind: ActorKind) -> Iterator[Referent]:
        return (unit.referent for _, unit in self._mentions if unit.referent and unit.referent.kind is kind)


def _is_a_name(unit: Unit) -> bool:
    """For a description such as "the rebels", the entities hold only a guess."""
    return any(word[0].isupper() for word in _ARTICLE.sub("", unit.text).split())


def _readings(name: str) -> frozenset[str]:
    return _slugs((name, _GOVERNMENT.sub("", name)))


@cache
def _usual_keys(party: KnownParty) -> frozenset[str]:
    return _slugs((party.label, *party.aliases))


@cache
def _keys(party: KnownParty) -> frozenset[str]:
    bodies = (name for names in party.bodies for name in names)
    return _usual_keys(party) | _slugs((*party.at_home, *party.adjectives, *party.people, *party.seats, *bodies))


def _slugs(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(slug, names))
