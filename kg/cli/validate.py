from pathlib import Path
from typing import Annotated

from rdflib import Graph
from typer import Argument, Exit

from kg.cli.console import emit, printable, warn
from kg.cli.options import EndpointOption, StoreOption
from kg.errors import InputError
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.opening import require_endpoint


def validate(
    file: Annotated[Path | None, Argument(help="A Turtle file to check instead of the store.")] = None,
    store: StoreOption = DEFAULT_STORE,
    endpoint: EndpointOption = None,
) -> None:
    """Check a graph against the SHACL shapes."""
    if file:
        found = _check_file(file)
    else:
        require_endpoint(store, endpoint)
        with Store(store, create=False) as opened:
            found = opened.validate()
    emit("".join(f"{printable(violation)}\n" for violation in found))
    warn(f"{len(found)} violations" if found else "The graph conforms to the shapes.")
    raise Exit(1 if found else 0)


def _check_file(file: Path) -> list[str]:
    from kg.rdf.shapes import violations  # pySHACL is slow to import.

    data = file.read_bytes()
    try:
        graph = Graph().parse(data=data, format="turtle")
    except Exception as error:  # rdflib's parser fails in many ways, with no common class.
        raise InputError(f"{file} is not Turtle: {error}") from None
    return violations(graph)
