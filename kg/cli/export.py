import sys
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from kg.cli.options import EndpointOption, StoreOption
from kg.errors import InputError
from kg.export.options import FORMATS, TABLES, ExportOptions
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.opening import require_endpoint

_FILTERS = "Filters"


def export(
    store: StoreOption = DEFAULT_STORE,
    endpoint: EndpointOption = None,
    format: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help=f"{', '.join(FORMATS)}. By default turtle, or csv for a table."),
    ] = None,
    table: Annotated[str | None, Option("--table", metavar="TABLE", help=f"For CSV: {', '.join(TABLES)}.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    full_text: Annotated[bool, Option(help="Whether RDF holds each article's whole text. Quotes always stay.")] = True,
    party: Annotated[
        str | None, Option(metavar="ID_OR_NAME", help="Only what involves this party.", rich_help_panel=_FILTERS)
    ] = None,
    exchange: Annotated[
        str | None,
        Option(metavar="ID_OR_WORDS", help="Only what bears on this exchange.", rich_help_panel=_FILTERS),
    ] = None,
    since: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="Only from this day on.", rich_help_panel=_FILTERS)
    ] = None,
    until: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="Only up to this day.", rich_help_panel=_FILTERS)
    ] = None,
    whole_events: Annotated[
        bool,
        Option("--whole-events", help="Keep the same events in every format, each whole.", rich_help_panel=_FILTERS),
    ] = False,
) -> None:
    """Write the graph as RDF, a table as CSV, or the actors as GraphML."""
    format = format or ("csv" if table else "turtle")
    options = ExportOptions(format, table, party, exchange, since, until, full_text, whole_events)
    try:
        options.check()
    except InputError as error:
        raise BadParameter(str(error)) from None
    require_endpoint(store, endpoint)
    with Store(store, create=False) as opened:
        opened.export(output or sys.stdout.buffer, **vars(options))
