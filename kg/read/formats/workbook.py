"""Excel workbooks."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from kg.errors import InputError
from kg.read.draft import File, Item
from kg.read.formats.tables import Row, drafts_from_rows
from kg.read.problem import NotAnArticle, Notice, Problem

_EXCEL_CELL_CHARACTERS = 32_767


class _StringsOnDisk:
    """Excel keeps the text of all cells in one table, which openpyxl would hold in memory even when it streams."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE strings (text TEXT)")

    def load(self, reader: Any) -> None:
        if (part := reader.package.find(SHARED_STRINGS)) is None:
            return
        with reader.archive.open(part.PartName[1:]) as source:
            events = iterparse(source, ("start", "end"))
            _, root = next(events)
            for event, node in events:
                if event == "end" and node.tag == f"{{{SHEET_MAIN_NS}}}si":
                    self._db.execute("INSERT INTO strings VALUES (?)", [Text.from_tree(node).content])
                    root.clear()

    def __getitem__(self, index: int) -> str:
        return str(self._db.execute("SELECT text FROM strings WHERE rowid = ?", [index + 1]).fetchone()[0])

    def close(self) -> None:
        self._db.close()


def read_workbook(file: File) -> Iterator[Item]:
    with closing(_StringsOnDisk()) as strings:
        reader = ExcelReader(file.stream, read_only=True, data_only=True, keep_links=False)
        reader.shared_strings, reader.read_strings = strings, lambda: strings.load(reader)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions that it would not save.
            reader.read()
        unread: list[Problem] = []
        for sheet in reader.wb.worksheets:
            where = f"{file.where}[{sheet.title}]"
            try:
                yield from _read_sheet(sheet, where, file)
            except InputError as error:
                unread.append(Problem.from_error(where, error))
        if len(unread) < len(reader.wb.worksheets):  # Sheets of notes are usual beside the one with the articles.
            yield from (Problem(sheet.where, sheet.cause, skipped=True) for sheet in unread if not sheet.skipped)
        elif failed := [sheet for sheet in unread if not sheet.skipped]:
            yield from failed
        else:
            raise NotAnArticle("the workbook holds no articles")


def _read_sheet(sheet: Any, where: str, file: File) -> Iterator[Item]:
    for item in drafts_from_rows(_rows(sheet, where), file):
        if len(getattr(item, "text", "")) == _EXCEL_CELL_CHARACTERS:
            yield Notice(item.where, "the text fills an Excel cell exactly, so its end was probably cut off")
        yield item


def _rows(sheet: Any, where: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some writers state them wrongly, and rows beyond them would be lost.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield f"{where}:{number}", ["" if value is None else unescape(str(value)) for value in values]
