"""The open parts of a store: its archive, its graph and the projection between them."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import RLock

from kg.link import ActiveCorrections
from kg.rdf import DEFAULT_BASE, Names
from kg.records.corrections import Correction
from kg.store.archive import Archive
from kg.store.corrections.file import CorrectionsFile
from kg.store.graph import EmbeddedGraph
from kg.store.layout import Layout
from kg.store.projection import Projection
from kg.store.remote.graph import RemoteGraph


class Workspace:
    def __init__(self, layout: Layout, archive: Archive, graph: EmbeddedGraph | RemoteGraph, names: Names) -> None:
        self.layout, self.folder = layout, layout.folder
        self.archive, self.graph, self.names = archive, graph, names
        self.corrections_file = CorrectionsFile(layout.corrections)
        self.projection = Projection(archive, graph, names)
        self.lock = RLock()
        """Held by each write, and by a read that must not see half of one. Text is never parsed under it."""

    def read_corrections(self) -> list[Correction]:
        """Brings the graph up to date with the file, which git or an editor may have changed."""
        with self.lock:
            corrections = self.corrections_file.read()
            self.projection.adopt(corrections)
            self.projection.catch_up()
            return corrections

    def catch_up(self) -> None:
        with self.lock:
            self.projection.catch_up()

    def require_whole(self) -> None:
        """A SPARQL server can lose the graph while the store is open, and would then answer as if it were empty."""
        if isinstance(self.graph, RemoteGraph):
            with self.lock:
                self.graph.marker.require_current()

    @contextmanager
    def snapshot(self) -> Iterator[Path]:
        """A copy of the graph, which agrees with the archive if the caller holds the lock."""
        path = self.layout.new_snapshot()
        try:
            self.catch_up()
            self.require_whole()
            self.graph.snapshot(path)
            yield path
        finally:
            shutil.rmtree(path, ignore_errors=True)

    @contextmanager
    def frozen(self) -> Iterator["Workspace"]:
        """The store as it is now, for a long read that holds up no write."""
        with ExitStack() as stack:
            with self.lock:
                view = stack.enter_context(frozen_at(self.layout, stack.enter_context(self.snapshot())))
            yield view


@contextmanager
def frozen_at(layout: Layout, snapshot: Path) -> Iterator[Workspace]:
    """A read-only workspace. The owner must hold its lock from the making of the snapshot until this is entered."""
    with closing(Archive(layout.archive, read_only=True)) as archive:
        archive.freeze()
        names = Names(archive.setting("base") or DEFAULT_BASE)
        url = archive.setting("endpoint")
        graph = RemoteGraph(url, archive, names) if url else EmbeddedGraph(snapshot, names, read_only=True)
        with closing(graph):
            view = Workspace(layout, archive, graph, names)
            view.projection.corrections = ActiveCorrections(view.projection.last_adopted())
            yield view
