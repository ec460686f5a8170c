"""What articles have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from kg.records.actors import Actor, ActorKind
from kg.records.claims import Event, EventKind, Role, Status
from kg.records.dates import When

Links = Mapping[str, str]
"""For one article: the id of the shared thing that each actor's key, or each event claim's id, stands for."""


@dataclass(frozen=True, kw_only=True)
class Mention:
    """One article's share in a thing: an actor with their roles, or one report of an event."""

    article: str
    published: str | None
    local: str
    """How the article's claims refer to it: an actor's key or a claim's id."""
    key: str
    """The id that the thing would have if this were its only mention."""
    block: str
    """Only mentions of one block can be the same thing."""
    actor: Actor | None = None
    roles: tuple[Role, ...] = ()
    event: Event | None = None
    related: tuple[str, ...] = ()
    """The ids of the article's other event claims that belong with this one."""
    followers: tuple[str, ...] = ()
    """The ids of the article's releases that are part of this exchange."""


class Tie(StrEnum):
    PART_OF = "part of"
    AFFILIATION = "affiliation"
    SPEAKS_FOR = "speaks for"
    NEGOTIATES_FOR = "negotiates for"
    LEADS = "leads"
    MEMBER_OF = "member of"
    PARTY = "party"
    MEDIATOR = "mediator"
    AGREEMENT = "agreement"
    TALKS = "talks"


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A party, body, person, delegation, exchange, agreement or round of talks, across articles."""

    id: str
    """Its kind and name: `party/afghanistan`."""
    kind: ActorKind | EventKind
    label: str
    aliases: tuple[str, ...] = ()
    known: str | None = None
    spokesperson: bool = False
    negotiator: bool = False
    ties: tuple[tuple[Tie, str], ...] = ()
    status: Status | None = None
    topic: str | None = None
    when: When | None = None
    venues: tuple[str, ...] = ()
