"""Opens a store in whatever state it was left. What is derived is kept, or else made again."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psutil

from kg.errors import StoreError
from kg.rdf import DEFAULT_BASE, Names
from kg.store.archive import Archive
from kg.store.contents import Contents
from kg.store.graph import JOINED, DamagedGraph, EmbeddedGraph
from kg.store.imports import Imports
from kg.store.layout import Layout
from kg.store.projection import projection_version
from kg.store.remote.graph import RemoteGraph

EMBEDDED = "embedded"
"""In place of a server's address: the graph is in the store's folder."""
_CLOCK_DRIFT_SECONDS = 2


@contextmanager
def recovered(layout: Layout, base: str | None, endpoint: str | None) -> Iterator[Contents]:
    with closing(Archive(layout.archive)) as archive:
        names = Names(base or archive.setting("base") or DEFAULT_BASE)
        url = endpoint or archive.setting("endpoint") or EMBEDDED
        graph = _embedded(layout, archive, names) if url == EMBEDDED else _remote(url, layout, archive, names)
        with closing(graph):
            archive.set("open since boot", str(psutil.boot_time()))
            contents = Contents(archive, graph, names)
            if archive.setting("projection") != projection_version():
                contents.projection.start_again()
            yield contents
        archive.set("open since boot", "")


def _embedded(layout: Layout, archive: Archive, names: Names) -> EmbeddedGraph:
    graph = _sound_graph(layout, archive, names)
    if graph is None:
        _forget_the_graph(layout, archive, names, "")
        graph = EmbeddedGraph(layout.graph, names)
    return graph


def _remote(url: str, layout: Layout, archive: Archive, names: Names) -> RemoteGraph:
    """If the server refuses the store, the store stays as it was."""
    graph = RemoteGraph(url, archive, names)
    if _is_current(archive, names) and archive.setting("endpoint") and graph.marker.is_current():
        archive.set("endpoint", url)  # The server may have a new address.
        return graph
    former_names = Names(archive.setting("base") or names.base)
    former = RemoteGraph(url, archive, former_names)
    graph.claim(former)
    archive.set("projection", "none")
    if former_names != names:
        former.withdraw()
    _forget_the_graph(layout, archive, names, url)
    graph.clear()
    return graph


def _is_current(archive: Archive, names: Names) -> bool:
    return archive.setting("projection") == projection_version() and archive.setting("base") == names.base


def _sound_graph(layout: Layout, archive: Archive, names: Names) -> EmbeddedGraph | None:
    here = not archive.setting("endpoint") and (layout.graph / "CURRENT").exists()
    if not here or not _is_current(archive, names) or _lost_power(archive):
        return None
    if not Imports(archive).joined():
        shutil.rmtree(layout.graph / JOINED, ignore_errors=True)  # It may be half made.
    elif Imports(archive).any() and not (layout.graph / JOINED).exists():
        return None
    try:
        return EmbeddedGraph(layout.graph, names)
    except DamagedGraph:
        return None


def _lost_power(archive: Archive) -> bool:
    """Whether the machine restarted with the store open. Oxigraph then loses its latest writes."""
    boot = archive.setting("open since boot")
    return bool(boot and abs(float(boot) - psutil.boot_time()) > _CLOCK_DRIFT_SECONDS)


def _forget_the_graph(layout: Layout, archive: Archive, names: Names, endpoint: str) -> None:
    with archive.transaction():
        archive.set("base", names.base)
        archive.set("endpoint", endpoint)
        archive.set("projection", "none")
    try:
        layout.graph.mkdir(exist_ok=True)
        for path in list(layout.graph.glob("*")):  # The folder itself may be a link to another disk.
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    except OSError as error:
        raise StoreError(f"cannot clear {layout.graph}: {error.strerror}") from None
