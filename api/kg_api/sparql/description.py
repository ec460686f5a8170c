"""The SPARQL 1.1 service description, with a VoID description of the graph."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox
from fastapi import HTTPException, Request, Response

from kg.errors import QueryError
from kg.interface.web import GRAPH_TYPES
from kg.rdf import PREFIXES
from kg_api.dependencies import backend_of
from kg_api.negotiation import best
from kg_api.queues import run_query

_FIXED = Path(__file__).with_suffix(".ttl").read_bytes()
_VOID = "http://rdfs.org/ns/void#"
# These run as any query does, so they count what queries see: imports too, and no text that is
# withheld.
_TRIPLES = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
_CLASSES = "SELECT ?class (COUNT(*) AS ?n) { ?s a ?class FILTER isIRI(?class) } GROUP BY ?class ORDER BY ?class"


async def describe(request: Request) -> Response:
    if (media_type := best(request.headers.get("accept"), GRAPH_TYPES)) is None:
        raise HTTPException(400, f"give a query, or ask for the service description as {', '.join(GRAPH_TYPES)}")
    address = str(request.base_url)
    dataset = ox.NamedNode(f"{address}.well-known/void#graph")
    triples = [quad.triple for quad in ox.parse(_FIXED, ox.RdfFormat.TURTLE, base_iri=address)]
    triples.append(_void(dataset, "uriSpace", ox.Literal(backend_of(request).names.base)))
    with suppress(QueryError):  # A graph too large to count within the deadline is described without its size.
        triples += _sizes(dataset, *await _counted(request))
    prefixes = PREFIXES | {"sd": "http://www.w3.org/ns/sparql-service-description#", "void": _VOID}
    body = ox.serialize(triples, format=ox.RdfFormat.from_media_type(media_type), prefixes=prefixes)
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})


async def _counted(request: Request) -> tuple[int, dict[str, int]]:
    (total,) = await _rows(request, _TRIPLES)
    return int(total["n"]), {row["class"]: int(row["n"]) for row in await _rows(request, _CLASSES)}


async def _rows(request: Request, query: str) -> list[dict[str, str]]:
    rows = json.loads((await run_query(request, query)).body)["results"]["bindings"]
    return [{name: term["value"] for name, term in row.items()} for row in rows]


def _sizes(dataset: ox.NamedNode, total: int, classes: dict[str, int]) -> Iterator[ox.Triple]:
    yield _void(dataset, "triples", ox.Literal(total))
    for name, count in classes.items():
        partition = ox.BlankNode()
        yield _void(dataset, "classPartition", partition)
        yield _void(partition, "class", ox.NamedNode(name))
        yield _void(partition, "entities", ox.Literal(count))


def _void(
    subject: ox.NamedNode | ox.BlankNode, name: str, value: ox.NamedNode | ox.BlankNode | ox.Literal
) -> ox.Triple:
    return ox.Triple(subject, ox.NamedNode(_VOID + name), value)
