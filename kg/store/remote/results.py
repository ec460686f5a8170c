"""Whole results, in their standard form.

A server may stop at some number of rows and still answer with status 200. No setting tells that
number on every server, so it is found by asking for more rows than a result had.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

import pyoxigraph as ox

from kg.errors import QueryError, QueryLimitError, StoreError
from kg.store.queries.answers import GRAPH_TYPES, JSON_RESULTS, TURTLE, Answer
from kg.store.remote.connection import Connection, Parameters

Row = dict[str, dict[str, str]]
"""One solution, as the JSON results format writes it."""

_PROLOGUE = re.compile(r"(?:\s|#.*|BASE\s*<[^<>]*>|PREFIX\s*[^\s:]*:\s*<[^<>]*>|DEFINE\s+\S+\s+\S+)*+", re.I)
_BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"
_SMALLEST_PROBE = 100


def declared(query: str, prefixes: Mapping[str, str]) -> str:
    """With the prefixes that it uses, on its first line, so that line numbers in the server's messages still fit."""
    missing = (name for name in prefixes if f"{name}:" in query and not re.search(rf"PREFIX\s+{name}:", query, re.I))
    return "".join(f"PREFIX {name}: <{prefixes[name]}> " for name in missing) + query


def form_of(query: str) -> str:
    """Its first word after the declarations, such as SELECT."""
    return re.split(r"[^A-Za-z]", query[_body_start(query) :], maxsplit=1)[0].upper()


def _body_start(query: str) -> int:
    prologue = _PROLOGUE.match(query)
    return prologue.end() if prologue else 0


class Results:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._most_seen = 1
        self._cap: int | None = None

    def rows(self, query: str) -> list[Row]:
        rows: list[Row] = self._table(query, {})["results"]["bindings"]
        return rows

    def answer(self, query: str, parameters: Parameters) -> Answer:
        """JSON results or a graph, as the query's form has it."""
        if form_of(query) not in ("CONSTRUCT", "DESCRIBE"):
            return Answer(JSON_RESULTS, json.dumps(self._table(query, parameters)).encode())
        answer = self._connection.query(query, f"{TURTLE}, application/n-triples;q=0.9", parameters)
        try:
            syntax = ox.RdfFormat.from_media_type(answer.media_type) if answer.media_type in GRAPH_TYPES else None
            size = sum(1 for _ in ox.parse(answer.body, syntax, base_iri=self._connection.name, lenient=True))
        except (SyntaxError, ValueError):
            raise self._no_result(answer) from None
        if self._may_be_cut(size):
            raise self._cut()
        return answer

    def _table(self, query: str, parameters: Parameters) -> dict[str, Any]:
        table = self._once(query, parameters)
        if "boolean" not in table and self._may_be_cut(len(table["results"]["bindings"])):
            try:
                table["results"]["bindings"] = self._in_pages(query, table["head"]["vars"], parameters)
            except QueryLimitError:
                raise
            except QueryError:
                raise self._cut() from None
        return table

    def _in_pages(self, query: str, variables: list[str], parameters: Parameters) -> list[Row]:
        prologue, body = query[: _body_start(query)], query[_body_start(query) :] + "\n"
        (counted,) = self._rows_once(f"{prologue} SELECT (COUNT(*) AS ?parleyRows) {{ {{ {body} }} }}", parameters)
        total, rows = int(counted["parleyRows"]["value"]), []
        if not re.search(r"ORDER\s+BY", body, re.I):
            body = f"SELECT * {{ {{ {body} }} }} ORDER BY {' '.join(f'?{name}' for name in variables)}"
        # The order is kept in a subquery, since Virtuoso also limits the OFFSET of a sorted query.
        for offset in range(0, total, self._cap or total):
            page = f"{prologue} SELECT * {{ {{ {body} }} }} LIMIT {self._cap} OFFSET {offset}"
            rows += self._rows_once(page, parameters)
        if len(rows) != total:
            raise self._cut()
        return rows

    def _may_be_cut(self, size: int) -> bool:
        if self._cap is None and size >= self._most_seen:
            wanted = max(2 * size, _SMALLEST_PROBE)
            digits = " ".join(f"VALUES ?d{n} {{ 0 1 2 3 4 5 6 7 8 9 }}" for n in range(len(str(wanted))))
            try:
                given = len(self._rows_once(f"SELECT ?d0 {{ {digits} }} LIMIT {wanted}", {}))
            except QueryError:
                return False  # This server refuses a large result, and does not cut it.
            self._most_seen = max(given, size)
            if given < wanted:
                self._cap = max(given, 1)
        return self._cap is not None and size >= self._cap

    def _rows_once(self, query: str, parameters: Parameters) -> list[Row]:
        rows: list[Row] = self._once(query, parameters).get("results", {}).get("bindings", [])
        return rows

    def _once(self, query: str, parameters: Parameters) -> dict[str, Any]:
        answer = self._connection.query(query, JSON_RESULTS, parameters)
        try:
            return _standard(json.loads(answer.body))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._no_result(answer) from None

    def _no_result(self, answer: Answer) -> StoreError:
        return StoreError(f"{self._connection.name} answered with {answer.media_type}, not a SPARQL result")

    def _cut(self) -> QueryLimitError:
        return QueryLimitError(
            f"{self._connection.name} stops a result at {self._cap:,} rows, and this one could not be read in parts. "
            "Ask for less, or raise that limit (in Virtuoso, ResultSetMaxRows)."
        )


def _standard(table: dict[str, Any]) -> dict[str, Any]:
    """Virtuoso has its own forms for the answer to ASK, for typed literals and for booleans."""
    if "boolean" in table:
        return {"head": {}, "boolean": table["boolean"]}
    variables, rows = table["head"]["vars"], table["results"]["bindings"]
    if variables == ["__ASK_RETVAL"]:
        return {"head": {}, "boolean": any(row["__ASK_RETVAL"]["value"] == "1" for row in rows)}
    for term in (term for row in rows for term in row.values()):
        if term["type"] == "typed-literal":
            term["type"] = "literal"
        elif term["type"] == "bnode":
            term["value"] = re.sub(r"^nodeID://", "", term["value"])
        if term.get("datatype") == _BOOLEAN:
            term["value"] = {"0": "false", "1": "true"}.get(term["value"], term["value"])
    return {"head": {"vars": variables}, "results": {"bindings": rows}}
