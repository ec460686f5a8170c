"""Dates as people write them. The day that is written counts: a time zone never moves it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from kg.errors import InputError

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY, _YEAR, _GAP = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d", r"[-_ .,/]{0,3}"
_FULL_DATE = re.compile(
    rf"(?<!\d)(?:{_YEAR}([-_./ ])\d\d?\1\d\d?|\d\d?([-_./])\d\d?\2{_YEAR}|{_YEAR}[01]\d[0-3]\d(?:\d{{6}})?"
    rf"|{_DAY}{_GAP}{MONTH}{_GAP}{_YEAR}|(?<![A-Za-z]){MONTH}{_GAP}{_DAY}[-_ .,]{{1,3}}{_YEAR}"
    rf"|{_YEAR}[-_/ ]{MONTH}[-_/ ]\d\d?)(?!\d)"
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?)(?:[TZ ,+-].*)?)?)?")
_COMPACT = re.compile(rf"({_YEAR})(\d\d)(\d\d)(?:T.*|\d{{6}})?")
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[T ,].*)?")
_UNIX_TIME = re.compile(r"(\d{9}|1\d{9})(?:\d{3}|\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_LABEL = re.compile(r"(?i)^(?:(?:first |last )?(?:published|posted|updated|dated?|filed|issued)(?: on| at)?\b:? ?)")
_REVISION = re.compile(
    rf"(?i)[ |·•,;/(-]*(?:last )?(?:updated|modified)(?::| (?:on |at )?(?:\d|an? |{MONTH}\b|\w+day)).*"
)
_CLOCK = re.compile(
    r"\b(?:\d\d?(?:[:.]\d\d){0,2} ?(?i:[ap]\.?m\b\.?)|\d\d?(?::\d\d){1,2}(?:\.\d+)?|\d\d\.\d\d(?= [A-Z]{2}))"
    r"(?: ?(?:Z|[A-Z]{1,4}T|UTC?|MSK)\b)?(?: ?[-+]\d\d?:?\d{0,2})?(?: \([A-Za-z ]+\))?"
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
            return date(*(*parts, 1, 1)[:3]).isoformat()[: 1 + 3 * len(parts)]
    except (ValueError, OverflowError):
        raise InputError(f"the date {written!r} is not in the calendar") from None
    raise InputError(f"the date {written[:_MAX_CHARACTERS]!r} cannot be read; write it as YYYY-MM-DD")


def is_full_date(written: str) -> bool:
    try:
        return not written.isdigit() and len(parse_date(written, day_first=True)) == len("YYYY-MM-DD")
    except InputError:
        return False


def dates_in(text: str) -> list[str]:
    """The full dates in a file name, an address or a text, as they are written."""
    found = (match[0].replace("_", "-") for match in _FULL_DATE.finditer(text))
    return [written for written in found if is_full_date(f"{written[:8]}T" if written.isdigit() else written)]


def day_order(written: str) -> bool | None:
    """True if a date in figures can only have its day first, and False if only its month."""
    if match := _YEAR_LAST.fullmatch(_plain(written)):
        first, second = int(match[1]), int(match[3])
        if min(first, second) <= 12 < max(first, second) <= 31:
            return first > 12
    return None


def is_ambiguous(written: str) -> bool:
    match = _YEAR_LAST.fullmatch(_plain(written))
    return match is not None and int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) <= 12


def _plain(written: str) -> str:
    text = re.sub("[\u200b-\u200f\ufeff]", "", re.sub("[‐-―−]", "-", written[: 2 * _MAX_CHARACTERS]))
    text = _LABEL.sub("", " ".join(text.split())).lstrip("'")
    # Copying a page runs the year into the time of day, and brings the time of the last revision along.
    return _REVISION.sub("", re.sub(rf"(?<=, {_YEAR})(?=\d\d?:\d\d)", " ", text))


def _parts(text: str, day_first: bool | None) -> tuple[int, ...] | None:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return tuple(int(part) for part in match.groups() if part)
    if match := _YEAR_LAST.fullmatch(text):
        if day_first is None and is_ambiguous(text):
            raise AmbiguousDate(f"the day and month of {text!r} could be swapped; say --day-first or --month-first")
        first, second, order = int(match[1]), int(match[3]), day_order(text)
        day, month = (first, second) if (day_first if order is None else order) else (second, first)
        return _full_year(int(match[4])), month, day
    if match := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return int(match[2]), int(match[1])
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC).timetuple()[:3]
    if match := _SPREADSHEET_DAY.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(int(match[1]))).timetuple()[:3]
    return _in_words(text) if re.search(MONTH, text) else None


def _full_year(year: int) -> int:
    return year if year > 99 else year + (1900 if year >= 69 else 2000)


def _in_words(text: str) -> tuple[int, ...] | None:
    from dateutil.parser import parse

    text = re.sub(r"[|·•]|\bthe\b|\b(?:Tues|Weds|Thurs?)\b", " ", _CLOCK.sub(" ", text)).strip(" ,-")
    # dateutil fills what is not written from a default, so two defaults show which parts are real.
    with suppress(ValueError, OverflowError):
        one, other = (parse(text, default=datetime(2000 + 4 * n, 1 + 2 * n, 1 + 14 * n), ignoretz=True) for n in (0, 1))
        if one.year == other.year and one.month == other.month:
            # A weekday without a day of the month moves the default, and not to the same day.
            return (one.year, one.month, one.day) if one.day == other.day else (one.year, one.month)
    return None
