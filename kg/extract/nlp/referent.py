"""The entity that a mention stands for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from kg.gazetteer import KnownParty
from kg.records import Actor, ActorKind


@dataclass(eq=False)
class Referent:
    """A party, body or person. Unlike an `Actor`, it is filled in as the article is read."""

    kind: ActorKind
    label: str
    known: KnownParty | None = None
    """A party's entry in the gazetteer."""
    party: Referent | None = None
    """The party of a body or person."""
    party_inferred: bool = False
    aliases: set[str] = field(default_factory=set)
    country: Referent | None = None
    """Where an armed group operates."""
    independent: bool = False
    """A body that acts for no party, whatever its country: a charity, a church."""

    @property
    def side(self) -> Referent | None:
        """The party that this is, or belongs to."""
        return self if self.kind is ActorKind.PARTY else self.party

    @property
    def is_state(self) -> bool:
        return self.known is not None and self.known.kind == "state"

    @property
    def is_organisation(self) -> bool:
        return self.known is not None and self.known.kind == "organisation"

    @property
    def is_group(self) -> bool:
        return self.kind is ActorKind.PARTY and (self.known is None or self.known.kind == "group")

    @property
    def is_rebel(self) -> bool:
        """Whether a group fights the state in which it is based."""
        if self.country is None:
            return False
        return self.known is None or self.known.country in self.known.opponents

    @property
    def lacks_a_party(self) -> bool:
        """Whether a body or person has yet to be given a party."""
        return self.party is None and not self.independent

    def infer_party(self, party: Referent | None) -> None:
        """Sets a party that the text implies but does not state."""
        self.party = party
        self.party_inferred = True

    def fights_for(self, other: Referent) -> bool:
        return bool(self.known and other.known and self.known.side == other.known.id)

    @property
    def delegation(self) -> Referent | None:
        """The negotiating team of its side."""
        party = self.side
        return Referent(ActorKind.DELEGATION, f"{party.label} delegation", party=party) if party else None

    @property
    def actor(self) -> Actor:
        known_id = self.known.id if self.known else None
        party = self.party.actor if self.party else None
        aliases = tuple(sorted(self.aliases - {self.label}))
        return Actor(self.kind, self.label, known_id, party, aliases)


def first_state(referents: Iterable[Referent]) -> Referent | None:
    return next((referent for referent in referents if referent.is_state), None)


def sides_of(referents: Iterable[Referent]) -> list[Referent]:
    """The side of each referent that has one."""
    return [referent.side for referent in referents if referent.side]


def first_side(referents: Iterable[Referent]) -> Referent | None:
    return next(iter(sides_of(referents)), None)
