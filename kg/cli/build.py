import gc
from functools import partial
from typing import Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from kg.build.answers import read_batch
from kg.cli import options
from kg.cli.console import warn
from kg.cli.progress import count_articles, with_progress
from kg.extract.readers import LLM
from kg.interface.store import DEFAULT_STORE, Store
from kg.store.recovery import EMBEDDED


def build(
    paths: Annotated[list[str] | None, Argument(help=options.PATHS_HELP)] = None,
    store: options.StoreOption = DEFAULT_STORE,
    refresh: Annotated[
        bool, Option("--refresh", help="Read the stored articles again, if the reader or the model have changed.")
    ] = False,
    only_relevant: options.RelevantOption = False,
    reader: options.ReaderOption = None,
    answers: options.AnswersOption = None,
    workers: Annotated[
        int | None,
        Option(
            envvar="KG_WORKERS",
            min=1,
            metavar="N",
            help="The processes that extract. Default: as many as the machine and the input warrant.",
        ),
    ] = None,
    cluster: Annotated[
        str | None, Option(envvar="KG_CLUSTER", metavar="ADDRESS", help="Extract on this Dask scheduler's workers.")
    ] = None,
    model: options.ModelOption = None,
    base: options.BaseOption = None,
    endpoint: options.MoveOption = None,
    date: options.DateOption = None,
    publisher: options.PublisherOption = None,
    column: options.ColumnOption = None,
    day_first: options.DayOrderOption = None,
) -> None:
    """Add articles to the store, or update them."""
    sources = options.inputs(paths or [], date, publisher, column, day_first)
    if not sources and not refresh and not endpoint:
        raise BadParameter("name the articles to add, or give --refresh or --endpoint")
    # Both passes take from the file, so only after both is it known which lines are left over.
    shared = read_batch(answers) if answers and refresh and sources else None
    gc.set_threshold(50_000)  # At Python's default, a twentieth of a build is spent in looking for cycles.
    with Store(store, model=model, base=base, create=bool(sources), endpoint=endpoint, reader=reader) as opened:
        how: dict[str, Any] = {"workers": workers, "cluster": cluster, "answers": shared or answers}
        reports = []
        if refresh:
            reports.append(with_progress(partial(opened.refresh, only_relevant=only_relevant, **how)))
        if sources:
            total = count_articles(sources) if reader == LLM else None
            reports.append(with_progress(partial(opened.build, *sources, only_relevant=only_relevant, **how), total))
        for leftover in shared.leftovers() if shared else ():
            warn(f"warning: {leftover}")
        if endpoint:
            warn(f"The graph is {'in the store' if endpoint == EMBEDDED else f'on {endpoint}'}.")
    # A day's news may well hold nothing relevant.
    statuses = (
        exit_status(r.added + r.updated + r.unchanged, 0 if only_relevant else r.skipped, r.failed) for r in reports
    )
    raise Exit(max(statuses, default=0))


def exit_status(read: int, skipped: int, failed: int) -> int:
    """A picture among the articles is no failure, but nothing except pictures is one."""
    return int(bool(failed or (skipped and not read)))
