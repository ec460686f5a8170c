"""What `Store` needs of a store, which the local and the served store both give."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from kg.gazetteer import KnownParty
from kg.rdf import Names
from kg.records import Article, Claims
from kg.records.changed_figures import ChangedFigure
from kg.store.archive import Archive
from kg.store.contents import Contents
from kg.store.imports import Parts


@dataclass(frozen=True)
class ExtractedArticle:
    article: Article
    claims: Claims
    fingerprint: str


@dataclass(frozen=True)
class Applied:
    """What recording a correction led to."""

    id: str
    names: tuple[str, ...]
    """Those that it adds to the gazetteer or removes. The articles that contain them have yet to be read again."""
    changed_figures: list[ChangedFigure]
    """Where it has `names`, ask the store for these after the reading."""


class BaseStore(ABC):
    archive: Archive
    """For reading only."""
    names: Names

    def fingerprint(self, article_id: str) -> str | None:
        return self.archive.fingerprint(article_id)

    def article(self, article_id: str) -> Article | None:
        stored = self.archive.get(article_id)
        return stored[0] if stored else None

    def recall(self, key: str) -> str | None:
        return self.archive.setting(key)

    @abstractmethod
    def remember(self, key: str, value: str) -> None:
        """Keeps a note: what a fetch gave, or the store's reader."""

    @abstractmethod
    def keep_answer(self, article_id: str, question: str, model: str, content: str) -> None:
        """Puts a language model's answer on the disk. Any thread may call it."""

    @abstractmethod
    def reload_corrections(self) -> None:
        """Applies the file of corrections, which git or an editor may have changed."""

    @abstractmethod
    def added_parties(self) -> tuple[KnownParty, ...]: ...

    @abstractmethod
    def put(self, extracted: ExtractedArticle) -> None:
        """The article is sure to be on the disk, and in the graph, only after `publish`."""

    @abstractmethod
    def publish(self) -> None:
        """Brings the graph and the index up to date with the archive."""

    @abstractmethod
    def remove(self, article_ids: Sequence[str]) -> None:
        """Removes all of the articles, or, if one is unknown, none."""

    @abstractmethod
    def correct(self, fields: dict[str, Any]) -> Applied:
        """Records and applies a correction."""

    @abstractmethod
    def changed_figures(self, correction_id: str) -> list[ChangedFigure]:
        """The figures that have changed since a correction with `names` was recorded. Ask once."""

    @abstractmethod
    def corrections(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def replace_imports(self, graphs: Parts) -> None: ...

    @abstractmethod
    def read(self) -> AbstractContextManager[Contents]:
        """For a short read, which may hold up writes."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Contents]:
        """For a long read, which does not."""

    @abstractmethod
    def close(self) -> None: ...
