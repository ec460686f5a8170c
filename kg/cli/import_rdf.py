from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from kg.cli.console import warn
from kg.cli.options import StoreOption
from kg.interface.store import DEFAULT_STORE, Store


def import_rdf(
    file: Annotated[
        Path | None, Argument(exists=True, dir_okay=False, help="Turtle, N-Triples, TriG, N-Quads, RDF/XML or JSON-LD.")
    ] = None,
    graph: Annotated[str | None, Option(metavar="IRI", help="The named graph to fill, or to replace.")] = None,
    remove: Annotated[bool, Option("--remove", help="Take away the graph that --graph names.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Load your own RDF into named graphs, for queries to join with."""
    if file and not remove:
        with Store(store) as opened:
            for name, size in opened.import_rdf(file, graph=graph).items():
                warn(f"Imported <{name}>, triples: {size}")
    elif remove and graph and not file:
        with Store(store, create=False) as opened:
            opened.remove_import(graph)
            warn(f"Removed <{graph}>")
    else:
        raise BadParameter("give either a file, or --remove with --graph")
