"""Stretches of days, and how far apart they lie."""

from functools import lru_cache

from kg.records import When

Span = tuple[int, int]
"""The first and the last day, as ordinals."""
_STRETCH = 128


@lru_cache(maxsize=2**13)
def span(value: str | None) -> Span | None:
    days = When(value).span
    return (days[0].toordinal(), days[1].toordinal()) if days else None


def day(value: str | None) -> int | None:
    """The day, where the date is as precise as that."""
    days = span(value)
    return days[0] if days and days[0] == days[1] else None


def gap(one: Span, other: Span) -> int:
    return max(0, one[0] - other[1], other[0] - one[1])


def stretches(days: Span, reach: int = 0) -> range:
    """Numbers the stretches of the calendar that lie within `reach` of these days, for use as keys."""
    return range((days[0] - reach) // _STRETCH, (days[1] + reach) // _STRETCH + 1)
