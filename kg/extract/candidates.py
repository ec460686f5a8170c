"""What a reader gives: places in the text that may make a claim."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kg.extract.spans import Span
from kg.records import Claim


@dataclass(frozen=True)
class Time:
    """The words that date an event."""

    span: Span
    future: bool = False
    """Whether "Tuesday" is the next one, and not the last."""
    reading: str | None = None
    """The date that the reader takes them to mean, or "" for none. Grounding checks that they can."""
    is_news: bool = False
    """Words that tell no time may then stand for the day of publication."""


@dataclass(frozen=True)
class Dropped:
    """Something that a reader was told, and could not find in the text."""

    reason: str


@dataclass(kw_only=True, eq=False)
class Candidate:
    """A claim before grounding. It points at the text, and holds no number, date or quotation of its own.

    `values` has an entry for each field of the claim that the reader fills, by the field's type:

        Actor       a `Referent`
        Quantity    the `Span` of the number; for a rate, that and the span of "a day"
        When        a `Time`
        str         a `Span`, or several, to be joined
        ClaimId     another `Candidate`
        others      the value itself: a status, a kind, a flag
    """

    kind: type[Claim]
    passage: Span
    """The sentence, or the sentences, that say it."""
    trigger: Span | tuple[Span, ...]
    """The words that set it apart in the passage. With `about`, they decide the claim's id."""
    about: str | None = None
    """Whom or what the trigger concerns, where one trigger can give several claims."""
    rule: str
    values: Mapping[str, Any]
    confidence: float | None = None
    reader: str | None = None
    """Where one reader passes on another's candidate."""
    distinction: str = ""
    """What tells its id from those of others with the same words. Without one, their order does."""
