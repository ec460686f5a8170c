"""Stretches of days, and how far apart they lie."""

from kg.records import When

Span = tuple[int, int]
"""The first and the last day, as ordinals."""


def span(value: str | None) -> Span | None:
    days = When(value).span
    return (days[0].toordinal(), days[1].toordinal()) if days else None


def day(value: str | None) -> int | None:
    """The day, where the date is as precise as that."""
    days = span(value)
    return days[0] if days and days[0] == days[1] else None


def gap(one: Span, other: Span) -> int:
    return max(0, one[0] - other[1], other[0] - one[1])
