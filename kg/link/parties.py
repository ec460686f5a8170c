"""The known parties with the user's additions, and the camp in which each fights."""

import re
from collections.abc import Iterable
from functools import cached_property

from kg.gazetteer import KnownParty, known_parties
from kg.records import Actor, ActorKind, slug

_KINDS_OF_GROUP = frozenset({"opposition", "rebel", "separatist", "insurgent"})


class Parties:
    def __init__(self, added: Iterable[KnownParty] = ()) -> None:
        self.known = known_parties() | {party.id: party for party in added}

    def camp(self, party: Actor) -> str:
        """A proxy's camp is the party that news treats it as one side with."""
        name, seen = party.name, set()
        while name not in seen and (known := self.known.get(name)) and known.side:
            seen.add(name)
            name = known.side
        return name

    def pair(self, one: Actor, other: Actor) -> tuple[str, str]:
        """The camps of two parties that face each other. Two of one camp stand for themselves."""
        camps = self.camp(one), self.camp(other)
        return camps if camps[0] != camps[1] else (one.name, other.name)

    def fronts(self, one: Actor, other: Actor) -> tuple[str, str]:
        """Like `pair`, but against a foreign power a group stands with its country, as news often has it."""
        first, second = self.pair(self._recognised(one, other), self._recognised(other, one))
        countries = self._country(first), self._country(second)
        return countries if countries[0] != countries[1] else (first, second)

    def _recognised(self, party: Actor, enemy: Actor) -> Actor:
        """A description such as "rebel groups" means the one camp among the enemy's opponents that it fits."""
        if party.name in self.known:
            return party
        opponents = (known for known in self.known.values() if enemy.name in known.opponents)
        fitting = (Actor(ActorKind.PARTY, known.label, known.id) for known in opponents if _describes(party, known))
        camps = set(map(self.camp, fitting))
        return Actor(ActorKind.PARTY, party.label, camps.pop()) if len(camps) == 1 else party

    def _country(self, name: str) -> str:
        known = self.known.get(name)
        return known.country if known and known.country else name

    def enmity(self, one: Actor, other: Actor) -> float:
        """Highest where each lists the other as its chief opponent."""
        return self._hostility(one, other) + self._hostility(other, one)

    def _hostility(self, party: Actor, other: Actor) -> float:
        opponents = self.known[party.name].opponents if party.name in self.known else ()
        return 1 + 1 / (2 + opponents.index(other.name)) if other.name in opponents else 0

    def find(self, name: str) -> Actor | None:
        """The known party with this id, label or alias."""
        known = self.known.get(name.removeprefix("party/")) or self._by_name.get(slug(name))
        return Actor(ActorKind.PARTY, known.label, known.id) if known else None

    def named_in(self, sentence: str) -> list[Actor]:
        """The known parties that the sentence names, also by an adjective or a seat of government."""
        found = {self._by_wording[wording] for wording in self._wordings.findall(sentence)}
        return [Actor(ActorKind.PARTY, self.known[name].label, name) for name in sorted(found)]

    @cached_property
    def _by_wording(self) -> dict[str, str]:
        return {
            wording: party.id
            for party in self.known.values()
            for wording in (*party.seats, *party.people, *party.adjectives, *party.aliases, party.label)
        }

    @cached_property
    def _wordings(self) -> re.Pattern[str]:
        longest_first = sorted(self._by_wording, key=len, reverse=True)
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    @cached_property
    def _by_name(self) -> dict[str, KnownParty]:
        return {slug(name): party for party in self.known.values() for name in (*party.aliases, party.label)}


def _describes(party: Actor, known: KnownParty) -> bool:
    names = (known.label, *known.aliases, *known.at_home, *known.territory)
    if any(f"-{slug(name)}-" in f"-{party.name}-" for name in names):
        return True
    return any(_common_nouns(name) & _common_nouns(party.label) for name in names)


def _common_nouns(name: str) -> set[str]:
    return {word.removesuffix("s") for word in name.split() if word.islower()} & _KINDS_OF_GROUP
