"""What a read needs of a store, whether it reads the live one or a snapshot."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kg.link import ActiveCorrections
from kg.rdf import DEFAULT_BASE, Names
from kg.store.archive import Archive
from kg.store.graph import EmbeddedGraph
from kg.store.layout import Layout
from kg.store.projection import Projection
from kg.store.remote.graph import RemoteGraph


class Contents:
    """The archive, the graph, and the projection between them."""

    def __init__(self, archive: Archive, graph: EmbeddedGraph | RemoteGraph, names: Names) -> None:
        self.archive = archive
        self.graph = graph
        self.names = names
        self.projection = Projection(archive, graph, names)


@contextmanager
def open_snapshot(layout: Layout, graph_copy: Path) -> Iterator[Contents]:
    """Read-only contents that later writes do not change.

    The local store must stay locked from the copying of the graph until this is entered,
    so that the archive is fixed at the same moment.
    """
    with closing(Archive(layout.archive, read_only=True)) as archive:
        archive.freeze()
        names = Names(archive.setting("base") or DEFAULT_BASE)
        url = archive.setting("endpoint")
        graph = RemoteGraph(url, archive, names) if url else EmbeddedGraph(graph_copy, names, read_only=True)
        with closing(graph):
            contents = Contents(archive, graph, names)
            contents.projection.corrections = ActiveCorrections(contents.projection.last_adopted())
            yield contents
