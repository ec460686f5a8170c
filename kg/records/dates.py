import calendar
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class When:
    """A time as precise as the text gives it. Wording that cannot be placed in the calendar has no value."""

    value: str | None = None
    """YYYY-MM-DD, YYYY-MM or YYYY."""
    wording: str | None = None

    @property
    def span(self) -> tuple[date, date] | None:
        """The earliest and the latest day that the value can mean."""
        if self.value is None:
            return None
        year, *rest = map(int, self.value.split("-"))
        if not rest:
            return date(year, 1, 1), date(year, 12, 31)
        if len(rest) == 1:
            return date(year, rest[0], 1), date(year, rest[0], calendar.monthrange(year, rest[0])[1])
        day = date(year, *rest)
        return day, day
