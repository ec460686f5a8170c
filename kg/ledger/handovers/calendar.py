"""On which days an exchange had handovers. A day that is sure for one direction is sure for the other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kg.ledger.entries import Entry

# News with other numbers, more than this many days later, is no follow-up.
_FOLLOW_UP = 3


@dataclass(frozen=True)
class Calendar:
    days: frozenset[int]
    in_batches: bool
    """The news shows that captives went both ways on several occasions."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Calendar":
        batches = [entry for entry in entries if entry.is_a_batch and not entry.reason]
        stated = {entry.day for entry in batches if entry.day and entry.day_is_stated}
        swaps = _swaps_in_the_news(batches)
        first_days = {sizes: day for day, sizes in sorted(swaps, reverse=True)}.values()
        in_batches = len(set(first_days)) > 2 or max(first_days, default=0) - min(first_days, default=0) > _FOLLOW_UP
        # Among batches, a day that is only inferred is as good as a stated one.
        inferred = {day for day, _ in swaps} if in_batches else set()
        return cls(frozenset(stated | inferred), in_batches)


def _swaps_in_the_news(batches: Sequence[Entry]) -> set[tuple[int, tuple[int, ...]]]:
    """The day and the two numbers of each story that counts both directions."""
    told: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for entry in batches:
        if entry.day and entry.news and entry.count and entry.count.exact and not entry.release.part:
            largest, giver = told[entry.day, entry.story], entry.mention.where.giver or ""
            largest[giver] = max(largest.get(giver, 0), entry.value)
    both_ways = ((day, largest) for (day, _), largest in told.items() if len(largest) == 2)
    return {(day, tuple(largest[giver] for giver in sorted(largest))) for day, largest in both_ways}
