import socket
from functools import partial
from typing import Annotated

from typer import Argument, Option

from kg.cli.build import with_progress
from kg.cli.console import warn
from kg.cli.options import (
    BaseOption,
    ColumnOption,
    DateOption,
    DayOrderOption,
    ModelOption,
    PublisherOption,
    StoreOption,
    inputs,
)
from kg.errors import ParleyError
from kg.library.store import DEFAULT_STORE, Store


def serve(
    paths: Annotated[list[str] | None, Argument(help="Articles to add first, as `kg build` takes them.")] = None,
    store: StoreOption = DEFAULT_STORE,
    host: Annotated[str, Option(envvar="KG_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(envvar="KG_PORT", min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: ModelOption = None,
    base: BaseOption = None,
    date: DateOption = None,
    publisher: PublisherOption = None,
    column: ColumnOption = None,
    day_first: DayOrderOption = None,
) -> None:
    """Add the paths, then serve SPARQL, REST and Turtle."""
    # Imported here so that the other commands start quickly.
    import uvicorn

    from kg_api import create_app

    sources = inputs(paths or [], date, publisher, column, day_first)
    with _listen(host, port) as listener, Store(store, model=model, base=base) as opened:
        if sources:
            with_progress(partial(opened.build, *sources))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        warn(f"Serving {url} (SPARQL at /sparql, REST at /api/v1). Ctrl-C stops.")
        uvicorn.Server(uvicorn.Config(create_app(opened), log_level="warning")).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Taken before the build, so that a busy port is known at once."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ParleyError(f"cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None
