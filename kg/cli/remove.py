from typing import Annotated

from typer import Argument

from kg.cli.console import warn
from kg.cli.correct import warn_of_stale
from kg.cli.options import EndpointOption, StoreOption
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.opening import require_endpoint


def remove(
    ids: Annotated[list[str], Argument(help="The ids of the articles.", metavar="ID...")],
    store: StoreOption = DEFAULT_STORE,
    endpoint: EndpointOption = None,
) -> None:
    """Remove articles, and all that rested on them alone."""
    require_endpoint(store, endpoint)
    with Store(store, create=False) as opened:
        opened.remove(*ids)
        warn(f"{len(set(ids))} removed")
        warn_of_stale(opened)
