"""Shows how far a build has got."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from kg.build.pipeline import BuildReport
from kg.cli.console import errors, warn
from kg.read import Input, articles_from


def with_progress(run: Callable[..., BuildReport], total: int | None = None) -> BuildReport:
    """Runs a build with a bar and its counts on a terminal, naming each problem as it comes."""
    problems = warnings = 0
    columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reading", total=total)

        def progress(report: BuildReport) -> None:
            nonlocal problems, warnings
            for warning in report.warnings[warnings:]:
                warn(f"warning: {warning}")
            for problem in report.problems[problems:]:
                warn(str(problem))
            problems, warnings = len(report.problems), len(report.warnings)
            done = report.added + report.updated + report.unchanged + problems
            bar.update(task, completed=done, description=str(report))

        report = run(progress=progress)
        progress(report)
    warn(str(report))
    return report


def count_articles(sources: Sequence[Input]) -> int | None:
    """For the length of the bar. Only files and folders can be read twice, and only a slow reader repays it."""
    paths = (Path(source.path) for source in sources)
    if not errors.is_terminal or not all(path.is_file() or path.is_dir() for path in paths):
        return None
    return sum(1 for _ in articles_from(sources))
