"""A process that works on a store while a server owns it.

It parses and queries in its own process, so that neither slows the server. It sends only the writes.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from kg.errors import StoreError
from kg.gazetteer import KnownParty
from kg.link import ActiveCorrections
from kg.rdf import DEFAULT_BASE, Names
from kg.records import Article
from kg.store.archive import Archive
from kg.store.base import Access, ExtractedArticle
from kg.store.channel import Channel
from kg.store.corrections.file import CorrectionsFile
from kg.store.imports import Parts
from kg.store.layout import Layout
from kg.store.projection import projection_version
from kg.store.recovery import EMBEDDED
from kg.store.workspace import Workspace, frozen_at

# The server's readers wait while it links a batch, and each batch links its popular names again.
_BATCH = 25


class Guest(Access):
    def __init__(self, layout: Layout, channel: Channel, base: str | None, endpoint: str | None) -> None:
        self._layout, self._channel = layout, channel
        self._unsent: dict[str, ExtractedArticle] = {}
        self.archive = Archive(layout.archive, read_only=True)
        try:
            self.names = Names(self.archive.setting("base") or DEFAULT_BASE)
            if self.archive.setting("projection") != projection_version():
                raise StoreError(f"another version of Parley serves {layout.folder}: restart that server")
            if base not in (None, self.names.base):
                raise StoreError(f"the base cannot change while {layout.folder} is served: stop the server first")
            if endpoint not in (None, self.archive.setting("endpoint") or EMBEDDED):
                raise StoreError(f"the endpoint cannot change while {layout.folder} is served: stop the server first")
            self.refresh()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.archive.close()

    def _ask(self, operation: str, *arguments: object) -> Any:
        with self._channel.open() as line:
            line.send([operation, *arguments])
            return line.result()

    def fingerprint(self, article_id: str) -> str | None:
        unsent = self._unsent.get(article_id)
        return unsent.fingerprint if unsent else super().fingerprint(article_id)

    def article(self, article_id: str) -> Article | None:
        unsent = self._unsent.get(article_id)
        return unsent.article if unsent else super().article(article_id)

    def remember(self, key: str, value: str) -> None:
        self.publish()  # The note says that the store has these articles.
        self._ask("remember", key, value)

    def refresh(self) -> None:
        self._ask("refresh")

    def added_parties(self) -> tuple[KnownParty, ...]:
        return ActiveCorrections(CorrectionsFile(self._layout.corrections).read()).added_parties

    def put(self, reading: ExtractedArticle) -> None:
        self._unsent[reading.article.id] = reading
        if len(self._unsent) >= _BATCH:
            self.publish()

    def publish(self) -> None:
        extracted, self._unsent = list(self._unsent.values()), {}
        if extracted:
            self._ask("add", extracted)

    def remove(self, article_ids: Sequence[str]) -> None:
        self._ask("remove", article_ids)

    def record(self, correction: dict[str, Any]) -> tuple[str, Sequence[str]]:
        correction_id, names = self._ask("record", correction)
        return correction_id, names

    def corrections(self) -> list[dict[str, Any]]:
        return list(self._ask("corrections"))

    def replace_imports(self, graphs: Parts) -> None:
        self._ask("replace_imports", graphs)

    def reading(self) -> AbstractContextManager[Workspace]:
        return self.frozen()

    @contextmanager
    def frozen(self) -> Iterator[Workspace]:
        with self._channel.open() as line:
            line.send(["lend_snapshot"])
            with frozen_at(self._layout, self._layout.scratch / line.result()) as view:
                line.send("opened")
                line.result()
                yield view
