import csv
import io
import json
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, Option

from kg.cli.console import emit, warn
from kg.cli.ledger_table import FIGURES, print_details, print_overview
from kg.cli.options import EndpointOption, StoreOption
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.opening import require_endpoint

_COLUMNS = (
    *("id", "label", "by", "to"),
    *(f"{figure}_{part}" for figure in FIGURES for part in ("min", "max", "derived")),
    *("handovers", "disputes"),
)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def ledger(
    exchange: Annotated[str | None, Argument(help="An exchange's id, or words of its label. Default: all.")] = None,
    store: StoreOption = DEFAULT_STORE,
    endpoint: EndpointOption = None,
    as_of: Annotated[str | None, Option(metavar="DATE", help="Use only the articles published by this day.")] = None,
    format: Annotated[Format, Option(help="The form of the output.")] = Format.TABLE,
) -> None:
    """Show how many were agreed, released and remain in each exchange. Name one to see why."""
    require_endpoint(store, endpoint)
    with Store(store, create=False) as opened:
        ledgers = opened.ledger(exchange, as_of=as_of)
    if format is Format.JSON:
        emit(json.dumps(ledgers, indent=2, ensure_ascii=False) + "\n")
    elif format is Format.CSV:
        output = io.StringIO()
        csv.writer(output).writerows([_COLUMNS, *(map(_cell, row) for row in _rows(ledgers))])
        emit(output.getvalue())
    elif not ledgers:
        warn("The store has no exchanges.")
    elif exchange and len(ledgers) == 1:
        print_details(ledgers[0])
    else:
        print_overview(ledgers)


def _rows(ledgers: list[dict[str, Any]]) -> Iterator[list[object]]:
    for each in ledgers:
        for direction in each["directions"]:
            figures = ((direction[name] or {}).get(part) for name in FIGURES for part in ("min", "max", "derived"))
            counts = len(direction["handovers"]), len(direction["disputes"])
            yield [each["id"], each["label"], direction["by"], direction["to"], *figures, *counts]


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
