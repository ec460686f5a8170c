"""Answers other people's queries, each within its limits, on the graph as the last write left it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from kg.errors import BusyError, StoreError
from kg.store.graph import EmbeddedGraph
from kg.store.local import LocalStore
from kg.store.queries.answers import Answer, Question
from kg.store.queries.workers.pool import Pool
from kg.store.queries.workers.snapshots import Snapshots
from kg.store.queries.workers.worker import Limits
from kg.store.remote.graph import RemoteGraph


class GuardedQueries:
    def __init__(self, store: LocalStore, limits: Limits, *, full_text: bool) -> None:
        self._store = store
        self._limits = limits
        self._full_text = full_text
        if isinstance(store.contents.graph, RemoteGraph) and not full_text:
            raise StoreError("--no-full-text needs the embedded graph: a SPARQL server gives the text to any query")
        self._snapshots = Snapshots(self._snapshot)
        self._pool = Pool(store.names, limits)

    def answer(self, question: Question, abandoned: Event) -> Answer:
        contents = self._store.contents
        if isinstance(contents.graph, RemoteGraph):
            # A write to a server is not atomic, so a query waits for the one that is under way.
            with self._caught_up():
                self._store.require_graph()
            return self._pool.answer(contents.graph.url, question, abandoned)
        with self._snapshots.at_least(contents.projection.revision) as snapshot:
            return self._pool.answer(snapshot, question, abandoned)

    def close(self) -> None:
        self._pool.close()

    def _snapshot(self) -> tuple[Path, int]:
        path = self._store.layout.new_snapshot()
        try:
            with self._store.read_last_state() as contents:
                assert isinstance(contents.graph, EmbeddedGraph)
                contents.graph.snapshot_for_queries(path, full_text=self._full_text)
                return path, contents.projection.revision
        except BaseException:
            shutil.rmtree(path, ignore_errors=True)
            raise

    @contextmanager
    def _caught_up(self) -> Iterator[None]:
        if not self._store.lock.acquire(timeout=self._limits.seconds):
            raise BusyError("the server is busy with a long write")
        try:
            self._store.publish()
            yield
        finally:
            self._store.lock.release()
