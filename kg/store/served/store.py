"""The served store: a server has the folder open, and this process sends it the writes.

Parsing and queries run in this process, so that neither slows the server.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from pydantic import TypeAdapter

from kg.errors import StoreError
from kg.gazetteer import KnownParty
from kg.link import ActiveCorrections
from kg.rdf import DEFAULT_BASE, Names
from kg.records import Article
from kg.records.changed_figures import ChangedFigure
from kg.store.archive import Archive
from kg.store.base import Applied, BaseStore, ExtractedArticle
from kg.store.contents import Contents, open_snapshot
from kg.store.corrections.file import CorrectionsFile
from kg.store.imports import Parts
from kg.store.layout import Layout
from kg.store.projection import projection_version
from kg.store.recovery import EMBEDDED
from kg.store.served.channel import Channel

# Larger batches hold up the server's other writes for longer. Smaller ones relink common names more often.
_BATCH = 25


class ServedStore(BaseStore):
    def __init__(self, layout: Layout, channel: Channel, base: str | None, endpoint: str | None) -> None:
        self._layout = layout
        self._channel = channel
        self._unsent: dict[str, ExtractedArticle] = {}
        self.archive = Archive(layout.archive, read_only=True)
        try:
            self.names = Names(self.archive.setting("base") or DEFAULT_BASE)
            self._require_same_settings(base, endpoint)
            self.reload_corrections()
        except BaseException:
            self.close()
            raise

    def _require_same_settings(self, base: str | None, endpoint: str | None) -> None:
        folder = self._layout.folder
        if self.archive.setting("projection") != projection_version():
            raise StoreError(f"another version of Parley serves {folder}: restart that server")
        if base not in (None, self.names.base):
            raise StoreError(f"the base cannot change while {folder} is served: stop the server first")
        if endpoint not in (None, self.archive.setting("endpoint") or EMBEDDED):
            raise StoreError(f"the endpoint cannot change while {folder} is served: stop the server first")

    def close(self) -> None:
        self.archive.close()

    def _ask(self, operation: str, *arguments: object) -> Any:
        with self._channel.open() as server:
            server.send([operation, *arguments])
            return server.result()

    def fingerprint(self, article_id: str) -> str | None:
        unsent = self._unsent.get(article_id)
        return unsent.fingerprint if unsent else super().fingerprint(article_id)

    def article(self, article_id: str) -> Article | None:
        unsent = self._unsent.get(article_id)
        return unsent.article if unsent else super().article(article_id)

    def remember(self, key: str, value: str) -> None:
        self.publish()  # The note says that the store has these articles.
        self._ask("remember", key, value)

    def keep_answer(self, article_id: str, question: str, model: str, content: str) -> None:
        self._ask("keep_answer", article_id, question, model, content)

    def reload_corrections(self) -> None:
        self._ask("reload_corrections")

    def added_parties(self) -> tuple[KnownParty, ...]:
        return ActiveCorrections(CorrectionsFile(self._layout.corrections).read()).added_parties

    def put(self, extracted: ExtractedArticle) -> None:
        self._unsent[extracted.article.id] = extracted
        if len(self._unsent) >= _BATCH:
            self.publish()

    def publish(self) -> None:
        batch = list(self._unsent.values())
        self._unsent = {}
        if batch:
            self._ask("add", batch)

    def remove(self, article_ids: Sequence[str]) -> None:
        self._ask("remove", article_ids)

    def correct(self, fields: dict[str, Any]) -> Applied:
        return TypeAdapter(Applied).validate_python(self._ask("correct", fields))

    def changed_figures(self, correction_id: str) -> list[ChangedFigure]:
        return TypeAdapter(list[ChangedFigure]).validate_python(self._ask("changed_figures", correction_id))

    def corrections(self) -> list[dict[str, Any]]:
        return list(self._ask("corrections"))

    def replace_imports(self, graphs: Parts) -> None:
        self._ask("replace_imports", graphs)

    def read(self) -> AbstractContextManager[Contents]:
        return self.snapshot()

    @contextmanager
    def snapshot(self) -> Iterator[Contents]:
        with self._channel.open() as server:
            server.send(["snapshot"])
            graph_copy = self._layout.scratch / server.result()
            with open_snapshot(self._layout, graph_copy) as contents:
                server.send("opened")
                server.result()
                yield contents
