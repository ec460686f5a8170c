"""Rows to drafts, for CSV and spreadsheets alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from kg.read.draft import File, Item
from kg.read.formats.fields import Fields
from kg.read.problem import NotAnArticle, Notice, Problem

HEADER_ROWS = 30
_DATE_LIKE = re.compile(r"(?i)(?<![a-z])(?:date|day|publish|posted|created)|date$")
Row = tuple[str, Sequence[str]]
"""Where a row is, and its cells."""


def header_score(cells: Sequence[str], fields: Fields) -> tuple[bool, int]:
    known = fields.recognised(cells)
    return "text" in known, len(known)


def drafts_from_rows(rows: Iterator[Row | Problem], file: File) -> Iterator[Item]:
    """The header is the row near the top that names most fields. Titles and notes above it are passed over."""
    fields = Fields(file.columns)
    rows = (row for row in rows if isinstance(row, Problem) or any(cell.strip() for cell in row[1]))
    top = list(islice(rows, HEADER_ROWS))
    candidates = {n: row[1] for n, row in enumerate(top) if not isinstance(row, Problem)}
    if not candidates:
        if not top:
            raise NotAnArticle("the table is empty")
        yield from (row for row in top if isinstance(row, Problem))
        return
    at = max(candidates, key=lambda n: (header_score(candidates[n], fields), sum(map(bool, candidates[n])) > 1))
    header = candidates[at]
    for field in ("text", *file.columns):
        if field not in fields.recognised(header):
            raise fields.missing(field, header)
    if "date" not in fields.recognised(header) and (unread := next(filter(_DATE_LIKE.search, header), None)):
        yield Notice(
            file.where, f"{unread!r} is not read as the date of publication; if it is, say --column 'date={unread}'"
        )
    empty = True
    for row in chain(top[at + 1 :], rows):
        if isinstance(row, Problem):
            yield row
        elif row[1] != header and "".join(row[1]) != "```":  # Joined files repeat the header; a chat adds a fence.
            yield fields.draft(zip(header, row[1], strict=False), row[0])
        empty = False
    if empty:
        raise NotAnArticle("the table has a header and no rows")
