from collections import Counter
from collections.abc import Iterable


def commonest(values: Iterable[str | None]) -> str | None:
    """The most frequent value. A tie goes to the longest, then the first in the alphabet, never to the first seen."""
    counts = Counter(value for value in values if value)
    return min(counts, key=lambda value: (-counts[value], -len(value), value), default=None)
