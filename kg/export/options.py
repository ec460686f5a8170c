"""What a user can ask of an export."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from kg.errors import InputError


class Format(NamedTuple):
    media_type: str
    suffix: str


FORMATS = {
    "turtle": Format("text/turtle", "ttl"),
    "ntriples": Format("application/n-triples", "nt"),
    "trig": Format("application/trig", "trig"),
    "nquads": Format("application/n-quads", "nq"),
    "jsonld": Format("application/ld+json", "jsonld"),
    "csv": Format("text/csv", "csv"),
    "graphml": Format("application/graphml+xml", "graphml"),
}
TABLES = ("releases", "ledgers", "roles", "agreements", "statements", "exchanges", "captives", "talks", "people")


@dataclass(frozen=True)
class ExportOptions:
    """What to export, as the user asked for it."""

    format: str = "turtle"
    table: str | None = None
    party: str | None = None
    exchange: str | None = None
    since: date | str | None = None
    until: date | str | None = None
    full_text: bool = True
    whole_events: bool = False

    def check(self) -> None:
        if self.format not in FORMATS:
            raise InputError(f"{self.format!r} is no export format: choose one of {', '.join(FORMATS)}")
        if self.format == "csv" and self.table not in TABLES:
            raise InputError(f"a CSV file holds one table: choose one of {', '.join(TABLES)}")
        if self.format != "csv" and self.table is not None:
            raise InputError(f"a table comes only in the format csv, not as {self.format}")
        since, until = self.days
        if since and until and since > until:
            raise InputError(f"since ({since}) is later than until ({until})")

    @property
    def has_filters(self) -> bool:
        return any(each is not None for each in (self.party, self.exchange, self.since, self.until))

    @property
    def days(self) -> tuple[date | None, date | None]:
        return _day("since", self.since), _day("until", self.until)


def _day(name: str, given: date | str | None) -> date | None:
    try:
        day = date.fromisoformat(given) if isinstance(given, str) else given
    except ValueError:
        raise InputError(f"{name} must be a day, written YYYY-MM-DD, not {given!r}") from None
    return date(day.year, day.month, day.day) if day else None  # A datetime is a date too.
