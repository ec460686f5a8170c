import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from kg.cli.options import StoreOption
from kg.library.store import DEFAULT_STORE, Store


class Format(StrEnum):
    TURTLE = "turtle"


def export(
    store: StoreOption = DEFAULT_STORE,
    format: Annotated[Format, Option(help="The syntax of the output.")] = Format.TURTLE,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
) -> None:
    """Write the whole graph."""
    with Store(store, create=False) as opened:
        opened.export(output or sys.stdout.buffer)
