"""The values that the fields of a claim can have, other than actors and dates."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NewType

ClaimId = NewType("ClaimId", str)
"""Points at another claim of the same article."""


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


class Stage(StrEnum):
    """A step in the life of an agreement."""

    SOUGHT = "sought"
    REACHED = "reached"
    EXTENDED = "extended"
    BROKEN = "broken"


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
