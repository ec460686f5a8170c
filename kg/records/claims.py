"""What one article says: the kinds of claim, and each of their fields, declared once.

RDF, `kg extract`, REST, the tables and amendments all follow from the `Shown` of a field.
"""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Annotated, get_args

from kg.records.actors import Actor
from kg.records.dates import When
from kg.records.fields import Shown
from kg.records.values import ClaimId, EventKind, Evidence, Function, Quantity, ReleaseKind, Stage, Status

# Several kinds have these. A count and a date each fill several properties and keys.
Count = Annotated[Quantity | None, Shown("Number", "pl:count", amend="count")]
Date = Annotated[When | None, Shown("Date", "pl:date", amend="date")]
Captives = Annotated[str | None, Shown("Who they are", "pl:captives", amend=True)]
Named = Annotated[tuple[Actor, ...], Shown("Named captives", "pl:captive")]
Recalled = Annotated[bool | None, Shown("Told as background", "pl:recalled", always=True)]
"""False for the article's own news, and None where the reader cannot tell."""


@dataclass(frozen=True, kw_only=True)
class Claim:
    evidence: Evidence
    words: str
    """The words of the evidence that set this claim apart from others in the same passage."""
    id: str = ""
    source: Annotated[
        Actor | None,
        Shown("According to", "pl:accordingTo", key="according_to", column="according_to", in_tables=False),
    ] = None
    """Who says so, where that is not the article's own voice."""
    rule: Annotated[str, Shown("Found by", "pl:rule", in_tables=False)]
    """The rule or model that found it."""
    reader: Annotated[str, Shown("Reader", "pl:reader")] = "rules"
    confidence: Annotated[float | None, Shown("Confidence", "pl:confidence")] = None
    """The chance that it is right, where its reader can tell."""

    @classmethod
    def kind_name(cls) -> str:
        """The first part of its IRI: `release`."""
        return cls.__name__.lower()

    @property
    def label(self) -> str:
        """A line of English, for lists and query results."""
        return _short(self.words)

    def actors(self) -> Iterator[Actor]:
        """Everybody in the claim, each followed by their party."""
        for claim_field in fields(self):
            yield from _actors(getattr(self, claim_field.name))


@dataclass(frozen=True, kw_only=True)
class Role(Claim):
    """A claim that somebody held a role. The date is the day on which it was attested."""

    holder: Annotated[Actor, Shown("Holder", "pl:holder", key=False)]
    function: Annotated[Function, Shown("Function", "pl:function", key="role")]
    title: Annotated[str, Shown("Title", "pl:title", amend=True)]
    principal: Annotated[
        Actor | None,
        Shown("For", "pl:onBehalfOf", key="for", column="on_behalf_of", amend=True, inferred_flag="inferred"),
    ] = None
    delegation: Annotated[Actor | None, Shown("Delegation")] = None
    former: Annotated[bool, Shown("No longer in this role", "pl:former", amend=True)] = False
    inferred: bool = False

    @property
    def label(self) -> str:
        former = "former " if self.former else ""
        return f"{self.holder.label}, {former}{self.function}{_phrase('for', self.principal)}"


@dataclass(frozen=True, kw_only=True)
class Release(Claim):
    """A claim about a release. Only one whose status is `completed` is said to have happened."""

    quantity: Count = None
    status: Annotated[Status, Shown("Status", "pl:status", amend=True)]
    by: Annotated[
        Actor | None,
        Shown("Freed by", "pl:releasedBy", column="released_by", amend=True, inferred_flag="by_inferred"),
    ] = None
    to: Annotated[
        Actor | None,
        Shown("Freed to", "pl:releasedTo", column="released_to", amend=True, inferred_flag="to_inferred"),
    ] = None
    by_inferred: bool = False
    to_inferred: bool = False
    when: Annotated[
        When | None, Shown("Date", "pl:date", key="date", column="date", amend="date", inferred_flag="when_inferred")
    ] = None
    when_inferred: bool = False
    kind: Annotated[ReleaseKind, Shown("The number is a", "pl:kind", amend=True)] = ReleaseKind.GROUP
    captives: Captives = None
    named: Named = ()
    cue: Annotated[str | None, Shown("Cue", "pl:cue", in_tables=False)] = None
    """The words that gave the status, where it is not a plain report of a deed."""
    condition: Annotated[str | None, Shown("Condition", "pl:condition", amend=True)] = None
    exception: Annotated[str | None, Shown("Exception", "pl:exception", amend=True)] = None
    part: Annotated[bool, Shown("Part of a larger number", key=False, amend=True)] = False
    """As in "among them 10"."""
    additional: Annotated[bool, Shown("On top of earlier ones", key=False, amend=True)] = False
    """As in "another 200"."""
    final: Annotated[bool, Shown("The last ones owed", key=False, amend=True)] = False
    """As in "the remaining 400"."""
    both_ways: Annotated[bool, Shown("A sum over both directions", key=False)] = False
    """As in "swapped 190 prisoners"."""
    over_many_swaps: Annotated[bool, Shown("A total over many swaps", "pl:overManySwaps", amend=True)] = False
    bodies: Annotated[bool, Shown("Bodies of the dead", "pl:bodies", amend=True)] = False
    recalled: Recalled = None
    reported_exchange: Annotated[ClaimId | None, Shown("Its exchange in this article", key="exchange")] = None

    @property
    def label(self) -> str:
        direction = _phrase("by", self.by) + _phrase("to", self.to)
        return f"Release of {_captives(self)}{direction} ({self.status})"


