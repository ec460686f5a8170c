"""Answers other people's queries, each within its limits, on the graph as the last write left it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from kg.errors import BusyError, StoreError
from kg.store.graph import EmbeddedGraph
from kg.store.queries.answers import Answer, Question
from kg.store.queries.workers.pool import Pool
from kg.store.queries.workers.snapshots import Snapshots
from kg.store.queries.workers.worker import Limits
from kg.store.remote.graph import RemoteGraph
from kg.store.workspace import Workspace


class GuardedQueries:
    def __init__(self, workspace: Workspace, limits: Limits, *, full_text: bool) -> None:
        self._workspace, self._limits, self._full_text = workspace, limits, full_text
        if isinstance(workspace.graph, RemoteGraph) and not full_text:
            raise StoreError("--no-full-text needs the embedded graph: a SPARQL server gives the text to any query")
        self._snapshots = Snapshots(self._snapshot)
        self._pool = Pool(workspace.names, limits)

    def answer(self, question: Question, abandoned: Event) -> Answer:
        if isinstance(graph := self._workspace.graph, RemoteGraph):
            # A write to a server is not atomic, so a query waits for the one that is under way.
            with self._caught_up():
                self._workspace.require_whole()
            return self._pool.answer(graph.url, question, abandoned)
        with self._snapshots.at_least(self._workspace.projection.revision) as snapshot:
            return self._pool.answer(snapshot, question, abandoned)

    def close(self) -> None:
        self._pool.close()

    def _snapshot(self) -> tuple[Path, int]:
        workspace, path = self._workspace, self._workspace.layout.new_snapshot()
        assert isinstance(workspace.graph, EmbeddedGraph)
        try:
            with self._caught_up():
                workspace.graph.snapshot_for_queries(path, full_text=self._full_text)
                return path, workspace.projection.revision
        except BaseException:
            shutil.rmtree(path, ignore_errors=True)
            raise

    @contextmanager
    def _caught_up(self) -> Iterator[None]:
        if not self._workspace.lock.acquire(timeout=self._limits.seconds):
            raise BusyError("the server is busy with a long write")
        try:
            self._workspace.catch_up()
            yield
        finally:
            self._workspace.lock.release()
