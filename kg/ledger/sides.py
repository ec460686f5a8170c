"""The two sides of an exchange."""

from dataclasses import dataclass
from typing import NamedTuple

from kg.records import Mention


@dataclass(frozen=True)
class Side:
    camp: str
    id: str
    label: str
    members: frozenset[str]
    """The names of the parties that the reports put on this side."""


class Sides(NamedTuple):
    first: Side
    second: Side

    def opposite(self, side: Side) -> Side:
        return self.second if side is self.first else self.first

    def include(self, party: str) -> bool:
        return any(party in side.members for side in self)

    def giver(self, mention: Mention) -> Side | None:
        """A correction may bring in a release between other camps. The camp in common then gives its direction."""
        giver = mention.where.giver
        if giver is None:
            return None
        taker = next(camp for camp in mention.where.camps if camp != giver)
        giving = (side for side in self if giver in side.members)
        facing_the_taker = (self.opposite(side) for side in self if taker in side.members)
        return next(giving, None) or next(facing_the_taker, None)
