"""Passes a user's query to the server, if the embedded graph would have accepted it too."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef

from kg.errors import QueryError
from kg.store.queries.answers import JSON_RESULTS, Question
from kg.store.queries.engine import Engine, Result
from kg.store.remote.connection import Connection
from kg.store.remote.results import Results, declared

_CASTS = "http://www.w3.org/2001/XMLSchema#"


class RemoteEngine(Engine):
    def __init__(self, connection: Connection, base: str, prefixes: Mapping[str, str]) -> None:
        super().__init__(ox.Store(), base, prefixes)
        self._results = Results(connection)

    def _run(self, question: Question) -> Result:
        if error := self._syntax_error(question.sparql):
            raise error
        dataset = {"default-graph-uri": question.default_graphs, "named-graph-uri": question.named_graphs}
        answer = self._results.answer(self._complete(question.sparql), dataset)
        if answer.media_type == JSON_RESULTS:
            return ox.parse_query_results(answer.body, ox.QueryResultsFormat.JSON)
        return (quad.triple for quad in ox.parse(answer.body, ox.RdfFormat.from_media_type(answer.media_type)))

    def _complete(self, query: str) -> str:
        relative = re.search(r"<[^<>\s:]*>", query) and not re.search(r"\bBASE\s*<", query, re.I)
        base = f"BASE <{self._context['base_iri']}> " if relative else ""
        return base + declared(query, self._context["prefixes"])


class GuardedEngine(RemoteEngine):
    """A server's own functions can read its files, open addresses and run SQL, with the rights of Parley's account."""

    def _complete(self, query: str) -> str:
        # Slow to import, and not safe on threads. Unlike Oxigraph, it shows what it has parsed.
        from rdflib.plugins.sparql import algebra, parser

        complete = super()._complete(query)
        try:
            # Not its algebra, which hides the filters inside EXISTS.
            declarations, body = parser.parseQuery(complete)
            prologue = algebra.translatePrologue(declarations, None)
            tree = algebra.traverse(body, visitPost=partial(algebra.translatePName, prologue=prologue))
        except Exception:  # rdflib's parser has no base class for its errors.
            raise QueryError("the query cannot be checked, so it is not passed to the server: simplify it") from None
        for part in _parts(tree):
            _refuse_if_unsafe(part)
        return complete


def _refuse_if_unsafe(part: Any) -> None:
    name = getattr(part, "name", None) if isinstance(part, dict) else None
    if name == "ServiceGraphPattern":
        raise QueryError("SERVICE is not allowed: a query reads this graph only")
    if name == "Function" and part["iri"] and not part["iri"].startswith(_CASTS):
        raise _not_standard(part["iri"])
    if isinstance(part, URIRef) and re.match("bif:|sql:", part, re.I):  # Virtuoso's own functions.
        raise _not_standard(part)


def _not_standard(iri: str) -> QueryError:
    return QueryError(f"<{iri}> is not allowed: a query may use only the functions of SPARQL 1.1")


def _parts(tree: object) -> Iterator[object]:
    yield tree
    if isinstance(tree, dict):
        tree = list(tree.values())
    if not isinstance(tree, str) and hasattr(tree, "__iter__"):
        for branch in tree:
            yield from _parts(branch)
