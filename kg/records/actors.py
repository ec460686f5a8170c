from dataclasses import dataclass, field
from enum import StrEnum

from kg.records.keys import slug


class ActorKind(StrEnum):
    PARTY = "party"
    BODY = "body"
    PERSON = "person"
    DELEGATION = "delegation"
    ANONYMOUS = "source"


@dataclass(frozen=True)
class Actor:
    """Somebody whom one article names or describes."""

    kind: ActorKind
    label: str
    known: str | None = None
    """A known party's id in the gazetteer."""
    party: "Actor | None" = None
    """The party to which a body, person, delegation or source belongs."""
    aliases: tuple[str, ...] = field(default=(), compare=False)

    @property
    def side(self) -> "Actor | None":
        return self if self.kind is ActorKind.PARTY else self.party

    @property
    def name(self) -> str:
        return self.known or slug(self.label)

    @property
    def key(self) -> str:
        """The same in every article that gives this name on this side: `person/ana-ruiz--colombia`."""
        qualified = self.party is not None and self.kind is not ActorKind.DELEGATION
        return f"{self.kind}/{self.name}" + (f"--{self.party.name}" if self.party and qualified else "")
