"""Parley's graphs on a server that may hold others too. No read or write of Parley's own reaches those."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

import pyoxigraph as ox
from rdflib import Graph

from kg.errors import InputError, StoreError
from kg.rdf import Graphs, Names, statements
from kg.records import ActorKind, EventKind
from kg.store.archive import Archive
from kg.store.graph import rdflib_graph
from kg.store.imports import Imports
from kg.store.queries.answers import Answer, Question
from kg.store.remote.connection import Connection
from kg.store.remote.engine import RemoteEngine
from kg.store.remote.marker import Marker
from kg.store.remote.results import Results, Row

T = TypeVar("T")
# For one request. Virtuoso fails at a few thousand triples, and is slow to compile a long list of
# values.
_TRIPLES, _CHARACTERS, _NAMES = 1000, 500_000, 200
_KINDS = ("article", "links", *ActorKind, *EventKind)
# Virtuoso refuses an integer beyond 64 bits, and would so hold up every later write.
_HUGE = re.compile(r'(> "[0-9]{19,}"\^\^<http://www\.w3\.org/2001/XMLSchema#)integer(?=> \.\n)')


class RemoteGraph:
    def __init__(self, url: str, archive: Archive, names: Names) -> None:
        self.url, self._archive, self._names = url, archive, names
        self._connection = Connection(url)
        if "?" in url:
            raise StoreError("a store keeps its endpoint's address, which therefore must have no parameters")
        self._results = Results(self._connection)
        self.marker = Marker(self._connection, self._results, archive, names)
        self._prefixes = tuple(f"{names.base}graph/{kind}/" for kind in _KINDS)
        self._is_ours = f"FILTER ({' || '.join(f'STRSTARTS(STR(?g), {ox.Literal(each)})' for each in self._prefixes)})"
        self._unnamed = f"{names.base}.well-known/genid/"

    def close(self) -> None:
        """Each request has a connection of its own."""

    def snapshot(self, path: Path) -> None:
        """SPARQL has no snapshots: a long read sees the writes that happen meanwhile."""

    def compact(self) -> None:
        """The server compacts its own files."""

    def claim(self, former: "RemoteGraph") -> None:
        """Fails, and changes nothing there, if any graph that this store would write is somebody else's.

        `former` is this graph under the base that the store had before.
        """
        ours = (each.marker.imports() for each in (self, former) if each.marker.is_ours())
        self._refuse_others(set(Imports(self._archive).sizes()).difference(*ours))
        self.marker.claim()
        if not self.marker.is_in_the_default_graph():
            logging.getLogger(__name__).warning(
                "The default graph of %s is not the union of its graphs, so your own queries need a GRAPH clause. "
                "Oxigraph has the option --union-default-graph.",
                self._connection.name,
            )

    def clear(self) -> None:
        """Only after `claim`."""
        self.marker.stamp()
        some = f"SELECT DISTINCT ?g {{ GRAPH ?g {{ ?s ?p ?o }} {self._is_ours} }} LIMIT 5000"
        dropped: set[str] = set()
        while names := {row["g"]["value"] for row in self._results.rows(some)}:
            if names & dropped:
                raise StoreError(f"{self._connection.name} keeps graphs that it was told to drop: check the account")
            self._drop(names)
            dropped = names

    def withdraw(self) -> None:
        """Removes all that this store has there."""
        if self.marker.is_ours():
            self.clear()
            self._drop([*self.marker.imports(), self.marker.graph])

    def __len__(self) -> int:
        (row,) = self._results.rows(f"SELECT (COUNT(*) AS ?n) {{ GRAPH ?g {{ ?s ?p ?o }} {self._is_ours} }}")
        return int(row["n"]["value"])

    def replace(self, graphs: Graphs) -> None:
        """Swaps the content of these graphs. The archive notes them as stale until this has returned."""
        self.marker.before_writing()
        self._drop(graphs)
        self._insert((name, line) for name, triples in graphs.items() for line in statements(triples))
        self.marker.stamp()

    def join(self, imports: Iterable[tuple[str, str]]) -> None:
        """Writes the imported graphs anew, from parts of N-Triples and the name of the graph of each."""
        self.marker.before_writing()
        before, now = self.marker.imports(), set(Imports(self._archive).sizes())
        self._refuse_others(now - before)
        self.marker.list_imports(added=now - before)
        self._drop(before)
        self.marker.list_imports(removed=before - now)
        for name, triples in imports:
            parsed = ox.parse(triples, ox.RdfFormat.N_TRIPLES)
            self._insert((name, f"{self._named(q.subject)} {q.predicate} {self._named(q.object)} .\n") for q in parsed)
        if before or now:
            self.marker.stamp()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The archive keeps what is changed in here only if the server takes it."""
        self.marker.before_writing()
        with self._archive.transaction():
            yield

    def answer(self, query: str) -> Answer:
        return RemoteEngine(self._connection, self._names.base, self._names.prefixes).answer(Question(query))

    def about(self, subjects: Iterable[str], predicates: Sequence[str] = ()) -> list[ox.Quad]:
        """What Parley's graphs say of these nodes: with any predicate, if none is given."""
        return list(self._matching("s", subjects, predicates))

    def pointing_at(self, objects: Iterable[str], predicates: Sequence[str]) -> list[ox.Quad]:
        return list(self._matching("o", objects, predicates)) if predicates else []

    def quads(self, graphs: Iterable[str]) -> list[ox.Quad]:
        """The whole content of these graphs of Parley's."""
        return list(self._matching("g", graphs))

    def as_rdflib(self) -> Graph:
        rows = self._results.rows(f"SELECT DISTINCT ?g {{ GRAPH ?g {{ ?s ?p ?o }} {self._is_ours} }}")
        return rdflib_graph(self._matching("g", (row["g"]["value"] for row in rows)))

    def _matching(self, variable: str, iris: Iterable[str], predicates: Sequence[str] = ()) -> Iterator[ox.Quad]:
        among = f"FILTER (?p IN ({', '.join(str(ox.NamedNode(each)) for each in predicates)}))" if predicates else ""
        for some in _batches(dict.fromkeys(iris), _NAMES):
            values = f"VALUES ?{variable} {{ {' '.join(str(ox.NamedNode(each)) for each in some)} }}"
            rows = self._results.rows(f"SELECT ?g ?s ?p ?o {{ {values} GRAPH ?g {{ ?s ?p ?o }} {among} }}")
            rows = [row for row in rows if row["g"]["value"].startswith(self._prefixes)]
            quads = dict.fromkeys(map(_quad, rows))
            if len(quads) < len(rows):
                raise StoreError(f"the graph on {self._connection.name} changed while it was read: try again")
            yield from quads

    def _refuse_others(self, graphs: Iterable[str]) -> None:
        for name in sorted(graphs):
            if self._results.rows(f"SELECT ?s {{ GRAPH <{name}> {{ ?s ?p ?o }} }} LIMIT 1"):
                raise InputError(
                    f"{self._connection.name} already has a graph {name} that is not this store's. "
                    "It was left alone. Import yours under another name, with --graph."
                )

    def _drop(self, graphs: Iterable[str]) -> None:
        for some in _batches(graphs, _NAMES):
            self._connection.update(";\n".join(f"DROP SILENT GRAPH {ox.NamedNode(name)}" for name in some))

    def _insert(self, lines: Iterable[tuple[str, str]]) -> None:
        for some in _requests(lines):
            by_graph = groupby(some, itemgetter(0))
            blocks = (f"GRAPH <{name}> {{\n{''.join(line for _, line in own)}}}" for name, own in by_graph)
            self._connection.update(_HUGE.sub(r"\1decimal", f"INSERT DATA {{ {' '.join(blocks)} }}"))

    def _named(self, term: object) -> object:
        """A blank node would not keep its identity from one request to the next."""
        return ox.NamedNode(self._unnamed + term.value) if isinstance(term, ox.BlankNode) else term


def _quad(row: Row) -> ox.Quad:
    graph, subject, predicate = (ox.NamedNode(row[name]["value"]) for name in "gsp")
    term = row["o"]
    if term["type"] != "literal":
        return ox.Quad(subject, predicate, ox.NamedNode(term["value"]), graph)
    datatype = ox.NamedNode(term["datatype"]) if "datatype" in term else None
    return ox.Quad(subject, predicate, ox.Literal(term["value"], datatype=datatype), graph)


def _batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def _requests(lines: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    batch: list[tuple[str, str]] = []
    size = 0
    for name, line in lines:
        if batch and (len(batch) == _TRIPLES or size + len(line) > _CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append((name, line))
        size += len(line)
    if batch:
        yield batch
