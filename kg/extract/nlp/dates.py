"""Dates: finds them, ties them to an event, and resolves them against the article's date."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from kg.extract.nlp.sentence import Match, Sentence
from kg.records import When

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_FROM_NOW = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}


def mark_dates(sentence: Sentence) -> None:
    for match in sentence.backwards("date.phrase"):
        if not _is_a_surname(sentence, match):
            sentence.merge(match.start, match.end, "@date")


def _is_a_surname(sentence: Sentence, match: Match) -> bool:
    """The May of "Ana May"."""
    one_word = match.end - match.start == 1
    return one_word and bool(sentence.at("date.surname", match.start - 1))


def date_of(sentence: Sentence, start: int, end: int) -> Match | None:
    """The date of the event that these units name, if the sentence gives one."""
    match = (
        sentence.before("date.just_before", start)
        or sentence.at("date.after", end)
        or sentence.before("date.opening", start)
    )
    return match.get("date") if match else None


def resolve(wording: str, published: str | None, *, future: bool = False) -> When:
    """The day, month or year that a wording means. Where that is unsure, there is no value.

    `future` says whether a bare "Monday" or "March" comes after the article or before it.
    """
    today = None
    if published and len(published) == len("YYYY-MM-DD"):
        today = date.fromisoformat(published)
    words = re.findall(r"[a-z]+|\d+", wording.lower())
    try:
        return When(_value(words, today, future), wording)
    except (ValueError, OverflowError):  # February 30
        return When(None, wording)


def _value(words: list[str], today: date | None, future: bool) -> str | None:
    if "ago" in words:
        return None
    numbers = [word for word in words if word.isdigit()]
    year = _first(int(number) for number in numbers if len(number) == 4)
    day = _first(int(number) for number in numbers if len(number) <= 2)
    month = _first(_MONTHS.index(word[:3]) + 1 for word in words if word[:3] in _MONTHS)
    step = _first(_STEPS.get(word) for word in words)
    if year is not None:
        return _iso(year, month, day)
    if today is None:
        return None
    if "year" in words and step is not None:
        return _iso(today.year + step, month, day)
    if month:
        return _iso(_nearest_year(month, day, today, step, future), month, day)
    return _relative(words, today, step, future)


def _first(values: Iterable[int | None]) -> int | None:
    return next((value for value in values if value is not None), None)


def _iso(year: int, month: int | None, day: int | None) -> str:
    if month is None:
        return f"{year:04}"
    if not day:
        return f"{year:04}-{month:02}"
    return date(year, month, day).isoformat()


def _nearest_year(month: int, day: int | None, today: date, step: int | None, future: bool) -> int:
    """The year of "March 5", "last March" or "next March"."""
    then = (month, day or 0)
    now = (today.month, today.day if day else 0)
    if step is not None:
        # "Last March", said in March, is a year ago.
        in_this_year = then < now if step < 0 else then > now
        return today.year if in_this_year else today.year + step
    if future:
        return today.year + 1 if then < now else today.year
    return today.year - 1 if then > now else today.year


def _relative(words: list[str], today: date, step: int | None, future: bool) -> str | None:
    """The value of "Monday", "yesterday" or "last month"."""
    weekday = _first(_WEEKDAYS.index(word) for word in words if word in _WEEKDAYS)
    if weekday is not None:
        if "week" in words:
            return None
        return _nearest_weekday(weekday, today, step, future)
    days = _first(_DAYS_FROM_NOW.get(word) for word in words)
    if days is not None:
        return (today + timedelta(days=days)).isoformat()
    if "month" in words and step is not None:
        year, months_past = divmod(today.year * 12 + today.month - 1 + step, 12)
        return _iso(year, months_past + 1, None)
    return None


def _nearest_weekday(weekday: int, today: date, step: int | None, future: bool) -> str | None:
    direction = step or (1 if future else -1)
    days = direction * (weekday - today.weekday()) % 7
    if step and days == 0:
        days = 7  # "Last Monday", said on a Monday.
    if not step and direction * days == -6:
        return None  # More often the publisher's tomorrow, seen from another time zone.
    return (today + timedelta(days=direction * days)).isoformat()
