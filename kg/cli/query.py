import csv
import io
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from rdflib import Literal
from rdflib.query import Result
from rdflib.term import Identifier
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from kg.cli.console import emit, printable, warn
from kg.cli.options import StoreOption
from kg.errors import QueryError
from kg.interface.store import DEFAULT_STORE, Store
from kg.rdf import PREFIXES
from kg.store.queries.endpoint import query_endpoint
from kg.store.queries.examples import example_queries
from kg.store.queries.mistakes.doubts import doubts


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def query(
    query: Annotated[str, Argument(help=f"SPARQL, a file of it, or an example: {', '.join(example_queries())}.")],
    store: StoreOption = DEFAULT_STORE,
    endpoint: Annotated[str | None, Option(metavar="URL", help="Ask this SPARQL server, not the store.")] = None,
    format: Annotated[Format, Option(help="json is the W3C results format. Graphs come as Turtle.")] = Format.TABLE,
) -> None:
    """Run a SPARQL query."""
    sparql = _sparql(query)
    if endpoint:
        result = query_endpoint(endpoint, sparql)
    else:
        with Store(store, create=False) as opened, _ended_by_ctrl_c():
            result = opened.query(sparql)
    for doubt in doubts(sparql):
        warn(f"warning: {doubt}")
    if result.graph is not None:
        for prefix, iri in PREFIXES.items():
            result.graph.bind(prefix, iri)
        emit(result.graph.serialize(format="turtle"))
    elif format is Format.JSON:
        emit((result.serialize(format="json") or b"").decode() + "\n")
    elif result.type == "ASK":
        emit("true\n" if result.askAnswer else "false\n")
    elif format is Format.CSV:
        _print_csv(result)
    else:
        _print_table(result)


@contextmanager
def _ended_by_ctrl_c() -> Iterator[None]:
    """Ends the process at once, since Oxigraph cannot cancel a query. That does a store no harm."""
    before = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _sparql(argument: str) -> str:
    examples = example_queries()
    if os.path.isfile(argument):  # noqa: PTH113 - Path.is_file raises at a name as long as a query.
        try:
            return Path(argument).read_text("utf-8-sig")
        except UnicodeDecodeError:
            raise QueryError(f"{argument} is not UTF-8 text") from None
    if argument in examples:
        return examples[argument]
    if not any(character in argument for character in " \n{<"):
        raise QueryError(f"{argument!r} is not a query, a file or an example. Examples: {', '.join(examples)}")
    return argument


def _print_table(result: Result) -> None:
    table = Table()
    for variable in result.vars or ():
        table.add_column(Text(variable), overflow="fold")
    for row in result.bindings:
        table.add_row(*(Text(printable(_short(row.get(variable)))) for variable in result.vars or ()))
    console = Console()
    if not console.is_terminal:
        console = Console(width=1_000_000)  # In a pipe a row stays on one line, for grep.
    console.print(table)


def _short(term: Identifier | None) -> str:
    if term is None:
        return ""
    if not isinstance(term, Literal):
        for prefix, iri in PREFIXES.items():
            if term.startswith(iri):
                return f"{prefix}:{term.removeprefix(iri)}"
    return str(term)


def _print_csv(result: Result) -> None:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(result.vars or ())
    writer.writerows([_cell(row.get(variable)) for variable in result.vars or ()] for row in result.bindings)
    emit(output.getvalue())


def _cell(term: Identifier | None) -> str:
    """A spreadsheet would run text that starts like a formula."""
    text = "" if term is None else str(term)
    number = isinstance(term, Literal) and term.datatype is not None and not isinstance(term.value, str | None)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not number else text
