"""The known parties with the user's additions, and the camp in which each fights."""

from collections.abc import Iterable
from functools import cached_property

from kg.gazetteer import KnownParty, known_parties
from kg.records import Actor, ActorKind, slug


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

    def find(self, name: str) -> Actor | None:
        """The known party with this id, label or alias."""
        known = self.known.get(name.removeprefix("party/")) or self._by_name.get(slug(name))
        return Actor(ActorKind.PARTY, known.label, known.id) if known else None

    @cached_property
    def _by_name(self) -> dict[str, KnownParty]:
        return {slug(name): party for party in self.known.values() for name in (*party.aliases, party.label)}
