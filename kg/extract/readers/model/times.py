"""The date that a node stands for."""

from datetime import date, timedelta

from kg.extract.candidates import Time
from kg.extract.date_checking import supported_date
from kg.extract.nlp.dates import resolve
from kg.extract.readers.model.nodes import Node
from kg.records import Article

_SATURDAY = 5


def day_of_publication(article: Article) -> date | None:
    """None also for a placeholder such as 0001-01-01."""
    day = article.date or ""
    return date.fromisoformat(day) if len(day) == len("YYYY-MM-DD") and day.startswith(("19", "20")) else None


def value_of(node: Node, article: Article, *, future: bool = False) -> str | None:
    value = resolve(node.unit.text, article.date, future=future).value
    today = day_of_publication(article)
    if value or today is None:
        return value
    # Vaguer words give a month or a year, if they can mean only one.
    guess = _guess(node.unit.text.lower(), today, future)
    return guess and supported_date(Time(node.span, future, guess), article)


def _guess(words: str, today: date, future: bool) -> str | None:
    if words == "overnight":
        return today.isoformat()
    if words.endswith("weekend") and not future:
        saturday = today - timedelta(days=(today.weekday() - _SATURDAY) % 7)
        return _common_month(saturday, saturday + timedelta(days=1))
    step = {"last week": -7, "this week": 0, "next week": 7}.get(words)
    if step is not None:
        monday = today + timedelta(days=step - today.weekday())
        sunday = monday + timedelta(days=6)
        return _common_month(monday, sunday if future else min(today, sunday))
    return None


def _common_month(first: date, last: date) -> str | None:
    return f"{first:%Y-%m}" if first.month == last.month else None
