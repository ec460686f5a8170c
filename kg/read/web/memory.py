"""What earlier runs have fetched."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import Protocol

from kg.read.draft import Found, Result
from kg.read.inputs import Input
from kg.read.problem import Problem
from kg.records import Article, digest


class Memory(Protocol):
    """The part of a store that fetching needs."""

    def article(self, article_id: str) -> Article | None: ...

    def recall(self, key: str) -> str | None: ...

    def remember(self, key: str, value: str) -> None: ...


@dataclass
class Visit:
    """What an address gave. It replaces a new fetch while the store has all of its articles."""

    revision: str = ""
    validators: dict[str, str] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    failed: bool = False

    def note(self, result: Result) -> None:
        if isinstance(result, Found):
            self.ids.append(result.article.id)
        elif isinstance(result, Problem):
            self.skipped.append((result.where, result.cause))
            self.failed |= not result.skipped


class Visits:
    def __init__(self, memory: Memory | None, options: Input) -> None:
        self._memory = memory
        # With other options the same bytes give other articles.
        columns = sorted(options.columns.items())
        self._options = repr((options.date, options.publisher, columns, options.day_first))

    def last(self, url: str) -> tuple[Visit, Iterable[Result]] | None:
        """The last visit to an address, and its results."""
        if not self._memory:
            return None
        saved = self._memory.recall(self._key(url))
        if not saved:
            return None
        visit = Visit(**json.loads(saved))
        stored = self._memory.article
        has_repeated_ids = len(set(visit.ids)) < len(visit.ids)
        if visit.failed or has_repeated_ids or not all(map(stored, visit.ids)):
            return None
        found = (Found(url, article) for article in map(stored, visit.ids) if article)
        skipped = (Problem(where, cause, skipped=True) for where, cause in visit.skipped)
        return visit, chain(found, skipped)

    def save(self, url: str, visit: Visit) -> None:
        if self._memory:
            self._memory.remember(self._key(url), json.dumps(asdict(visit)))

    def _key(self, url: str) -> str:
        return f"fetched:{digest(url, self._options, length=32)}"
