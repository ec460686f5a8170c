"""Whether what a reader took for a person is one, and their name without the words that stuck to it."""

import re
from dataclasses import replace
from functools import cache

from kg.gazetteer import known_parties
from kg.link.names import WORDS
from kg.records import Actor, Role

_TITLES, _TRAILERS, _NOT_OF_A_PERSON = (frozenset(WORDS[name]) for name in ("titles", "trailers", "not_of_a_person"))
_KINDS_BEFORE, _KINDS_AFTER = (tuple(WORDS[name]) for name in ("kinds_before", "kinds_after"))
_CONTEXT = 30
# The least length of a surname, and of the word that a missing space has joined to it.
_SHORTEST_PART = 4
_VERB_ENDINGS = ("ed", "es", "ing", "ly", "said", "says", "told")


def tidied(person: Actor, text: str) -> Actor:
    """`text` is that of the article."""
    words = person.label.split()
    plain = [word.lower().rstrip(".") for word in words]
    start = max((n + 1 for n, word in enumerate(plain[:-1]) if word in _TITLES), default=0)
    # After two words a nationality starts the next phrase. As the second, it is a surname.
    ends = (n for n in range(start + 2, len(words)) if plain[n] in _TRAILERS or plain[n] in _nationalities())
    *given, surname = words[start : next(ends, len(words))] or [person.label]
    surname = surname.rstrip("-–—") or surname
    label = " ".join([*given, _unglued(surname, text)]) if given else _with_its_given_name(surname, text)
    if label == person.label:
        return person
    return replace(person, label=label, aliases=tuple(alias for alias in person.aliases if alias != person.label))


def doubt(person: Actor, roles: tuple[Role, ...], text: str) -> str:
    """Why this article's person seems to be none, or nothing."""
    words = person.label.lower().split()
    # Some of these words are surnames too, which a title shows.
    if _NOT_OF_A_PERSON.intersection(words) and not _is_titled(person, roles):
        return "the name is that of an organisation or a place"
    if person.label.lower() in _places():
        return "the name is that of a country or a place"
    if len(words) == 1 and re.search(rf"\b{re.escape(person.label)}\]? ?[A-Z][a-z]", text):
        return "this is only the first part of a name"
    for found in re.finditer(rf"{re.escape(person.label)}\b(?!['’]s)", text):
        before = text[max(0, found.start() - _CONTEXT) : found.start()].rstrip()
        after = text[found.end() : found.end() + _CONTEXT].lstrip()
        if not roles and (after.startswith(_KINDS_AFTER) or _ends_with_a_kind(before)):
            return "its articles call it an outlet, an organisation or a place"
    return ""


def _is_titled(person: Actor, roles: tuple[Role, ...]) -> bool:
    return any(f"{role.title} {person.label}" in role.evidence.text for role in roles)


def _ends_with_a_kind(words: str) -> bool:
    return any(words.endswith(f" {kind}") for kind in _KINDS_BEFORE)


def _unglued(surname: str, text: str) -> str:
    """A page's lost space makes "Ferrerpushed" of a name that the article also has alone."""
    if not surname.isalpha() or not surname.endswith(_VERB_ENDINGS) or text.count(surname) > 1:
        return surname
    starts = (surname[:end] for end in range(_SHORTEST_PART, len(surname) - _SHORTEST_PART + 1))
    return next((start for start in starts if re.search(rf"\b{start}\b", text)), surname)


def _with_its_given_name(surname: str, text: str) -> str:
    """In "the minister, Georgia Ferrer" a reader takes the given name for a country."""
    for found in re.finditer(rf"(\w+),? ([A-Z]\w+) {re.escape(surname)}\b", text):
        if found[1].lower() in _TITLES and found[2].lower() in _places():
            return f"{found[2]} {surname}"
    return surname


@cache
def _nationalities() -> frozenset[str]:
    return frozenset(word.lower() for party in known_parties().values() for word in party.adjectives)


@cache
def _places() -> frozenset[str]:
    named = ((party.label, *party.seats, *party.territory) for party in known_parties().values())
    return frozenset(name.lower() for names in named for name in names)
