"""What `Store` needs of a store, whether this process owns it or works through the server that does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from kg.gazetteer import KnownParty
from kg.rdf import Names
from kg.records import Article, Claims
from kg.store.archive import Archive
from kg.store.imports import Parts
from kg.store.workspace import Workspace


@dataclass(frozen=True)
class ExtractedArticle:
    article: Article
    claims: Claims
    fingerprint: str


class Access(ABC):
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
        """Keeps a note of what a fetch gave."""

    @abstractmethod
    def refresh(self) -> None:
        """Applies what has changed in the file of corrections."""

    @abstractmethod
    def added_parties(self) -> tuple[KnownParty, ...]: ...

    @abstractmethod
    def put(self, reading: ExtractedArticle) -> None:
        """The article is sure to be on the disk, and in the graph, only after `publish`."""

    @abstractmethod
    def publish(self) -> None: ...

    @abstractmethod
    def remove(self, article_ids: Sequence[str]) -> None: ...

    @abstractmethod
    def record(self, correction: dict[str, Any]) -> tuple[str, Sequence[str]]:
        """Gives the correction's id, and the names whose articles have to be read again."""

    @abstractmethod
    def corrections(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def replace_imports(self, graphs: Parts) -> None: ...

    @abstractmethod
    def reading(self) -> AbstractContextManager[Workspace]:
        """For a short read, which may hold up writes."""

    @abstractmethod
    def frozen(self) -> AbstractContextManager[Workspace]:
        """For a long read, which does not."""

    @abstractmethod
    def close(self) -> None: ...
