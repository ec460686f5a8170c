import json
from typing import Annotated

from rich.console import Console
from typer import Argument, Exit, Option

from kg.cli import options
from kg.cli.build import exit_status
from kg.cli.console import emit, warn
from kg.errors import InputError
from kg.export import explanation
from kg.export.claims import as_json
from kg.extract import Extractor
from kg.read import Problem, articles_from
from kg.records import Article


def extract(
    paths: Annotated[list[str], Argument(help=options.PATHS_HELP)],
    explain: Annotated[bool, Option("--explain", help="Show each sentence with its claims, not JSON.")] = False,
    model: options.ModelOption = None,
    date: options.DateOption = None,
    publisher: options.PublisherOption = None,
    column: options.ColumnOption = None,
    day_first: options.DayOrderOption = None,
) -> None:
    """Print what each article says as JSON Lines, and store nothing."""
    sources = options.inputs(paths, date, publisher, column, day_first)
    extractor = Extractor(model)
    read = skipped = failed = 0
    for item in articles_from(sources, warn=lambda text: warn(f"warning: {text}")):
        if problem := item if isinstance(item, Problem) else _print(item, extractor, explain):
            warn(str(problem))
            skipped += problem.skipped
            failed += not problem.skipped
        else:
            read += 1
    if skipped or failed:
        warn(f"{read} read, {skipped} skipped, {failed} failed")
    raise Exit(exit_status(read, skipped, failed))


def _print(article: Article, extractor: Extractor, explain: bool) -> Problem | None:
    try:
        claims = extractor.claims(article)
    except InputError as error:
        return Problem(f"article {article.id}", str(error))
    if explain:
        Console().print(explanation.explain(article, claims))
    else:
        emit(json.dumps(as_json(article, claims), ensure_ascii=False) + "\n")
    return None
