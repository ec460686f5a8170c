"""Dates as people write them. The day that is written counts: a time zone never moves it."""

import re
from datetime import UTC, date, datetime, timedelta

from kg.errors import InputError

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_GAP = r"[-_ .,/]{0,3}"
_FULL_DATE = re.compile(
    r"(?<!\d)(?:"
    rf"{_YEAR}([-_./ ])\d\d?\1\d\d?"  # 2020-09-23
    rf"|\d\d?([-_./])\d\d?\2{_YEAR}"  # 23/09/2020
    rf"|{_YEAR}[01]\d[0-3]\d(?:\d{{6}})?"  # 20200923
    rf"|{_DAY}{_GAP}{MONTH}{_GAP}{_YEAR}"  # 23 Sep 2020
    rf"|(?<![A-Za-z]){MONTH}{_GAP}{_DAY}[-_ .,]{{1,3}}{_YEAR}"  # Sep 23, 2020
    rf"|{_YEAR}[-_/ ]{MONTH}[-_/ ]\d\d?"  # 2020/sep/23
    r")(?!\d)"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?)(?:[TZ ,+-].*)?)?)?")
_COMPACT = re.compile(rf"({_YEAR})(\d\d)(\d\d)(?:T.*|\d{{6}})?")
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[T ,].*)?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_UNIX_TIME = re.compile(r"(\d{9}|1\d{9})(?:\d{3}|\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_LABEL = re.compile(
    r"(?i)^(?:(?:first |last )?(?:published|posted|updated|dated?|filed|issued)(?: on| at)?\b:? ?)",
)
_REVISION = re.compile(
    r"(?i)[ |·•,;/(-]*(?:last )?(?:updated|modified)"  # The label, and then a date or an age.
    rf"(?::| (?:on |at )?(?:\d|an? |{MONTH}\b|\w+day)).*"
)
_CLOCK = re.compile(
    r"\b(?:\d\d?(?:[:.]\d\d){0,2} ?(?i:[ap]\.?m\b\.?)"  # 9:15 p.m.
    r"|\d\d?(?::\d\d){1,2}(?:\.\d+)?"  # 21:15:00
    r"|\d\d\.\d\d(?= [A-Z]{2}))"  # 21.15 BST
    r"(?: ?(?:Z|[A-Z]{1,4}T|UTC?|MSK)\b)?(?: ?[-+]\d\d?:?\d{0,2})?(?: \([A-Za-z ]+\))?"  # The zone.
)
_MAX_CHARACTERS = 100


class AmbiguousDate(InputError):
    """The day and the month could be swapped."""


def parse_date(written: str, day_first: bool | None = None) -> str:
    """The date as YYYY-MM-DD, or as YYYY-MM or YYYY if it says no more."""
    text = _plain(written)
    try:
        parts = _parts(text, day_first) if len(text) <= _MAX_CHARACTERS else None
        if parts:
            return _iso_format(parts)
    except (ValueError, OverflowError):
        raise InputError(f"the date {written!r} is not in the calendar") from None
    shown = written[:_MAX_CHARACTERS]
    raise InputError(f"the date {shown!r} cannot be read; write it as YYYY-MM-DD")


def is_full_date(written: str) -> bool:
    if written.isdigit():
        return False
    try:
        return len(parse_date(written, day_first=True)) == len("YYYY-MM-DD")
    except InputError:
        return False


def dates_in(text: str) -> list[str]:
    """The full dates in a file name, an address or a text, as they are written."""
    dates = []
    for match in _FULL_DATE.finditer(text):
        written = match[0].replace("_", "-")
        # `is_full_date` takes no bare number for a date, but it does take "20200923T".
        if is_full_date(f"{written[:8]}T" if written.isdigit() else written):
            dates.append(written)
    return dates


def day_order(written: str) -> bool | None:
    """True if a date in figures can only have its day first, and False if only its month."""
    match = _YEAR_LAST.fullmatch(_plain(written))
    if not match:
        return None
    first, second = int(match[1]), int(match[3])
    if min(first, second) <= 12 < max(first, second) <= 31:
        return first > 12
    return None


def is_ambiguous(written: str) -> bool:
    match = _YEAR_LAST.fullmatch(_plain(written))
    if not match:
        return False
    first, second = int(match[1]), int(match[3])
    return first != second and max(first, second) <= 12


def _iso_format(parts: tuple[int, ...]) -> str:
    year, month, day = (*parts, 1, 1)[:3]
    written = date(year, month, day).isoformat().split("-")
    return "-".join(written[: len(parts)])


def _plain(written: str) -> str:
    """The date without invisible characters, a label such as "Published:" or a later revision."""
    text = re.sub("[‐-―−]", "-", written[: 2 * _MAX_CHARACTERS])
    text = re.sub("[\u200b-\u200f\ufeff]", "", text)
    text = _LABEL.sub("", " ".join(text.split())).lstrip("'")
    # Text that is copied from a page may have no space between the year and the time.
    text = re.sub(rf"(?<=, {_YEAR})(?=\d\d?:\d\d)", " ", text)
    return _REVISION.sub("", text)


def _parts(text: str, day_first: bool | None) -> tuple[int, ...] | None:
    """The year, and the month and day as far as they are given."""
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return tuple(int(part) for part in match.groups() if part)
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), _full_year(int(match[4]))
        return (year, second, first) if _has_day_first(text, day_first) else (year, first, second)
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return int(match[2]), int(match[1])
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC).timetuple()[:3]
    if match := _SPREADSHEET_DAY.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(int(match[1]))).timetuple()[:3]
    return _in_words(text) if re.search(MONTH, text) else None


def _has_day_first(text: str, day_first: bool | None) -> bool:
    if day_first is None and is_ambiguous(text):
        advice = "say --day-first or --month-first"
        raise AmbiguousDate(f"the day and month of {text!r} could be swapped; {advice}")
    order = day_order(text)
    return bool(day_first) if order is None else order


def _full_year(year: int) -> int:
    if year > 99:
        return year
    return year + (1900 if year >= 69 else 2000)


def _in_words(text: str) -> tuple[int, ...] | None:
    from dateutil.parser import parse

    text = _CLOCK.sub(" ", text)
    text = re.sub(r"[|·•]|\bthe\b|\b(?:Tues|Weds|Thurs?)\b", " ", text).strip(" ,-")
    # dateutil fills what is not written from a default, so two defaults show which parts are real.
    try:
        one = parse(text, default=datetime(2000, 1, 1), ignoretz=True)
        other = parse(text, default=datetime(2004, 3, 15), ignoretz=True)
    except (ValueError, OverflowError):
        return None
    if (one.year, one.month) != (other.year, other.month):
        return None
    return (one.year, one.month, one.day) if one.day == other.day else (one.year, one.month)
