"""A count as the bounds within which it lies."""

from dataclasses import dataclass

from kg.ledger.cues import NEARLY
from kg.records import Quantity
from kg.records.ledger import in_words

# "About 300" is read as 270 to 330, and "nearly 300" as 270 to 299.
_ABOUT = 0.1


@dataclass(frozen=True)
class Range:
    low: int
    high: int | None

    @classmethod
    def of(cls, quantity: Quantity | None) -> "Range | None":
        if quantity is None or quantity.value is None:
            return None
        slack = max(1, round(quantity.value * _ABOUT))
        if quantity.minimum is None and quantity.maximum is None:
            return cls(max(0, quantity.value - slack), quantity.value + slack)
        if quantity.minimum is None and NEARLY.search(quantity.wording):
            return cls(max(0, quantity.value - slack), quantity.maximum)
        return cls(quantity.minimum or 0, quantity.maximum)

    @classmethod
    def exactly(cls, number: int) -> "Range":
        return cls(number, number)

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def meets(self, other: "Range") -> bool:
        return (self.high is None or other.low <= self.high) and (other.high is None or self.low <= other.high)

    def below(self, number: int) -> bool:
        return self.high is not None and self.high < number

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, None if self.high is None or other.high is None else self.high + other.high)

    def __sub__(self, other: "Range") -> "Range":
        """Never below nothing."""
        low = 0 if other.high is None else max(0, self.low - other.high)
        return Range(low, None if self.high is None else max(0, self.high - other.low))

    def overlapping(self, other: "Range") -> "Range":
        """Two groups that may share any number of people."""
        return Range(max(self.low, other.low), (self + other).high)

    def __str__(self) -> str:
        return in_words(self.low, self.high)
