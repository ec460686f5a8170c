"""Checks a reader's date against the words that it quotes and the day of publication."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from kg.extract.candidates import Time
from kg.records import Article, When

# A precision is the length of the value.
_DAY, _MONTH, _YEAR = len("YYYY-MM-DD"), len("YYYY-MM"), len("YYYY")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = re.compile(
    r"\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?)\b"
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_YEAR_NUMBER = re.compile(r"\b(?:19|20)\d\d\b")
_DAY_NUMBER = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)?\b")
_UNIT_OF_TIME = re.compile(r"day|night|morning|afternoon|evening|tomorrow|hour|week|month|year|decade")
_ISO_DAY = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: value for value, word in enumerate(_ONE_TO_TEN, 1)}
_NUMBERS |= {"": 1, "a": 1, "an": 1, "the": 1, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30}
_AGO = re.compile(r"\b(?:(\w+)[ -])?(day|week|month|year|decade)s?[ -](?:ago|old)\b")
# The days in each, and how exact a date it can give.
_UNITS = {"day": (1, _DAY), "week": (7, _MONTH), "month": (30, _MONTH), "year": (365, _YEAR), "decade": (3652, _YEAR)}
_STEPS = {"last": -1, "past": -1, "previous": -1, "this": 0, "the": 0, "next": 1, "coming": 1}
_STEP = re.compile(rf"\b({'|'.join(_STEPS)}) (week|month|year|spring|summer|autumn|fall|winter)\b")
# The first and the last day that the words can mean, counted from the day of publication.
_NEAR = {
    r"\byesterday\b": (-1, -1, _DAY),
    r"\btomorrow\b": (1, 1, _DAY),
    r"\b(today|tonight|this (morning|afternoon|evening))\b": (0, 0, _DAY),
    r"\b(overnight|last night|hours)\b": (-1, 0, _DAY),
    r"\b(a day (earlier|before)|the day before|previous day)\b": (-2, -1, _DAY),
    r"\b(recent|past|last|coming|next|few|within|in) (\w+ )?(days|weeks)\b": (-28, 28, _MONTH),
}


@dataclass(frozen=True)
class _Window:
    """Days that the words can mean."""

    first: date
    last: date
    precision: int


def supported_date(time: Time, article: Article) -> str | None:
    """The reader's date, made no more precise than its words are, if they can mean it."""
    claimed, published = _window(time.reading), _window(article.date)
    if claimed is None or time.reading is None:
        return None
    if published and not time.future and claimed.first > published.last + timedelta(days=1):
        return None  # A deed is not reported before it is done. One day is for time zones.
    windows = _windows(time, article, published)
    precisions = [each.precision for each in windows if each.first <= claimed.last and claimed.first <= each.last]
    return time.reading[: max(precisions)] if precisions else None


def tells_a_time(wording: str) -> bool:
    return any(pattern.search(wording.lower()) for pattern in (_MONTH_NAME, _YEAR_NUMBER, _UNIT_OF_TIME))


def _window(value: str | None) -> _Window | None:
    if value is None or not re.fullmatch(r"(19|20)[0-9]{2}(-[0-9]{2}){0,2}", value):
        return None
    try:
        span = When(value).span
    except ValueError:  # February 30
        return None
    return _Window(*span, len(value)) if span else None


def _windows(time: Time, article: Article, published: _Window | None) -> list[_Window]:
    words = re.sub(r"\bmay\b", "", time.span.words(article.text)).lower()  # The month has a capital.
    if written_out := _ISO_DAY.findall(words):
        return list(filter(None, map(_window, written_out)))
    today = published.first if published and published.precision == _DAY else None
    relative = list(_relative(words, today)) if today else []
    if today and time.is_news and not relative and not tells_a_time(words):
        return [_Window(today - timedelta(days=1), today, _DAY)]
    years = _YEAR_NUMBER.findall(words)
    months = [_MONTHS.index(found[0][:3]) + 1 for found in _MONTH_NAME.finditer(words)]
    if not months:
        return [*filter(None, map(_window, years)), *relative]
    years = years or [str(each.first.year) for each in relative if each.precision == _YEAR]
    values = []
    for month in months:
        for year in years or _likely_years(month, article, published):
            values.append(f"{year}-{month:02}")
            values += (f"{year}-{month:02}-{int(day):02}" for day in _DAY_NUMBER.findall(words))
    windows = list(filter(None, map(_window, values)))
    # "Tuesday, March 12" is in a year in which that day is a Tuesday.
    on_that_weekday = [each for each in windows if each.precision == _DAY and _WEEKDAYS[each.first.weekday()] in words]
    return on_that_weekday or windows


def _likely_years(month: int, article: Article, published: _Window | None) -> list[str]:
    """Without its year, a month is the last or the next of that name, or in a year that the article names."""
    years: list[str] = _YEAR_NUMBER.findall(article.text)
    if published:
        now = published.first
        years += (str(now.year + step) for step in (-1, 0, 1) if abs(12 * step + month - now.month) <= 12)
    return years


def _relative(words: str, today: date) -> Iterator[_Window]:
    def counted(first: int, last: int, precision: int) -> _Window:
        return _Window(today + timedelta(days=first), today + timedelta(days=last), precision)

    weekdays = {number for number, name in enumerate(_WEEKDAYS) if name in words}
    if not weekdays and "weekend" in words:
        weekdays = {5, 6}
    if weekdays:
        reach = 13 if re.search(r"\b(last|next|previous)\b", words) else 7
        offsets = (offset for offset in range(-reach, reach + 1) if (today.weekday() + offset) % 7 in weekdays)
        yield from (counted(offset, offset, _DAY) for offset in offsets)
        return
    yield from (counted(*near) for pattern, near in _NEAR.items() if re.search(pattern, words))
    yield from (_period(today, _STEPS[step], unit) for step, unit in _STEP.findall(words))
    for count, unit in _AGO.findall(words):
        days, precision = _UNITS[unit]
        number = int(count) if re.fullmatch(r"[0-9]{1,2}", count) else _NUMBERS.get(count)
        if number:
            yield counted(-number * days - days // 2, -number * days + days // 2, precision)


def _period(today: date, step: int, unit: str) -> _Window:
    if unit == "week":
        middle = today + timedelta(weeks=step)
        return _Window(middle - timedelta(days=6), middle + timedelta(days=6), _MONTH)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + step, 12)
        return _Window(date(year, month + 1, 1), date(year, month + 1, calendar.monthrange(year, month + 1)[1]), _MONTH)
    # "Last spring" may be of this year or of the one before.
    first, last = sorted((today.year + step, today.year + (step if unit == "year" else 0)))
    return _Window(date(first, 1, 1), date(last, 12, 31), _YEAR)
