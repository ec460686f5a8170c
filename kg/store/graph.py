"""The embedded graph. Its default graph is the union of the named ones.

Imported RDF may say anything about anything, so it is kept from Parley's own reads. A store that
has some keeps a second copy of the graph, `joined`, with the imports added, and users' queries go
there.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import pyoxigraph as ox
from rdflib import Graph, Literal, URIRef

from kg.errors import StoreError
from kg.rdf import SCHEMA, Graphs, Names, statements
from kg.store.queries.answers import Answer, Question
from kg.store.queries.engine import Engine

JOINED = "joined"
# The bulk loader costs less than half as much for each triple, and much more for each call.
_BULK_CHARACTERS = 1_000_000


class DamagedGraph(StoreError):
    """Its files cannot be made sense of."""


class EmbeddedGraph:
    def __init__(self, path: Path, names: Names, *, read_only: bool = False) -> None:
        self._path, self._base, self._prefixes, self._read_only = path, names.base, names.prefixes, read_only
        with self._own_errors():
            self._store = self._open(path)
            self._joined = self._open(path / JOINED) if (path / JOINED).is_dir() else None

    def _open(self, path: Path) -> ox.Store:
        if self._read_only:
            return ox.Store.read_only(str(path))
        store = ox.Store(path)
        for leftover in path.glob("bulk-*.sst"):  # Of a bulk load that was killed.
            leftover.unlink()
        return store

    @property
    def _copies(self) -> list[ox.Store]:
        """The last is the one that users' queries read."""
        return [self._store] if self._joined is None else [self._store, self._joined]

    def close(self) -> None:
        try:
            with self._own_errors():
                for store in () if self._read_only else self._copies:
                    store.flush()
        finally:
            del self._store, self._joined  # Oxigraph has no close: it lets go of its files with the last reference.

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        """Turns Oxigraph's errors into Parley's."""
        try:
            yield
        except OSError as error:
            raise StoreError(f"cannot use the graph in {self._path}: {error}") from error
        except RuntimeError as error:  # How pyoxigraph reports corruption.
            raise DamagedGraph(f"{self._path} is damaged: {error}. Delete that folder: it is made again.") from error

    def __len__(self) -> int:
        return len(self._store)

    def replace(self, graphs: Graphs) -> None:
        """Swaps the content of these graphs. The archive notes them as stale until this has returned."""
        with self._own_errors():
            for store in self._copies:
                _replace(store, graphs)

    def compact(self) -> None:
        """Each bulk load leaves files of its own, and a query has to look in all of them."""
        with self._own_errors():
            for store in self._copies:
                store.optimize()

    def join(self, imports: Iterable[tuple[str, str]]) -> None:
        """Makes the copy for users' queries anew, from parts of N-Triples and the name of the graph of each."""
        self._joined = None
        shutil.rmtree(self._path / JOINED, ignore_errors=True)
        with self._own_errors():
            for name, triples in imports:
                if self._joined is None:
                    self._store.backup(self._path / JOINED)
                    self._joined = self._open(self._path / JOINED)
                # `load` would rename the blank nodes, and so cut those that span two parts.
                graph, parsed = ox.NamedNode(name), ox.parse(triples, ox.RdfFormat.N_TRIPLES)
                self._joined.bulk_extend(ox.Quad(q.subject, q.predicate, q.object, graph) for q in parsed)

    def snapshot(self, path: Path) -> None:
        """A copy, made of hard links, that another process may open while this one goes on writing."""
        with self._own_errors():
            for store, target in zip(self._copies, (path, path / JOINED), strict=False):
                store.backup(target)

    def snapshot_for_queries(self, path: Path, *, full_text: bool) -> None:
        """Without `full_text` the copy lacks the articles' text, so that no query can reach it."""
        with self._own_errors():
            if self._read_only:  # Oxigraph backs up only a store that it may write.
                source = self._path if self._joined is None else self._path / JOINED
                shutil.copytree(source, path, copy_function=_link_or_copy)
            else:
                self._copies[-1].backup(path)
            if not full_text:
                copy = ox.Store(path)
                copy.update(f"DELETE WHERE {{ GRAPH ?graph {{ ?article <{SCHEMA.articleBody}> ?text }} }}")
                copy.flush()

    def answer(self, query: str) -> Answer:
        """Runs the user's own query, in this process and with no deadline."""
        return Engine(self._copies[-1], self._base, self._prefixes).answer(Question(query))

    def about(self, subjects: Iterable[str], predicates: Sequence[str] = ()) -> list[ox.Quad]:
        """What Parley's graphs say of these nodes: with any predicate, if none is given."""
        match = self._store.quads_for_pattern
        wanted: Sequence[ox.NamedNode | None] = _nodes(predicates) or (None,)
        with self._own_errors():
            return [quad for node in _nodes(subjects) for each in wanted for quad in match(node, each, None)]

    def pointing_at(self, objects: Iterable[str], predicates: Sequence[str]) -> list[ox.Quad]:
        match, wanted = self._store.quads_for_pattern, _nodes(predicates)
        with self._own_errors():
            return [quad for node in _nodes(objects) for each in wanted for quad in match(None, each, node)]

    def quads(self, graphs: Iterable[str]) -> list[ox.Quad]:
        """The whole content of these graphs of Parley's."""
        with self._own_errors():
            return [quad for name in _nodes(graphs) for quad in self._store.quads_for_pattern(None, None, None, name)]

    def as_rdflib(self) -> Graph:
        return rdflib_graph(self._store)


