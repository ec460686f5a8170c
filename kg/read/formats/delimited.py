"""CSV and TSV."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from kg.errors import InputError
from kg.read.draft import File, Item
from kg.read.formats.fields import Fields
from kg.read.formats.tables import HEADER_ROWS, Row, drafts_from_rows, header_score
from kg.read.limits import MAX_RECORD_CHARACTERS, lines, too_long
from kg.read.problem import Problem
from kg.read.text.charset import as_text, head_text

_DELIMITERS = ",;\t|"


class _BrokenRow(InputError):
    """One row cannot be read, but the rest of the file can."""


def read_delimited(file: File) -> Iterator[Item]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    delimiter, width = _layout(head_text(file.stream, file.charset), Fields(file.columns))
    source = _Lines(lines(as_text(file.stream, file.charset)))
    yield from drafts_from_rows(_rows(source, delimiter, width, file.where), file)


def _layout(head: str, fields: Fields) -> tuple[str, int]:
    """The delimiter that gives the best header, and its width. Prose misleads `csv.Sniffer`."""
    best_delimiter, best_width = ",", 0
    best_score = (False, -1)
    for delimiter in _DELIMITERS:
        for cells in _top_rows(head, delimiter):
            score = header_score(cells, fields)
            looks_like_names = all(len(cell.split()) < 5 for cell in cells)
            is_wider = looks_like_names and len(cells) > best_width
            if score > best_score or (score == best_score and is_wider):
                best_score, best_delimiter, best_width = score, delimiter, len(cells)
    return best_delimiter, best_width


def _top_rows(head: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from islice(filter(any, rows), HEADER_ROWS)


class _Lines:
    """Keeps the lines of the present row, to read them again after an unclosed quotation mark."""

    def __init__(self, source: Iterator[str]) -> None:
        self._source = source
        self._size = 0
        self._again: deque[str] = deque()
        self.row: list[str] = []
        self.number = 1

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.row.append(self._again.popleft() if self._again else next(self._source))
        self._size += len(self.row[-1])
        if self._size > MAX_RECORD_CHARACTERS:
            raise csv.Error(str(too_long()))
        return self.row[-1]

    def start_row(self) -> None:
        self.number += len(self.row)
        self.row, self._size = [], 0

    def keep_first_line_only(self) -> None:
        self._again.extendleft(reversed(self.row[1:]))
        del self.row[1:]


def _rows(source: _Lines, delimiter: str, width: int, name: str) -> Iterator[Row | Problem]:
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    recovering = False
    while True:
        source.start_row()
        where = f"{name}:{source.number}"
        try:
            cells = _next_cells(reader, source, delimiter, width)
        except StopIteration:
            return
        except _BrokenRow as error:
            recovering = True
            yield Problem.from_error(where, error)
            continue
        # What follows a broken row is the rest of its text, until a row has the right shape again.
        recovering = recovering and len(cells) != width
        if not recovering:
            yield where, cells


def _next_cells(
    reader: Iterator[list[str]],
    source: _Lines,
    delimiter: str,
    width: int,
) -> list[str]:
    try:
        cells = next(reader)
    except csv.Error as error:
        if "limit" in str(error):
            raise _BrokenRow(str(too_long())) from None
        # Spaces after a closing quotation mark are harmless.
        cells = next(csv.reader(source.row, delimiter=delimiter, skipinitialspace=True))
        if len(cells) == width and _is_only_padded(source.row, delimiter):
            return cells
        cells = _unquoted_cells(source, delimiter, width)
    if width == 1:
        # With one column, a delimiter is part of the text.
        return [source.row[0] if len(cells) > 1 else "".join(cells)]
    if any(cell.strip() for cell in cells[width:]):
        advice = f"a cell that holds {delimiter!r} needs quotes"
        raise _BrokenRow(f"{len(cells)} cells under a header of {width}: {advice}")
    return cells


def _unquoted_cells(source: _Lines, delimiter: str, width: int) -> list[str]:
    """TSV often quotes nothing, so its quotation marks may be plain text."""
    source.keep_first_line_only()
    cells = source.row[0].rstrip("\r\n").split(delimiter)
    if delimiter != "\t" or len(cells) != width:
        raise _BrokenRow("a quotation mark in this row is not closed, or not doubled") from None
    return cells


def _is_only_padded(row: list[str], delimiter: str) -> bool:
    tight = re.sub(rf'" +(?={re.escape(delimiter)}|\r?$)', '"', "".join(row))
    rows = csv.reader([tight], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return len(list(rows)) == 1
    except csv.Error:
        return False
