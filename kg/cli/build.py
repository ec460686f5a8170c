from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from kg.cli.console import errors, warn
from kg.cli.options import BaseOption, ModelOption, StoreOption
from kg.library.building import BuildReport
from kg.library.store import DEFAULT_STORE, Store


def build(
    paths: Annotated[list[Path], Argument(help="Files and folders of articles.", readable=False)],
    store: StoreOption = DEFAULT_STORE,
    model: ModelOption = None,
    base: BaseOption = None,
) -> None:
    """Add articles to the store, or update them."""
    with Store(store, model=model, base=base) as opened:
        raise Exit(1 if add(opened, paths).problems else 0)


def add(store: Store, paths: Sequence[Path]) -> BuildReport:
    """Builds with progress on a terminal, naming each problem as it comes."""
    shown = 0
    with errors.status("Reading") as status:

        def progress(report: BuildReport) -> None:
            nonlocal shown
            for problem in report.problems[shown:]:
                warn(str(problem))
            shown = len(report.problems)
            status.update(str(report))

        report = store.build(*paths, progress=progress)
    warn(str(report))
    return report
