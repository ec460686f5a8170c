"""The ledger of one exchange. These records are also its JSON, so their fields are a public contract."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from kg.records.support import Support
from kg.records.values import Status


class Use(StrEnum):
    COUNTED = "counted"
    CORROBORATES = "corroborates"
    SUPERSEDED = "superseded"
    DISPUTED = "disputed"
    SET_ASIDE = "set aside"


@dataclass(frozen=True, kw_only=True)
class Citation:
    """One claim, with what the ledger made of it and why."""

    claim: str
    use: Use
    reason: str
    wording: str | None
    speaker: str | None
    sentence: str
    article: str
    publisher: str | None
    published: str | None


Operation = Literal["plus", "less", "overlapping", "at least"]
PartKind = Literal[
    "handover", "handovers", "total", "group", "other groups", "agreed", "released", "remainder", "left out"
]


@dataclass(frozen=True, kw_only=True)
class Part:
    """One number of a sum. Starting from 0, the parts in their order give the figure."""

    operation: Operation
    """`less` stops at 0. `overlapping` adds people who may be counted already. `at least` raises the lower bound."""
    kind: PartKind
    min: int | None
    """Null for a handover that nobody counted."""
    max: int | None
    handover: int | None
    """Its place among the direction's handovers, from 1."""
    claim: str | None
    """One in the figure's basis that gives this number."""


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A number, or the range in which it lies. `max` is null where the reports set no upper limit."""

    min: int
    max: int | None
    derived: bool
    sources: int
    """How many independent ones give it. A figure that is worked out has those of its weakest part."""
    support: Support
    basis: tuple[Citation, ...]
    sum: tuple[Part, ...] = ()
    """How it is worked out. Empty unless it is derived."""


@dataclass(frozen=True, kw_only=True)
class Handover:
    """Captives who changed hands on one occasion. `min` is null where nobody counted them."""

    date: str | None
    reported: str | None
    min: int | None
    max: int | None
    superseded: bool
    confirmation: Literal["both sides", "one side", "nobody"]
    confirmed_by: tuple[str, ...]
    sources: int
    support: Support
    """That of its figure."""
    basis: tuple[Citation, ...]
    sum: tuple[Part, ...] = ()
    """The groups that make it up, where no report gives the whole."""


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """A figure that contradicts the one that leads."""

    about: Literal["agreed", "released", "remaining", "handover"]
    min: int
    max: int | None
    sources: int
    basis: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A release that was offered, demanded, refused or announced. It counts towards nothing."""

    status: Status
    reported: str | None
    min: int | None
    max: int | None
    condition: str | None
    basis: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Captive:
    """A named captive."""

    id: str
    name: str
    state: Literal["held", "proposed", "freed", "left behind"]
    basis: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Exclusion:
    """Those whom a release left out, as written, and who opposed their release."""

    text: str
    objectors: tuple[str, ...]
    basis: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Opposition:
    """Somebody who opposed the exchange, or a release in it."""

    objector: str
    basis: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Direction:
    """What one side owes and has handed to the other. `held` counts all whom it still holds, owed or not."""

    by: str
    to: str
    by_id: str
    to_id: str
    agreed: Figure | None
    released: Figure | None
    remaining: Figure | None
    held: Figure | None
    bodies: Figure | None
    """The dead whom it has handed over. No other figure counts them."""
    handovers: tuple[Handover, ...]
    disputes: tuple[Dispute, ...]
    proposals: tuple[Proposal, ...]
    exceptions: tuple[Exclusion, ...]
    captives: tuple[Captive, ...]
    set_aside: tuple[Citation, ...]


@dataclass(frozen=True, kw_only=True)
class Ledger:
    """All reports of one exchange, reconciled. `set_aside` holds the claims that belong to neither direction."""

    id: str
    label: str
    as_of: str | None
    directions: tuple[Direction, ...]
    objections: tuple[Opposition, ...]
    set_aside: tuple[Citation, ...]


def in_words(low: int | None, high: int | None) -> str:
    """A figure's `min` and `max`, for a person to read."""
    if low is None:
        return "uncounted"
    if high is None:
        return f"at least {low:,}"
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
