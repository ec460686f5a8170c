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
from kg.read.text.dates import AmbiguousDate, dates_in, day_order, is_ambiguous, is_full_date, parse_date
from kg.read.text.heading import Dateline, dateline
from kg.read.text.language import require_english
from kg.read.text.normalise import normalise
from kg.records import Article


def settle_day_order(items: Iterable[Item]) -> Iterator[Item]:
    """Rewrites a date such as 03/09/2020 if all the telling dates of its file agree on the order.

    The one that tells may come last, so from the first doubtful date onwards the items wait in a temporary file.
    """
    orders: set[bool | None] = set()
    waiting = 0
    with SpooledTemporaryFile(MEGABYTE) as queue:
        for item in items:
            written = item.date or "" if isinstance(item, Draft) else ""
            orders.add(day_order(written))
            if waiting or is_ambiguous(written):
                pickle.dump(item, queue)
                waiting += 1
            else:
                yield item
        queue.seek(0)
        day_first = _agreed(orders)
        for _ in range(waiting):
            item = pickle.load(queue)
            if isinstance(item, Draft) and item.date:
                with suppress(InputError):  # It is reported when the article is finished.
                    item = replace(item, date=parse_date(item.date, day_first))
            yield item


def finish(item: Item, options: Input) -> Iterator[Result]:
    if not isinstance(item, Draft):
        yield item
        return
    try:
        article = normalise(
            Article(id=item.id or "", text=item.text, title=item.title, publisher=item.publisher, url=item.url)
        )
        require_english(article.text)
        if re.search(r"\[\+\d+ chars\]$", article.text[-30:]):
            yield Notice(item.where, "the export holds only the opening of this article")
        opening = dateline(article.text) or Dateline()
        try:
            date = _date(item, article.text, opening, options)
        except InputError as error:
            date = None
            yield Notice(item.where, f"{error}. The article is left undated")
        if not article.publisher and (publisher := opening.agency or options.publisher):
            article = normalise(replace(article, publisher=publisher))
        yield Found(item.where, replace(article, date=date))
    except InputError as error:
        yield Problem.from_error(item.where, error)


def _date(draft: Draft, text: str, opening: Dateline, options: Input) -> str | None:
    first_line = text[:200].split("\n")[0]
    written = (
        draft.date
        or (opening.year and f"{opening.day} {opening.year}")
        or (is_full_date(first_line) and first_line)
        or next(iter(dates_in(draft.file_name)), None)
        or options.date
    )
    if not written:
        return None
    try:
        date = parse_date(written, options.day_first)
    except AmbiguousDate:
        date = parse_date(written, _order_in_text(written, text, opening))
    # A dateline seldom has a year, and `--date 2020` supplies one.
    exact = _dateline_day(opening, date[:4])
    return exact if exact and exact.startswith(date) else date


def _order_in_text(written: str, text: str, opening: Dateline) -> bool | None:
    for day_first in (True, False):
        reading = parse_date(written, day_first)
        if reading == _dateline_day(opening, reading[:4]):
            return day_first
    return _agreed(set(map(day_order, dates_in(text))))


def _dateline_day(opening: Dateline, year: str) -> str | None:
    written = f"{opening.day} {opening.year or year}"
    return parse_date(written) if opening.day and is_full_date(written) else None


def _agreed(orders: set[bool | None]) -> bool | None:
    telling = orders - {None}
    return telling.pop() if len(telling) == 1 else None
