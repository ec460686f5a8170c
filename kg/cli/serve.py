import gc
import logging
import signal
import socket
import sys
from functools import partial
from typing import Annotated, Any

from typer import Argument, Context, Option

from kg.cli.console import warn
from kg.cli.options import (
    BaseOption,
    ColumnOption,
    DateOption,
    DayOrderOption,
    ModelOption,
    MoveOption,
    PublisherOption,
    ReaderOption,
    StoreOption,
    inputs,
)
from kg.cli.progress import with_progress
from kg.cli.server_log import ServerLog
from kg.errors import ParleyError
from kg.extract import installed_pipeline
from kg.extract.readers import LLM
from kg.extract.readers.llm.settings import server_settings
from kg.interface.store import DEFAULT_STORE, Store

# A query in an address takes up to three times its length, and must arrive whole to be refused for it.
_MAX_HEAD_BYTES = 1_000_000
_WRITE_GRACE_SECONDS = 80


def _setting(help: str, *flags: str, metavar: str | None = None) -> Any:
    """`kg_api.Settings` has its default, and reads its variable."""
    return Option(*flags, help=help, metavar=metavar, show_default=False, rich_help_panel="Serving (or KG_* variables)")


def serve(
    context: Context,
    paths: Annotated[list[str] | None, Argument(help="Articles to add first, as `kg build` takes them.")] = None,
    store: StoreOption = DEFAULT_STORE,
    host: Annotated[str, Option(envvar="KG_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(envvar="KG_PORT", min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: ModelOption = None,
    reader: ReaderOption = None,
    base: BaseOption = None,
    endpoint: MoveOption = None,
    date: DateOption = None,
    publisher: PublisherOption = None,
    column: ColumnOption = None,
    day_first: DayOrderOption = None,
    private: Annotated[bool | None, _setting("Ask readers for a token too.", "--private/--no-private")] = None,
    full_text: Annotated[bool | None, _setting("Give out the articles' text.", "--full-text/--no-full-text")] = None,
    query_timeout: Annotated[float | None, _setting("A query's deadline. Default: 10.", metavar="SECONDS")] = None,
    query_memory: Annotated[int | None, _setting("A query's memory. Default: 1000.", metavar="MB")] = None,
    query_result: Annotated[float | None, _setting("A result's size. Default: 50.", metavar="MB")] = None,
    query_workers: Annotated[int | None, _setting("Queries at once. Default: the cores, or 4.", metavar="N")] = None,
    root_path: Annotated[str | None, _setting("The path prefix behind a proxy.", metavar="PATH")] = None,
    public_url: Annotated[str | None, _setting("The whole address behind a proxy.", metavar="URL")] = None,
    allowed_hosts: Annotated[str | None, _setting("More names to answer to on loopback.", metavar="A,B")] = None,
    cors_origins: Annotated[str | None, _setting("The origins that may read. Default: *.", metavar="A,B")] = None,
    request_log: Annotated[bool | None, _setting("Log each request.", "--request-log/--no-request-log")] = None,
) -> None:
    """Add the paths, then serve SPARQL, REST and pages."""
    # Imported here so that the other commands start quickly.
    import uvicorn

    from kg_api import Settings, create_app

    flags = {name: value for name, value in context.params.items() if value is not None}
    settings = Settings(**{name: flags[name] for name in Settings.model_fields if name in flags})
    sources = inputs(paths or [], date, publisher, column, day_first)
    installed_pipeline(model)  # Else a wrong name would show only at the first write.
    if reader == LLM and server_settings() is None:
        raise ParleyError("to serve with the reader llm, set KG_LLM_URL and KG_LLM_MODEL")
    _close_at_signals()
    with (
        _listen(host, port) as listener,
        Store(store, model=model, base=base, endpoint=endpoint, reader=reader) as opened,
    ):
        app = create_app(opened, settings)
        if sources:
            with_progress(partial(opened.build, *sources))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}{settings.prefix}"
        warn(f"Serving {url} (SPARQL at /sparql, REST at /api/v1). Ctrl-C stops.")
        logging.basicConfig(handlers=[ServerLog()], force=True)
        logging.getLogger("kg_api").setLevel(logging.INFO)
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            lifespan="off",
            h11_max_incomplete_event_size=_MAX_HEAD_BYTES,
            timeout_graceful_shutdown=round(settings.query_timeout) + _WRITE_GRACE_SECONDS,
        )
        gc.set_threshold(50_000)  # A write parses thousands of mentions, none of them in a cycle.
        uvicorn.Server(config).run([listener])


def _close_at_signals() -> None:
    # uvicorn finishes its requests and then sends the signal again, which would end the process with the store open.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As `nohup` sets it.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _listen(host: str, port: int) -> socket.socket:
    """Taken before the build, so that a busy port is known at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ParleyError(f"cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
