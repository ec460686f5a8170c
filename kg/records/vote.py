from collections import Counter
from collections.abc import Iterable, Mapping


def commonest(values: Iterable[str | None]) -> str | None:
    """The most frequent value. A tie goes to the longest, then the first in the alphabet, never to the first seen."""
    return _leading(Counter(value for value in values if value))


def heaviest(votes: Iterable[tuple[str | None, int]]) -> str | None:
    """The commonest value, where each comes with the number of times that it counts."""
    counts: Counter[str] = Counter()
    for value, times in votes:
        if value:
            counts[value] += times
    return _leading(counts)


def _leading(counts: Mapping[str, int]) -> str | None:
    return min(counts, key=lambda value: (-counts[value], -len(value), value), default=None)
