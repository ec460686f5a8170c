"""Cuts a very large block of events into eras, which are linked apart. A write then relinks only the eras near it.

The cuts depend only on how many mentions each day has, so never on order. They are sought near fixed days of the
calendar, so that one more article seldom moves a cut, and never moves the others with it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from kg.records import EventKind, Mention
from kg.records.days import Span, span

Cuts = Sequence[int]
"""The first day of each era, in order. What lies before the first of them is an era too."""

UNDATED = 0
# A block with no more mentions than this stays whole.
_WHOLE = 3000
# In a larger one, an interval of the calendar is halved while it has more mentions than this, and more days than that.
_CROWDED, _SHORTEST = 1000, 512
# How far a cut may lie from the middle of its interval. Under half of the shortest, so that no two cuts cross.
_LEEWAY = 192
# Only every so many days are tried.
_STEP = 8
# The mentions within this many days of a cut are those that it might part from their thing.
_MARGIN = 45
# A power of two, beyond the year 9999.
_END = 2**22


def day_of(mention: Mention) -> int:
    """The day that it tells of, as far as it says. A date that is not yet past counts as the day of publication."""
    stated, published = span(_stated_date(mention)), span(mention.published)
    is_past = stated and (published is None or stated[1] < published[1])
    days = stated if is_past else published
    return (days[0] + days[1]) // 2 if days else UNDATED


def _stated_date(mention: Mention) -> str | None:
    if mention.actor:
        return None
    if mention.setting:
        return (mention.as_read or mention).where.date
    return mention.claim.when.value if mention.claim.when else None


def is_of_events(name: str) -> bool:
    """Takes a block's name or a thing's id. Only events have eras: an actor is the same in all."""
    return name.partition("/")[0] in tuple(EventKind)


def cuts_of(days: Mapping[int, int]) -> list[int]:
    """Takes the number of a block's mentions on each day. Those with no date at all are an era of their own."""
    if sum(days.values()) <= _WHOLE:
        return []
    calendar = _Calendar(days)
    return [UNDATED + 1, *map(calendar.quietest_near, calendar.middles(0, _END))]


def era_of(day: int, cuts: Cuts) -> Span:
    bounds = [UNDATED, *cuts, _END]
    number = bisect_right(cuts, day)
    return bounds[number], bounds[number + 1] - 1


def divided(mentions: Iterable[Mention], cuts: Mapping[str, Cuts] | None) -> list[list[Mention]]:
    """The mentions of each era of each block, in their order. Without `cuts`, the blocks must be whole."""
    blocks: dict[str, list[Mention]] = {}
    for mention in mentions:
        blocks.setdefault(mention.block, []).append(mention)
    eras: list[list[Mention]] = []
    for name, block in blocks.items():
        if is_of_events(name):
            eras += _eras(block, cuts_of(Counter(map(day_of, block))) if cuts is None else cuts[name])
        else:
            eras.append(block)
    return eras


def _eras(block: Sequence[Mention], cuts: Cuts) -> Iterable[list[Mention]]:
    eras: dict[int, list[Mention]] = {}
    for mention in block:
        eras.setdefault(bisect_right(cuts, day_of(mention)), []).append(mention)
    return eras.values()


class _Calendar:
    def __init__(self, days: Mapping[int, int]) -> None:
        self._days = sorted(day for day in days if day != UNDATED)
        self._running = [0, *accumulate(days[day] for day in self._days)]

    def _count(self, start: int, end: int) -> int:
        return self._running[bisect_left(self._days, end)] - self._running[bisect_left(self._days, start)]

    def middles(self, start: int, end: int) -> Iterator[int]:
        """The middle of this interval if it is crowded, and those of its crowded halves, in order."""
        if end - start > _SHORTEST and self._count(start, end) > _CROWDED:
            middle = (start + end) // 2
            yield from self.middles(start, middle)
            yield middle
            yield from self.middles(middle, end)

    def quietest_near(self, middle: int) -> int:
        def noise(day: int) -> tuple[int, int]:
            return self._count(day - _MARGIN, day + _MARGIN), abs(day - middle)

        return min(range(middle - _LEEWAY, middle + _LEEWAY + 1, _STEP), key=noise)
