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
    """The header is the row near the top that names most fields. Rows above it are ignored."""
    fields = Fields(file.columns)
    rows = filter(_has_content, rows)
    top = list(islice(rows, HEADER_ROWS))
    if not top:
        raise NotAnArticle("the table is empty")
    candidates = {index: row[1] for index, row in enumerate(top) if not isinstance(row, Problem)}
    if not candidates:
        yield from (row for row in top if isinstance(row, Problem))
        return
    header_index = max(candidates, key=lambda index: _header_rank(candidates[index], fields))
    header = candidates[header_index]
    yield from _check_header(header, fields, file)
    empty = True
    for row in chain(top[header_index + 1 :], rows):
        empty = False
        if isinstance(row, Problem):
            yield row
            continue
        where, cells = row
        # Joined files repeat the header, and a table copied from a chat ends in a Markdown fence.
        if cells != header and "".join(cells) != "```":
            yield fields.draft(zip(header, cells, strict=False), where)
    if empty:
        raise NotAnArticle("the table has a header and no rows")


def _has_content(row: Row | Problem) -> bool:
    return isinstance(row, Problem) or any(cell.strip() for cell in row[1])


def _header_rank(cells: Sequence[str], fields: Fields) -> tuple[tuple[bool, int], bool]:
    """At an equal score, a row of several cells beats a title, which has one."""
    return header_score(cells, fields), sum(map(bool, cells)) > 1


def _check_header(header: Sequence[str], fields: Fields, file: File) -> Iterator[Notice]:
    recognised = fields.recognised(header)
    for field in ("text", *file.columns):
        if field not in recognised:
            raise fields.missing(field, header)
    date_like = next(filter(_DATE_LIKE.search, header), None)
    if date_like and "date" not in recognised:
        warning = f"{date_like!r} is not read as the date of publication"
        yield Notice(file.where, f"{warning}; if it is, say --column 'date={date_like}'")
