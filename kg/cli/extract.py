import json
from typing import Annotated

from rich.console import Console
from typer import Argument, Exit, Option

from kg.build.choosing import answers_for, choose_reader
from kg.build.extracting import extract_all, relevant
from kg.cli import options
from kg.cli.build import exit_status
from kg.cli.console import emit, warn
from kg.export import explanation
from kg.export.claims import as_json
from kg.extract import Extractor
from kg.read import Problem, articles_from
from kg.records import Article, Claims


def extract(
    paths: Annotated[list[str], Argument(help=options.PATHS_HELP)],
    explain: Annotated[bool, Option("--explain", help="Show each sentence with its claims, not JSON.")] = False,
    only_relevant: options.RelevantOption = False,
    reader: options.ReaderOption = None,
    answers: options.AnswersOption = None,
    model: options.ModelOption = None,
    date: options.DateOption = None,
    publisher: options.PublisherOption = None,
    column: options.ColumnOption = None,
    day_first: options.DayOrderOption = None,
) -> None:
    """Print what each article says as JSON Lines, and store nothing."""
    sources = options.inputs(paths, date, publisher, column, day_first)
    extractor = Extractor(model, reader=choose_reader(reader, answers))
    items = articles_from(sources, warn=lambda text: warn(f"warning: {text}"))
    read = skipped = failed = 0
    with answers_for(reader, answers) as found:
        for result in extract_all(map(relevant, items) if only_relevant else items, extractor, found):
            if isinstance(result, Problem):
                warn(str(result))
                skipped += result.skipped
                failed += not result.skipped
            else:
                _print(*result, explain)
                read += 1
    for leftover in found.leftovers() if found else ():
        warn(f"warning: {leftover}")
    if skipped or failed or found:
        warn(f"{read} read, {skipped} skipped, {failed} failed" + (f"; {found.usage}" if found else ""))
    raise Exit(exit_status(read, 0 if only_relevant else skipped, failed))


def _print(article: Article, claims: Claims, explain: bool) -> None:
    if explain:
        Console().print(explanation.explain(article, claims))
    else:
        emit(json.dumps(as_json(article, claims), ensure_ascii=False) + "\n")
