"""A query, and its result as bytes in a standard format, whichever engine gave it."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rdflib.query import Result

JSON_RESULTS = "application/sparql-results+json"
TURTLE = "text/turtle"
RESULT_TYPES = (JSON_RESULTS, "application/sparql-results+xml", "text/csv", "text/tab-separated-values")
GRAPH_TYPES = (TURTLE, "application/n-triples", "application/rdf+xml", "application/ld+json")


@dataclass(frozen=True)
class Question:
    sparql: str
    result_type: str = JSON_RESULTS
    graph_type: str = TURTLE
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()


@dataclass(frozen=True)
class Answer:
    media_type: str
    body: bytes

    def parsed(self) -> "Result":
        # A query worker imports this module, and has no use for rdflib.
        from rdflib import Graph
        from rdflib.query import Result

        if self.media_type in RESULT_TYPES:
            return Result.parse(BytesIO(self.body), content_type=self.media_type)
        result = Result("CONSTRUCT")
        result.graph = Graph().parse(data=self.body, format=self.media_type)
        return result
