"""Dates: finding them, tying them to an event, and placing them against the article's own date."""

import re
from datetime import date, timedelta

from kg.extract.nlp.sentence import Match, Sentence
from kg.records import When

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_FROM_NOW = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}


def mark_dates(sentence: Sentence) -> None:
    for match in sentence.backwards("date.phrase"):
        if not (match.end - match.start == 1 and sentence.at("date.surname", match.start - 1)):
            sentence.merge(match.start, match.end, "@date")


def date_of(sentence: Sentence, start: int, end: int) -> Match | None:
    """The date of the event that these units name, if the sentence gives one."""
    match = (
        sentence.before("date.just_before", start)
        or sentence.at("date.after", end)
        or sentence.before("date.opening", start)
    )
    return match.get("date") if match else None


def resolve(wording: str, published: str | None, *, future: bool = False) -> When:
    """Wording that the article's date does not settle stays wording."""
    today = date.fromisoformat(published) if published and len(published) == len("YYYY-MM-DD") else None
    try:
        return When(_value(re.findall(r"[a-z]+|\d+", wording.lower()), today, future), wording)
    except (ValueError, OverflowError):  # February 30
        return When(None, wording)


def _value(words: list[str], today: date | None, future: bool) -> str | None:
    if "ago" in words:
        return None
    year = next((int(word) for word in words if word.isdigit() and len(word) == 4), None)
    day = next((int(word) for word in words if word.isdigit() and len(word) <= 2), None)
    month = next((_MONTHS.index(word[:3]) + 1 for word in words if word[:3] in _MONTHS), None)
    step = next((_STEPS[word] for word in words if word in _STEPS), None)
    if today and year is None:
        if "year" in words and step is not None:
            year = today.year + step
        elif month:
            year = _nearest_year(month, day, today, step, future)
        else:
            return _relative(words, today, step, future)
    if year is None:
        return None
    if month is None:
        return f"{year:04}"
    return date(year, month, day).isoformat() if day else f"{year:04}-{month:02}"


def _nearest_year(month: int, day: int | None, today: date, step: int | None, future: bool) -> int:
    then, now = ((month, day), (today.month, today.day)) if day else ((month, 0), (today.month, 0))
    if step == 0:
        return today.year
    if step:
        return today.year + (step if (then >= now if step < 0 else then <= now) else 0)
    return today.year + ((then < now) if future else -(then > now))


def _relative(words: list[str], today: date, step: int | None, future: bool) -> str | None:
    if weekdays := [_WEEKDAYS.index(word) for word in words if word in _WEEKDAYS]:
        direction = step or (1 if future else -1)
        days = (direction * (weekdays[0] - today.weekday())) % 7 or (7 if step else 0)
        # Six days back is more often the publisher's tomorrow, seen from another time zone.
        unsure = "week" in words or (days == 6 and direction < 0 and not step)
        return None if unsure else (today + timedelta(days=direction * days)).isoformat()
    if offsets := [_DAYS_FROM_NOW[word] for word in words if word in _DAYS_FROM_NOW]:
        return (today + timedelta(days=offsets[0])).isoformat()
    if "month" in words and step is not None:
        year, month = divmod(today.year * 12 + today.month - 1 + step, 12)
        return f"{year:04}-{month + 1:02}"
    return None
