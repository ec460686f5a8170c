"""What one article says."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import StrEnum

from kg.records.actors import Actor
from kg.records.dates import When


class Status(StrEnum):
    COMPLETED = "completed"
    AGREED = "agreed"
    PLANNED = "planned"
    OFFERED = "offered"
    DEMANDED = "demanded"
    REFUSED = "refused"
    HELD = "held"
    """Of talks: under way or over."""


class ReleaseKind(StrEnum):
    GROUP = "group"
    RUNNING_TOTAL = "running_total"
    REMAINING = "remaining"
    RATE = "rate"


class Function(StrEnum):
    SPOKESPERSON = "spokesperson"
    NEGOTIATOR = "negotiator"
    LEADER = "leader"
    MEDIATOR = "mediator"


class EventKind(StrEnum):
    EXCHANGE = "exchange"
    AGREEMENT = "agreement"
    TALKS = "talks"


@dataclass(frozen=True, order=True)
class Evidence:
    """A passage of the stored text. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Quantity:
    """A number as stated ("more than 80"), and the bounds that its wording sets. "A few" has neither."""

    wording: str
    value: int | None = None
    minimum: int | None = None
    maximum: int | None = None


@dataclass(frozen=True, kw_only=True)
class Claim:
    evidence: Evidence
    words: str
    """The words of the evidence that set this claim apart from others in the same passage."""
    rule: str
    """The rule or model that found it."""
    id: str = ""
    source: Actor | None = None
    """Who says so, where that is not the article's own voice."""

    def actors(self) -> Iterator[Actor]:
        """Everybody in the claim, each followed by their party."""
        for claim_field in fields(self):
            value = getattr(self, claim_field.name)
            for actor in value if isinstance(value, tuple) else (value,):
                if isinstance(actor, Actor):
                    yield actor
                    if actor.party:
                        yield actor.party


@dataclass(frozen=True, kw_only=True)
class Role(Claim):
    holder: Actor
    function: Function
    title: str
    principal: Actor | None = None
    delegation: Actor | None = None
    former: bool = False
    inferred: bool = False
    """The principal was worked out from the rest of the article."""


@dataclass(frozen=True, kw_only=True)
class Release(Claim):
    status: Status
    kind: ReleaseKind = ReleaseKind.GROUP
    quantity: Quantity | None = None
    by: Actor | None = None
    to: Actor | None = None
    by_inferred: bool = False
    to_inferred: bool = False
    captives: str | None = None
    named: tuple[Actor, ...] = ()
    when: When | None = None
    cue: str | None = None
    """The words that gave the status, where it is not a plain report of a deed."""
    condition: str | None = None
    exception: str | None = None
    part: bool = False
    """Counted within a larger number: "among them 10"."""
    additional: bool = False
    """On top of earlier ones: "another 200"."""
    final: bool = False
    """The last ones owed: "the remaining 400"."""
    both_ways: bool = False
    """A sum over both directions: "swapped 190 prisoners"."""


@dataclass(frozen=True, kw_only=True)
class Captivity(Claim):
    holder: Actor | None = None
    holder_inferred: bool = False
    quantity: Quantity | None = None
    captives: str | None = None
    named: tuple[Actor, ...] = ()
    when: When | None = None


@dataclass(frozen=True, kw_only=True)
class Event(Claim):
    """One report of an exchange, an agreement or talks."""

    kind: EventKind
    parties: tuple[Actor, ...]
    status: Status
    inferred: bool = False
    """At least one party was worked out from the rest of the article."""
    topic: str | None = None
    """Of an agreement: ceasefire, prisoner, peace or other."""
    when: When | None = None
    venue: str | None = None
    mediators: tuple[Actor, ...] = ()
    main: bool = False
    """The article is mainly about this exchange."""


@dataclass(frozen=True, kw_only=True)
class Objection(Claim):
    objector: Actor
    target: str
    """What was opposed, as written."""
    against: str | None = None
    """The id of the release or event of this article that was opposed."""


@dataclass(frozen=True, kw_only=True)
class Statement(Claim):
    speaker: Actor
    mention: str
    """The speaker as written: "she"."""
    text: str
    direct: bool
    outlet: str | None = None


@dataclass(frozen=True)
class Claims:
    """All that was found in one article, each kind in the order of the text."""

    roles: tuple[Role, ...] = ()
    releases: tuple[Release, ...] = ()
    captivities: tuple[Captivity, ...] = ()
    events: tuple[Event, ...] = ()
    objections: tuple[Objection, ...] = ()
    statements: tuple[Statement, ...] = ()
    unread: tuple[Evidence, ...] = ()
    """Sentences that look like a release but gave no claim."""

    def __iter__(self) -> Iterator[Claim]:
        for group in (self.roles, self.releases, self.captivities, self.events, self.objections, self.statements):
            yield from group
