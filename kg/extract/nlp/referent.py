from __future__ import annotations

from dataclasses import dataclass, field

from kg.gazetteer import KnownParty
from kg.records import Actor, ActorKind


@dataclass(eq=False)
class Referent:
    """Somebody whom an article mentions. Unlike an `Actor`, it is filled in as more of the article is read."""

    kind: ActorKind
    label: str
    known: KnownParty | None = None
    party: Referent | None = None
    party_inferred: bool = False
    aliases: set[str] = field(default_factory=set)
    country: Referent | None = None
    """Where an armed group operates."""
    independent: bool = False
    """A body that acts for no party, whatever its country: a charity, a church."""

    @property
    def side(self) -> Referent | None:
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
        return self.country is not None and (self.known is None or self.known.country in self.known.opponents)

    def fights_for(self, other: Referent) -> bool:
        return bool(self.known and other.known and self.known.side == other.known.id)

    @property
    def actor(self) -> Actor:
        known, party = self.known.id if self.known else None, self.party.actor if self.party else None
        return Actor(self.kind, self.label, known, party, tuple(sorted(self.aliases - {self.label})))
