"""CSV for spreadsheets: a row is one line, accents survive, and no cell can run as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

Cell = str | int | float | bool | None

_ROWS_AT_ONCE = 500
_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")
# Where the list separator is a semicolon, a spreadsheet starts a cell after each one, even between
# quotation marks.
_FORMULA = re.compile(r"(^|; ?)(?=\"* ?[=+\-@＝＋－＠])")


def document(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # Without it Excel reads UTF-8 as the local code page.
    waiting = chain([columns], rows)
    while batch := list(islice(waiting, _ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_written, row) for row in batch)
        yield text.getvalue().encode("utf-8", "replace")


def _written(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, str):
        return _FORMULA.sub(r"\1'", _UNSEEN.sub(" ", cell).strip())
    return "" if cell is None else str(cell)