@dataclass(frozen=True, kw_only=True)
class Captivity(Claim):
    """A claim about who, or how many, are still held."""

    quantity: Count = None
    holder: Annotated[
        Actor | None,
        Shown("Held by", "pl:heldBy", column="held_by", amend=True, inferred_flag="holder_inferred"),
    ] = None
    holder_inferred: bool = False
    when: Date = None
    captives: Captives = None
    named: Named = ()

    @property
    def label(self) -> str:
        return f"{_captives(self)} held{_phrase('by', self.holder)}"


@dataclass(frozen=True, kw_only=True)
class Event(Claim):
    """One report of an exchange, an agreement or talks.

    It has no node in the graph, and so no predicates: linking sums up its reports as a `Thing`.
    """

    kind: Annotated[EventKind, Shown("Kind", key=False)]
    parties: Annotated[tuple[Actor, ...], Shown("Parties", inferred_flag="inferred")]
    status: Annotated[Status, Shown("Status", amend=True)]
    inferred: bool = False
    topic: Annotated[str | None, Shown("Topic", key=False)] = None
    """Of an agreement: ceasefire, prisoner, peace or other."""
    when: Date = None
    venue: Annotated[str | None, Shown("Venue", amend=True)] = None
    mediators: Annotated[tuple[Actor, ...], Shown("Mediators")] = ()
    main: Annotated[bool, Shown("The article is mainly about it", key=False)] = False
    sides: Annotated[tuple[tuple[Actor, ...], ...], Shown("Who faces whom")] = ()
    name: Annotated[str | None, Shown("An agreement's proper name")] = None
    stage: Annotated[Stage | None, Shown("The step in an agreement's life")] = None
    recalled: Recalled = None

    @property
    def label(self) -> str:
        parties = " and ".join(party.label for party in self.parties)
        return f"{self.kind.capitalize()}: {parties} ({self.status})"


@dataclass(frozen=True, kw_only=True)
class Objection(Claim):
    """A claim that somebody opposed a release or a deal."""

    objector: Annotated[Actor, Shown("Objector", "pl:objector")]
    target: Annotated[str, Shown("What was opposed", "schema:text", column="text")]
    against: Annotated[ClaimId | None, Shown("Against", "pl:target", key=False, column="target")] = None
    """The release or event of this article that was opposed."""

    @property
    def label(self) -> str:
        return f"{self.objector.label} opposed {_short(self.target)}"


@dataclass(frozen=True, kw_only=True)
class Statement(Claim):
    """Direct or reported speech."""

    speaker: Annotated[Actor, Shown("Speaker", "pl:speaker")]
    mention: Annotated[str, Shown("The speaker as written")]
    text: Annotated[str, Shown("What was said", "schema:text", amend=True)]
    direct: Annotated[bool, Shown("A quotation", "pl:direct", always=True)]
    outlet: Annotated[str | None, Shown("Outlet", "pl:outlet")] = None

    @property
    def label(self) -> str:
        return f"{self.speaker.label}: {_short(self.text)}"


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
    dropped: tuple[str, ...] = ()
    """What the reader gave and the text does not bear out, each with the reason."""

    def __iter__(self) -> Iterator[Claim]:
        for collection in CLAIM_TYPES:
            yield from getattr(self, collection)


_ITEM_TYPES = {field.name: get_args(field.type)[0] for field in fields(Claims)}
CLAIM_TYPES: dict[str, type[Claim]] = {name: item for name, item in _ITEM_TYPES.items() if issubclass(item, Claim)}
"""Each kind of claim, by the name of its list."""
NODE_TYPES = {name: claim_type for name, claim_type in CLAIM_TYPES.items() if claim_type is not Event}
"""The kinds that are nodes of the graph, and collections of REST."""


def _actors(value: object) -> Iterator[Actor]:
    if isinstance(value, tuple):
        for item in value:
            yield from _actors(item)
    elif isinstance(value, Actor):
        yield value
        if value.party:
            yield value.party


def _captives(claim: Release | Captivity) -> str:
    if claim.quantity:
        return f"{claim.quantity.wording} {claim.captives or 'captives'}"
    names = " and ".join(person.label for person in claim.named)
    return names or claim.captives or "captives"


def _phrase(preposition: str, actor: Actor | None) -> str:
    return f" {preposition} {actor.label}" if actor else ""


def _short(text: str) -> str:
    return textwrap.shorten(text, 80, placeholder="…")
