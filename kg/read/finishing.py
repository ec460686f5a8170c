"""Drafts to articles: dates settled, gaps filled, text normalised and its language checked."""

import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from tempfile import SpooledTemporaryFile

from kg.errors import InputError
from kg.read.draft import Draft, Found, Item, Result
from kg.read.inputs import Input
from kg.read.limits import MEGABYTE
from kg.read.problem import Notice, Problem
from kg.read.text.dates import (
    AmbiguousDate,
    dates_in,
    day_order,
    is_ambiguous,
    is_full_date,
    parse_date,
)
from kg.read.text.heading import Dateline, dateline
from kg.read.text.language import require_english
from kg.read.text.normalise import normalise
from kg.records import Article


def settle_day_order(items: Iterable[Item]) -> Iterator[Item]:
    """Rewrites a date such as 03/09/2020 if all unambiguous dates of its file agree on the order.

    Those may come last, so from the first ambiguous date onwards items wait in a temporary file.
    """
    orders: set[bool | None] = set()
    waiting = 0
    with SpooledTemporaryFile(MEGABYTE) as queue:
        for item in items:
            written = _written_date(item)
            orders.add(day_order(written))
            if waiting or is_ambiguous(written):
                pickle.dump(item, queue)
                waiting += 1
            else:
                yield item
        queue.seek(0)
        day_first = _agreed_order(orders)
        for _ in range(waiting):
            yield _with_parsed_date(pickle.load(queue), day_first)


def _written_date(item: Item) -> str:
    return item.date if isinstance(item, Draft) and item.date else ""


def _with_parsed_date(item: Item, day_first: bool | None) -> Item:
    if isinstance(item, Draft) and item.date:
        with suppress(InputError):  # It is reported when the article is finished.
            return replace(item, date=parse_date(item.date, day_first))
    return item


def finish(item: Item, options: Input) -> Iterator[Result]:
    """The article that a draft becomes, after any notices about it. Other items pass through."""
    if not isinstance(item, Draft):
        yield item
        return
    try:
        yield from _finish_draft(item, options)
    except InputError as error:
        yield Problem.from_error(item.where, error)


def _finish_draft(draft: Draft, options: Input) -> Iterator[Result]:
    article = Article(
        id=draft.id or "",
        text=draft.text,
        title=draft.title,
        publisher=draft.publisher,
        url=draft.url,
    )
    article = normalise(article)
    require_english(article.text)
    if re.search(r"\[\+\d+ chars\]$", article.text[-30:]):
        yield Notice(draft.where, "the export holds only the opening of this article")
    opening = dateline(article.text) or Dateline()
    try:
        date = _date(draft, article.text, opening, options)
    except InputError as error:
        date = None
        yield Notice(draft.where, f"{error}. The article is left undated")
    default_publisher = opening.agency or options.publisher
    if default_publisher and not article.publisher:
        article = normalise(replace(article, publisher=default_publisher))
    yield Found(draft.where, replace(article, date=date))


def _date(draft: Draft, text: str, opening: Dateline, options: Input) -> str | None:
    written = _own_date(draft, text, opening) or options.date
    if not written:
        return None
    try:
        date = parse_date(written, options.day_first)
    except AmbiguousDate:
        date = parse_date(written, _order_in_text(written, text, opening))
    # A dateline seldom has a year, and `--date 2020` supplies one.
    exact = _dateline_day(opening, date[:4])
    return exact if exact and exact.startswith(date) else date


def _own_date(draft: Draft, text: str, opening: Dateline) -> str | None:
    """The date, as written, in the article's field, dateline, first line or file name."""
    if draft.date:
        return draft.date
    if opening.year:
        return f"{opening.day} {opening.year}"
    first_line = text[:200].split("\n")[0]
    if is_full_date(first_line):
        return first_line
    return next(iter(dates_in(draft.file_name)), None)


def _order_in_text(written: str, text: str, opening: Dateline) -> bool | None:
    """Whether the day is first, to judge by the dateline or else by other dates in the text."""
    for day_first in (True, False):
        date = parse_date(written, day_first)
        if date == _dateline_day(opening, date[:4]):
            return day_first
    return _agreed_order(set(map(day_order, dates_in(text))))


def _dateline_day(opening: Dateline, year: str) -> str | None:
    written = f"{opening.day} {opening.year or year}"
    return parse_date(written) if opening.day and is_full_date(written) else None


def _agreed_order(orders: set[bool | None]) -> bool | None:
    known = orders - {None}
    return known.pop() if len(known) == 1 else None
