"""Ledgers, drawn up when they are asked for, since each `as_of` day has its own."""

from datetime import date

from kg.errors import InputError, NotFoundError
from kg.records import EventKind
from kg.records.ledger import Ledger
from kg.store.contents import Contents
from kg.store.index import Filters
from kg.store.views import lookup


def ledgers(contents: Contents, exchange: str | None = None, as_of: date | str | None = None) -> list[Ledger]:
    """Of every exchange, newest first; or of the one with this id; or of those whose label has these words."""
    day = _day(as_of)
    things = (contents.projection.describe(thing_id, day) for thing_id in _exchanges(contents, exchange))
    return [thing.ledger for thing in things if thing.ledger]


def _exchanges(contents: Contents, wanted: str | None) -> list[str]:
    def search(text: str | None) -> list[str]:
        return contents.projection.index.page("exchanges", Filters(text=text), by_name=False, limit=-1, offset=0)[0]

    if wanted is None:
        return search(None)
    try:
        return [lookup.present_id(contents, wanted, [EventKind.EXCHANGE])]
    except NotFoundError:
        found = search(wanted) if wanted.strip() else []
        if found:
            return found
    raise NotFoundError(f"no exchange has the id {wanted!r}, or those words in its label. `kg ledger` lists them all.")


def _day(as_of: date | str | None) -> str | None:
    try:
        day = date.fromisoformat(as_of) if isinstance(as_of, str) else as_of
    except ValueError:
        raise InputError(f"the as-of date must be a day, written YYYY-MM-DD, not {as_of!r}") from None
    return day.isoformat()[: len("YYYY-MM-DD")] if day else None
