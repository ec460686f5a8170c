"""Answers a user's query with Oxigraph, and refuses what a read-only graph must not do."""

import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any
from xml.parsers import expat

import pyoxigraph as ox

from kg.errors import QueryError, QueryLimitError
from kg.store.queries.answers import Answer, Question
from kg.store.queries.keywords import bad_query, names_its_dataset, refuse_service

MAX_QUERY_CHARACTERS = 100_000
MAX_NESTING = 200
# The graph does not use these, but imported RDF often does.
_ALSO_USUAL = {
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
}
_TEXT_OR_BRACKET = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|<[^<>\s]*+>|#.*|([{(\[])|([})\]])""")
Result = ox.QuerySolutions | ox.QueryBoolean | Iterable[ox.Triple]


class Engine:
    def __init__(self, store: ox.Store, base: str, prefixes: Mapping[str, str]) -> None:
        self._store = store
        self._context: dict[str, Any] = {"base_iri": base, "prefixes": {**_ALSO_USUAL, **prefixes}}

    def answer(self, question: Question, max_bytes: int | None = None) -> Answer:
        """The answer is whole before any of it is returned."""
        check_size(question.sparql)
        output = _Capped(max_bytes)
        try:
            refuse_service(question.sparql, self._syntax_error)
            result = self._run(question)
            if isinstance(result, ox.QuerySolutions | ox.QueryBoolean):
                media_type = question.result_type
                result.serialize(output, ox.QueryResultsFormat.from_media_type(media_type))
            else:
                media_type = question.graph_type
                ox.serialize(result, output, ox.RdfFormat.from_media_type(media_type))
        except SyntaxError as error:
            raise bad_query(question.sparql, error, self._context["prefixes"], self._syntax_error) from None
        except (OSError, RuntimeError, ValueError) as error:
            raise QueryError(f"the query failed: {error}") from None
        if media_type.endswith("xml"):
            _check_xml(output.getvalue())
        return Answer(media_type, output.getvalue())

    def syntax_mistake(self, query: str) -> QueryError | None:
        """What `answer` would say of a malformed query. SERVICE is not called, and counts as no mistake."""
        try:
            refuse_service(query, self._syntax_error)
            error = self._syntax_error(query)
        except SyntaxError as raised:
            error = raised
        except (QueryError, ValueError):
            return None
        return bad_query(query, error, self._context["prefixes"], self._syntax_error) if error else None

    def _run(self, question: Question) -> Result:
        return self._store.query(question.sparql, **self._context, **self._dataset(question))

    def _dataset(self, question: Question) -> dict[str, Any]:
        if question.default_graphs or question.named_graphs:
            return {
                "default_graph": [ox.NamedNode(name) for name in dict.fromkeys(question.default_graphs)],
                "named_graphs": [ox.NamedNode(name) for name in dict.fromkeys(question.named_graphs)],
            }
        # The union would override FROM.
        return {"use_default_graph_as_union": not names_its_dataset(question.sparql, self._syntax_error)}

    def _syntax_error(self, query: str) -> SyntaxError | None:
        try:
            ox.Store().query(query, **self._context)
        except SyntaxError as error:
            return error
        except (OSError, RuntimeError):
            pass  # It parsed; the real run reports what else is wrong.
        return None


def check_size(query: str) -> None:
    """Oxigraph's parser recurses, and a few thousand levels end the process. This catches the usual way there."""
    if len(query) > MAX_QUERY_CHARACTERS:
        raise QueryError(f"the query is longer than {MAX_QUERY_CHARACTERS:,} characters")
    depth = 0
    for opening, closing in _TEXT_OR_BRACKET.findall(query):
        depth += bool(opening) - bool(closing)
        if depth > MAX_NESTING:
            raise QueryError(f"the query is nested deeper than {MAX_NESTING} levels")


def _check_xml(body: bytes) -> None:
    """Oxigraph writes control characters, and properties with no local name, although XML cannot hold them."""
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(body, True)
    except expat.ExpatError:
        raise QueryError("the result holds a term that XML cannot express: ask for another format") from None


class _Capped(BytesIO):
    def __init__(self, max_bytes: int | None) -> None:
        super().__init__()
        self._max_bytes = max_bytes

    def write(self, data: Any) -> int:
        if self._max_bytes and self.tell() + len(data) > self._max_bytes:
            raise QueryLimitError(f"the result is larger than the limit of {self._max_bytes / 1e6:g} MB: add a LIMIT")
        return super().write(data)
