"""Looks up the spellings of the gazetteer's parties and of their bodies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kg.extract.nlp.sentence import Sentence
from kg.gazetteer import KnownParty

_MAX_NAME_UNITS = 14


@dataclass(frozen=True)
class Entry:
    """What one spelling stands for."""

    party: KnownParty
    form: str
    """The form of the unit that it becomes, such as `@party` or `@adj`."""
    ambiguous: bool
    body: str | None = None
    """The label of the party's body, if it names one."""
    only_at_home: bool = False
    """Whether it names the group only in news about the group's own country."""


class Mention(NamedTuple):
    """The units of a sentence that spell an entry."""

    start: int
    end: int
    entry: Entry


class Lexicon:
    """Every spelling of the known parties. Of two with one id or one name, the later wins."""

    def __init__(self, parties: Iterable[KnownParty]) -> None:
        self.parties = {party.id: party for party in parties}
        self.names: dict[str, Entry] = {}
        for party in self.parties.values():
            self.names.update(_spellings(party))

        self.at_home: dict[str, list[KnownParty]] = defaultdict(list)
        for party in self.parties.values():
            for key in map(_key, party.at_home):
                self.at_home[key].append(party)
                entry = Entry(party, "@party", ambiguous=True, only_at_home=True)
                self.names.setdefault(key, entry)

        self.prefixes: set[str] = set()
        for key in self.names:
            self.prefixes.update(key[:length] for length in range(1, len(key) + 1))

    def party_named(self, name: str) -> KnownParty | None:
        entry = self.names.get(_key(name))
        return entry.party if entry else None

    def groups_named_at_home(self, name: str) -> list[KnownParty]:
        """The groups that go by this name in news about their own countries."""
        return self.at_home.get(_key(name), [])

    def mentions(self, sentence: Sentence) -> list[Mention]:
        """The longest spellings in a sentence, from left to right and without overlap."""
        found = []
        start = 0
        while start < len(sentence):
            mention = self._longest_at(sentence, start)
            if mention:
                found.append(mention)
                start = mention.end
            else:
                start += 1
        return found

    def _longest_at(self, sentence: Sentence, start: int) -> Mention | None:
        longest = None
        key = ""
        for last in range(start, min(len(sentence), start + _MAX_NAME_UNITS)):
            unit = sentence[last]
            after_a_space = last > start and sentence[last - 1].end < unit.start
            key += _key(f" {unit.text}" if after_a_space else unit.text)
            if key not in self.prefixes:
                break
            if key in self.names and unit.form != ".":
                longest = Mention(start, last + 1, self.names[key])
        return longest


def _key(name: str) -> str:
    """A name without its full stops and spaces, so that it is the same however it is tokenised.

    A space stays before a word in lower case, or "Iraq is" would be "Iraqis".
    """
    return re.sub(r"\.|\s(?![a-z])", "", name.replace("’", "'"))


def _spellings(party: KnownParty) -> Iterator[tuple[str, Entry]]:
    forms = {
        "@party": (party.label, *party.aliases),
        "@adj": party.adjectives,
        "@folk": party.people,
        "@seat": party.seats,
        "@place": party.territory,
    }
    for form, spellings in forms.items():
        for spelling in spellings:
            ambiguous = spelling in party.ambiguous
            yield _key(spelling), Entry(party, form, ambiguous)
            if _is_a_long_acronym(spelling):  # British style writes Farc and Nato.
                yield spelling.title(), Entry(party, form, ambiguous)
            if form in ("@seat", "@place"):  # Datelines are in capitals.
                yield _key(spelling.upper()), Entry(party, "@place", ambiguous)
    for spellings in party.bodies:
        for spelling in spellings:
            ambiguous = spelling in party.ambiguous
            yield _key(spelling), Entry(party, "@body", ambiguous, body=spellings[0])


def _is_a_long_acronym(spelling: str) -> bool:
    return spelling.isupper() and spelling.isalpha() and len(spelling) > 3
