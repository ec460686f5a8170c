"""Numbers, dates and terms as a reader would say them."""

import re
from collections.abc import Callable
from typing import Protocol
from urllib.parse import urlsplit

from kg.records import Claim, Event

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_DATED_LABEL = re.compile(r"(.*), (reported )?(\d{4}(?:-(?:0[1-9]|1[0-2])(?:-\d\d)?)?)", re.S)
_KINDS = {"exchange": "prisoner exchange", "body": "ministry or office"}


class Bounded(Protocol):
    @property
    def min(self) -> int | None: ...
    @property
    def max(self) -> int | None: ...


def day(value: str | None) -> str:
    """3 Sep 2020, Sep 2020 or 2020."""
    if not value:
        return "undated"
    year, *rest = value.split("-")
    if not rest:
        return year
    month = f"{_MONTHS[int(rest[0]) - 1]} {year}"
    return f"{int(rest[1])} {month}" if len(rest) > 1 else month


def count(figure: Bounded) -> str:
    return f"at least {figure.min:,}" if figure.min is not None and figure.max is None else numeral(figure)


def numeral(figure: Bounded) -> str:
    """The count where there is little room."""
    if figure.min is None:
        return "uncounted"
    if figure.max is None:
        return f"{figure.min:,}+"
    return f"{figure.min:,}" if figure.min == figure.max else f"{figure.min:,}–{figure.max:,}"


def several(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def name(label: str) -> str:
    """An event's label without its date."""
    dated = _DATED_LABEL.fullmatch(label)
    return dated[1] if dated else label


def date_in(label: str) -> str | None:
    dated = _DATED_LABEL.fullmatch(label)
    return dated[3] if dated else None


def when(label: str, date: str | None = None) -> str:
    """The date in an event's label, else its own: a label that a correction gave may have none."""
    dated = _DATED_LABEL.fullmatch(label)
    return f"{dated[2] or ''}{day(dated[3])}" if dated else day(date)


def kind_of(claim: Claim) -> str:
    return claim.kind.value if isinstance(claim, Event) else type(claim).__name__.lower()


def value(given: object) -> str:
    """A field of a correction."""
    return ("yes" if given else "no") if isinstance(given, bool) else str(given).replace("_", " ")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def web_address(url: str | None) -> str | None:
    """The address if it is safe to link to."""
    try:
        return url if url and re.match(r"https?://", url, re.I) and urlsplit(url).hostname else None
    except ValueError:
        return None


FILTERS: dict[str, Callable[..., object]] = {
    "kind_name": lambda kind: _KINDS.get(kind, kind),
    **{
        each.__name__: each
        for each in (day, count, numeral, several, name, when, kind_of, value, sentence_case, web_address)
    },
}
