"""The embedded graph. Its default graph is the union of the named ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

import pyoxigraph as ox
from rdflib import Graph, Literal, URIRef

from kg.errors import QueryError, StoreError
from kg.rdf import Graphs, Names
from kg.store.answers import GRAPH_TYPES, JSON_RESULTS, RESULT_TYPES, TURTLE, Answer
from kg.store.keywords import bad_query, names_its_dataset, refuse_service

MAX_QUERY_CHARACTERS = 100_000
_TYPE = ox.NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
_LABEL = ox.NamedNode("http://www.w3.org/2000/01/rdf-schema#label")


class EmbeddedGraph:
    def __init__(self, path: Path, names: Names) -> None:
        self._path, self._prefixes = path, names.prefixes
        with self._clear_errors():
            self._store = ox.Store(path)

    def close(self) -> None:
        with self._clear_errors():
            self._store.flush()
        del self._store  # Oxigraph has no close: it lets go of its files with the last reference.

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError) as error:
            raise StoreError(
                f"cannot use the graph: {error}. If {self._path} is damaged, delete that folder: it is made again."
            ) from error

    def __len__(self) -> int:
        return len(self._store)

    def clear(self) -> None:
        with self._clear_errors():
            self._store.clear()

    def replace(self, graphs: Graphs) -> None:
        """Swaps the content of these graphs in one transaction."""
        steps = [f"DROP SILENT GRAPH <{name}>" for name in graphs]
        for name, triples in graphs.items():
            if triples:
                lines = "\n".join(f"<{s}> <{p}> {_written(o)} ." for s, p, o in triples)
                steps.append(f"INSERT DATA {{ GRAPH <{name}> {{ {lines} }} }}")
        with self._clear_errors():
            self._store.update(";\n".join(steps))

    def answer(
        self,
        query: str,
        result_type: str = JSON_RESULTS,
        graph_type: str = TURTLE,
        *,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
    ) -> Answer:
        """Runs somebody else's query. The answer is whole before any of it is returned."""
        assert result_type in RESULT_TYPES and graph_type in GRAPH_TYPES
        if len(query) > MAX_QUERY_CHARACTERS:
            raise QueryError(f"the query is longer than {MAX_QUERY_CHARACTERS:,} characters")
        try:
            refuse_service(query, self._prefixes)
            result = self._run(query, default_graphs, named_graphs)
            if isinstance(result, ox.QueryTriples):
                return Answer(graph_type, result.serialize(format=ox.RdfFormat.from_media_type(graph_type)) or b"")
            body = result.serialize(format=ox.QueryResultsFormat.from_media_type(result_type))
            return Answer(result_type, body or b"")
        except SyntaxError as error:
            raise bad_query(query, error) from None
        except (OSError, RuntimeError, ValueError) as error:
            raise QueryError(f"the query failed: {error}") from None

    def _run(
        self, query: str, default_graphs: Sequence[str], named_graphs: Sequence[str]
    ) -> ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples:
        if default_graphs or named_graphs:
            default, named = list(map(ox.NamedNode, default_graphs)), list(map(ox.NamedNode, named_graphs))
            return self._store.query(query, prefixes=self._prefixes, default_graph=[*default], named_graphs=[*named])
        # The union would override FROM.
        union = not names_its_dataset(query, self._prefixes)
        return self._store.query(query, prefixes=self._prefixes, use_default_graph_as_union=union)

    def select(self, query: str, nodes: Sequence[URIRef]) -> list[dict[str, URIRef | Literal]]:
        """Runs one of our own queries with `?node` bound to each of `nodes`, where it says `VALUES ?node {}`."""
        terms = " ".join(str(ox.NamedNode(node)) for node in nodes)
        bound = query.replace("VALUES ?node {}", f"VALUES ?node {{ {terms} }}")
        with self._clear_errors():
            rows = self._store.query(bound, prefixes=self._prefixes, use_default_graph_as_union=True)
            assert isinstance(rows, ox.QuerySolutions)
            names = [variable.value for variable in rows.variables]
            return [{name: _read(row[name]) for name in names if row[name] is not None} for row in rows]

    def as_rdflib(self) -> Graph:
        graph = Graph()
        for quad in self._store:
            graph.add((_read(quad.subject), _read(quad.predicate), _read(quad.object)))
        return graph

    def write_turtle(self, output: IO[bytes]) -> None:
        """Subjects and their properties are sorted, so equal graphs give equal bytes."""
        with TemporaryFile() as dense:
            ox.serialize(self._sorted_triples(), dense, ox.RdfFormat.TURTLE, prefixes=self._prefixes)
            dense.seek(0)
            # Literals are written on one line, so a line that starts in the first column starts a subject.
            output.writelines(line if line[:1] in b"\t@" else b"\n" + line for line in dense)

    def _sorted_triples(self) -> Iterator[ox.Triple]:
        for subject in sorted({quad.subject for quad in self._store}, key=str):
            triples = {quad.triple for quad in self._store.quads_for_pattern(subject, None, None)}
            yield from sorted(triples, key=lambda t: (t.predicate != _TYPE, t.predicate != _LABEL, str(t)))


def _written(term: URIRef | Literal) -> str:
    if isinstance(term, URIRef):
        return f"<{term}>"
    return str(ox.Literal(str(term))) + (f"^^<{term.datatype}>" if term.datatype else "")


def _read(term: object) -> URIRef | Literal:
    if isinstance(term, ox.Literal):
        datatype = None if term.datatype.value.endswith("#string") else term.datatype.value
        return Literal(term.value, datatype=datatype, normalize=False)
    return URIRef(cast(ox.NamedNode, term).value)
