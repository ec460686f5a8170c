"""Adding articles to a store."""

from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field

from kg.errors import InputError
from kg.extract import Extractor
from kg.library.workspace import Workspace
from kg.read import Problem
from kg.read import Source as Source
from kg.read import articles_from as articles_from
from kg.records import Article, digest


@dataclass
class BuildReport:
    """What a build did with its input."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    """Sound input that is no English article."""
    failed: int = 0
    """Input that is broken, out of reach or past a limit."""
    problems: list[Problem] = field(default_factory=list)
    """Each item that was skipped or that failed."""
    warnings: list[str] = field(default_factory=list)
    """What to know about the articles that were stored: a date left out, an id changed, an article replaced."""

    def __str__(self) -> str:
        return ", ".join(f"{getattr(self, n)} {n}" for n in ("added", "updated", "unchanged", "skipped", "failed"))


class _ArchiveMemory:
    """Lets a fetch ask the archive what it already has."""

    def __init__(self, workspace: Workspace) -> None:
        self._archive = workspace.archive

    def article(self, article_id: str) -> Article | None:
        stored = self._archive.get(article_id)
        return stored[0] if stored else None

    def recall(self, key: str) -> str | None:
        return self._archive.setting(key)

    def remember(self, key: str, value: str) -> None:
        self._archive.set(key, value)


def build(
    workspace: Workspace, extractor: Extractor, sources: Iterable[Source], progress: Callable[[BuildReport], None]
) -> BuildReport:
    report = BuildReport()
    for item in articles_from(sources, warn=report.warnings.append, memory=_ArchiveMemory(workspace)):
        if problem := item if isinstance(item, Problem) else _add(workspace, extractor, item, report):
            report.problems.append(problem)
            report.skipped += problem.skipped
            report.failed += not problem.skipped
        progress(report)
    workspace.projection.catch_up()
    return report


def _add(workspace: Workspace, extractor: Extractor, article: Article, report: BuildReport) -> Problem | None:
    fingerprint = digest(extractor.version, *(value or "" for value in astuple(article)), length=32)
    if workspace.archive.fingerprint(article.id) == fingerprint:
        report.unchanged += 1
        return None
    try:
        claims = extractor.claims(article)
    except InputError as error:
        return Problem(f"article {article.id}", str(error))
    before = workspace.archive.get(article.id)
    workspace.archive.put(article, claims, fingerprint)
    report.updated += before is not None
    report.added += before is None
    if before and (changed := [name for name, value in vars(article).items() if value != getattr(before[0], name)]):
        report.warnings.append(f"article {article.id}: replaced the stored one (new {', '.join(changed)})")
    return None
