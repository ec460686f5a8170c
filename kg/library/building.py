"""Adding articles to a store."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field

from kg.errors import InputError
from kg.extract import Extractor
from kg.library.workspace import Workspace
from kg.read import Problem, normalise, read
from kg.records import Article, digest

Source = Article | str | os.PathLike[str]


@dataclass
class BuildReport:
    """What a build did with its input."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged, {len(self.problems)} failed"


def articles_from(sources: Iterable[Source]) -> Iterator[Article | Problem]:
    for source in sources:
        if not isinstance(source, Article):
            yield from read(source)
            continue
        try:
            yield normalise(source)
        except InputError as error:
            yield Problem(f"article {source.id[:80] or '(no id)'}", str(error))


def build(
    workspace: Workspace, extractor: Extractor, sources: Iterable[Source], progress: Callable[[BuildReport], None]
) -> BuildReport:
    report = BuildReport()
    for article in articles_from(sources):
        if isinstance(article, Problem):
            report.problems.append(article)
        else:
            _add(workspace, extractor, article, report)
        progress(report)
    workspace.projection.catch_up()
    return report


def _add(workspace: Workspace, extractor: Extractor, article: Article, report: BuildReport) -> None:
    fingerprint = digest(extractor.version, *(value or "" for value in astuple(article)), length=32)
    before = workspace.archive.fingerprint(article.id)
    if before == fingerprint:
        report.unchanged += 1
        return
    try:
        claims = extractor.claims(article)
    except InputError as error:
        report.problems.append(Problem(f"article {article.id}", str(error)))
        return
    workspace.archive.put(article, claims, fingerprint)
    report.updated += before is not None
    report.added += before is None
