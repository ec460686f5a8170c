"""The process that holds a store's lock. It alone writes there."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any

from filelock import FileLock

from kg.errors import StoreError
from kg.gazetteer import KnownParty
from kg.store.base import Access, ExtractedArticle
from kg.store.corrections import recording
from kg.store.imports import Imports, Parts
from kg.store.layout import Layout
from kg.store.recovery import recovered
from kg.store.remote.graph import RemoteGraph
from kg.store.workspace import Workspace


class Owner(Access):
    def __init__(self, layout: Layout, lock: FileLock, base: str | None, endpoint: str | None) -> None:
        with ExitStack() as stack:
            stack.callback(lock.release)
            # Whatever a killed owner left there.
            shutil.rmtree(layout.scratch, ignore_errors=True)
            self.workspace = stack.enter_context(recovered(layout, base, endpoint))
            try:
                layout.scratch.mkdir()
            except OSError as error:
                raise StoreError(f"cannot make {layout.scratch}: {error.strerror}") from None
            stack.callback(shutil.rmtree, layout.scratch, ignore_errors=True)
            self._parts = stack.pop_all()
        self.archive, self.names = self.workspace.archive, self.workspace.names
        self.services = ExitStack()
        """What runs on the store, and has to end before it is closed."""

    def close(self) -> None:
        try:
            self.services.close()
        finally:
            with self.workspace.lock:  # A write that is under way finishes first.
                self._parts.close()

    def remember(self, key: str, value: str) -> None:
        self.archive.set(key, value)

    def refresh(self) -> None:
        self.workspace.read_corrections()

    def added_parties(self) -> tuple[KnownParty, ...]:
        return self.workspace.projection.corrections.added_parties

    def put(self, reading: ExtractedArticle) -> None:
        # A catch-up reads an article more than once, and must find it the same each time.
        with self.workspace.lock:
            self.archive.put(reading.article, reading.claims, reading.fingerprint)

    def publish(self) -> None:
        self.workspace.catch_up()

    def add(self, extracted: Sequence[ExtractedArticle]) -> None:
        """Stores all of them or none, and publishes them."""
        with self.workspace.lock:
            with self.archive.transaction():
                for reading in extracted:
                    self.put(reading)
            self.publish()

    def remove(self, article_ids: Sequence[str]) -> None:
        with self.workspace.lock:
            recording.remove(self.workspace, article_ids)

    def record(self, correction: dict[str, Any]) -> tuple[str, Sequence[str]]:
        with self.workspace.lock:
            recorded = recording.record(self.workspace, correction)
            return recorded.id, recording.names_changed_by(recorded.id, self.workspace.corrections_file.read())

    def corrections(self) -> list[dict[str, Any]]:
        with self.workspace.lock:
            return recording.report(self.workspace)

    def replace_imports(self, graphs: Parts) -> None:
        with self.workspace.lock:
            self.publish()
            imports, graph = Imports(self.archive), self.workspace.graph
            imports.mark_changed()
            # RDF that a server refuses is not kept, since it would hold up every later write.
            with graph.on_approval() if isinstance(graph, RemoteGraph) else nullcontext():
                imports.replace(graphs)
                self.publish()

    @contextmanager
    def reading(self) -> Iterator[Workspace]:
        with self.workspace.lock:
            self.publish()  # Finishes a build that was interrupted.
            self.workspace.require_whole()
            yield self.workspace

    def frozen(self) -> AbstractContextManager[Workspace]:
        return self.workspace.frozen()