def rdflib_graph(quads: Iterable[ox.Quad]) -> Graph:
    graph = Graph()
    for quad in quads:
        graph.add((_read(quad.subject), _read(quad.predicate), _read(quad.object)))
    return graph


def _link_or_copy(source: str, target: str) -> None:
    """Oxigraph never changes a table file, so copies may share those."""
    if source.endswith(".sst"):
        with suppress(OSError):  # Some file systems have no hard links.
            os.link(source, target)
            return
    shutil.copyfile(source, target)


def _replace(store: ox.Store, graphs: Graphs) -> None:
    """Writes only what differs: one more report of a much-named person adds a triple to thousands."""
    steps, added = [], []
    for name, triples in graphs.items():
        lines, stored = statements(triples), _stored_lines(store, name)
        if stored and not lines:
            steps.append(f"DROP GRAPH <{name}>;")
        elif gone := stored.difference(lines):
            steps.append(f"DELETE DATA {{ {_trig(name, gone)} }};")
        if new := [line for line in lines if line not in stored]:
            added.append(_trig(name, new))
    blocks = "".join(added)
    added.clear()  # A large batch would be in memory twice.
    if len(blocks) < _BULK_CHARACTERS:
        store.update(f"{''.join(steps)} INSERT DATA {{ {blocks} }}")
    else:
        store.update("".join(steps))
        store.bulk_load(blocks, ox.RdfFormat.TRIG, lenient=True)


def _stored_lines(store: ox.Store, name: URIRef) -> set[str]:
    """A literal that Oxigraph spells in its own way matches no new line, and so is deleted and written again."""
    graph = ox.NamedNode(name)
    if not store.contains_named_graph(graph):
        return set()
    text = store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=graph) or b""
    return {line.decode() for line in text.splitlines(keepends=True)}


def _trig(name: str, lines: Iterable[str]) -> str:
    return f"GRAPH <{name}> {{{''.join(lines)}}}"


def _nodes(iris: Iterable[str]) -> list[ox.NamedNode]:
    return [ox.NamedNode(iri) for iri in dict.fromkeys(iris)]


def _read(term: object) -> URIRef | Literal:
    if isinstance(term, ox.Literal):
        datatype = None if term.datatype.value.endswith("#string") else term.datatype.value
        return Literal(term.value, datatype=datatype, normalize=False)
    return URIRef(cast(ox.NamedNode, term).value)
