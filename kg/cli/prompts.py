import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from kg.build.answers import will_do
from kg.build.extracting import relevant
from kg.cli import options
from kg.cli.build import exit_status
from kg.cli.console import emit, warn
from kg.extract.readers.llm.batch import request_line
from kg.extract.readers.llm.prompting import questions
from kg.extract.readers.llm.settings import model_name
from kg.read import Problem, articles_from
from kg.records import Article
from kg.store.layout import Layout
from kg.store.opening import open_store

_NO_MODEL = "MODEL"


def prompts(
    paths: Annotated[list[str] | None, Argument(help=options.PATHS_HELP)] = None,
    store: Annotated[
        Path | None,
        Option(
            envvar="KG_STORE",
            help="Leave out what the model has answered for this store. With no path, take its articles.",
        ),
    ] = None,
    only_relevant: options.RelevantOption = False,
    date: options.DateOption = None,
    publisher: options.PublisherOption = None,
    column: options.ColumnOption = None,
    day_first: options.DayOrderOption = None,
) -> None:
    """Print the requests to a language model as the input of a batch. `--answers` reads its output."""
    sources = options.inputs(paths or [], date, publisher, column, day_first)
    if not sources and store is None:
        raise BadParameter("name the articles, or give --store")
    if sources and store and store == Path(os.environ.get("KG_STORE", "")) and not Layout(store).archive.exists():
        store = None  # The first batch comes before the build that makes the store.
    if model_name() is None:
        warn(f"warning: KG_LLM_MODEL is not set, so each request asks for the model {_NO_MODEL!r}")
    printed: set[str] = set()
    read = skipped = failed = 0
    with ExitStack() as stack:
        archive = stack.enter_context(closing(open_store(store, None, create=False))).archive if store else None
        items: Iterable[Article | Problem] = articles_from(sources, warn=lambda text: warn(f"warning: {text}"))
        if archive and not sources:
            items = archive.articles()
        for item in map(relevant, items) if only_relevant else items:
            if isinstance(item, Problem):
                warn(str(item))
                skipped += item.skipped
                failed += not item.skipped
                continue
            read += 1
            for question in questions(item):
                kept = archive.answers(item.id, question.id) if archive else []
                if question.id not in printed and not any(will_do(model, model_name()) for model, _ in kept):
                    printed.add(question.id)
                    emit(request_line(question, model_name() or _NO_MODEL) + "\n")
    warn(f"{len(printed)} requests for {read} articles; {skipped} skipped, {failed} failed")
    raise Exit(exit_status(read, 0 if only_relevant else skipped, failed))
