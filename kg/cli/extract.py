import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from kg.cli.console import emit, warn
from kg.cli.options import ModelOption
from kg.errors import InputError
from kg.extract import Extractor
from kg.library.extraction import as_json
from kg.read import Problem, read


def extract(
    paths: Annotated[list[Path], Argument(help="Files and folders of articles.", readable=False)],
    model: ModelOption = None,
) -> None:
    """Print what each article says as JSON Lines, and store nothing."""
    extractor = Extractor(model)
    failed = False
    for article in read(*paths):
        if isinstance(article, Problem):
            warn(str(article))
            failed = True
            continue
        try:
            claims = extractor.claims(article)
        except InputError as error:
            warn(f"article {article.id}: {error}")
            failed = True
            continue
        emit(json.dumps(as_json(article, claims), ensure_ascii=False) + "\n")
    raise Exit(int(failed))
