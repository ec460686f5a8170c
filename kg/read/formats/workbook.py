"""Excel workbooks."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from kg.errors import InputError
from kg.read.draft import Draft, File, Item
from kg.read.formats.tables import Row, drafts_from_rows
from kg.read.problem import NotAnArticle, Notice, Problem

_EXCEL_CELL_CHARACTERS = 32_767


class _StringsOnDisk:
    """Excel's table of all cell texts, which openpyxl would hold in memory even when it streams."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE strings (text TEXT)")

    def load(self, reader: Any) -> None:
        part = reader.package.find(SHARED_STRINGS)
        if part is None:
            return
        with reader.archive.open(part.PartName[1:]) as source:
            events = iterparse(source, ("start", "end"))
            _, root = next(events)
            for event, node in events:
                if event == "end" and node.tag == f"{{{SHEET_MAIN_NS}}}si":
                    text = Text.from_tree(node).content
                    self._db.execute("INSERT INTO strings VALUES (?)", [text])
                    root.clear()

    def __getitem__(self, index: int) -> str:
        row = self._db.execute("SELECT text FROM strings WHERE rowid = ?", [index + 1]).fetchone()
        return str(row[0])

    def close(self) -> None:
        self._db.close()


def read_workbook(file: File) -> Iterator[Item]:
    with closing(_StringsOnDisk()) as strings:
        reader = ExcelReader(file.stream, read_only=True, data_only=True, keep_links=False)
        reader.shared_strings = strings
        reader.read_strings = lambda: strings.load(reader)
        # It warns about styles and extensions that it would not save.
        with warnings.catch_warnings(action="ignore"):
            reader.read()
        yield from _read_sheets(reader.wb.worksheets, file)


def _read_sheets(sheets: list[Any], file: File) -> Iterator[Item]:
    unread: list[Problem] = []
    for sheet in sheets:
        where = f"{file.where}[{sheet.title}]"
        try:
            yield from _read_sheet(sheet, where, file)
        except InputError as error:
            unread.append(Problem.from_error(where, error))
    failed = [problem for problem in unread if not problem.skipped]
    if len(unread) < len(sheets):
        # Sheets of notes are usual beside the one with the articles.
        yield from (replace(problem, skipped=True) for problem in failed)
    elif failed:
        yield from failed
    else:
        raise NotAnArticle("the workbook holds no articles")


def _read_sheet(sheet: Any, where: str, file: File) -> Iterator[Item]:
    for item in drafts_from_rows(_rows(sheet, where), file):
        if isinstance(item, Draft) and len(item.text) == _EXCEL_CELL_CHARACTERS:
            warning = "the text fills an Excel cell exactly, so its end was probably cut off"
            yield Notice(item.where, warning)
        yield item


def _rows(sheet: Any, where: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some writers state them wrongly, and rows beyond them would be lost.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else unescape(str(value)) for value in values]
        yield f"{where}:{number}", cells
