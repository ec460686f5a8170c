"""The query side of the SPARQL 1.1 Protocol."""

from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.datastructures import MultiDict

from kg.interface.web import GRAPH_TYPES, JSON_RESULTS, RESULT_TYPES, TURTLE
from kg_api.negotiation import best
from kg_api.queues import run_query
from kg_api.sparql.description import describe

router = APIRouter(tags=["SPARQL"])

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_READ_ONLY = "updates are not allowed: the endpoint is read-only"
_MAX_FIELDS = 1000

# The routes read their own parameters, which may come in the address or in a form. These describe
# them.
_ANSWERS: dict[int | str, dict[str, Any]] = {200: {"content": {name: {} for name in RESULT_TYPES + GRAPH_TYPES}}}
_GRAPH: dict[int | str, dict[str, Any]] = {200: {"content": {name: {} for name in GRAPH_TYPES}}}
_QUERY = {"type": "string", "examples": ["SELECT ?name { [] a pl:Party ; rdfs:label ?name }"]}
_DATASET = {name: {"type": "array", "items": {"type": "string"}} for name in ("default-graph-uri", "named-graph-uri")}
_IN_ADDRESS = [
    {"name": name, "in": "query", "schema": schema} for name, schema in {"query": _QUERY, **_DATASET}.items()
]
_BODIES = {
    _DIRECT: {"schema": {"type": "string"}},
    _FORM: {"schema": {"type": "object", "properties": {"query": _QUERY, **_DATASET}, "required": ["query"]}},
}


@router.get("/sparql/", include_in_schema=False)
@router.get("/sparql", response_class=Response, responses=_ANSWERS, openapi_extra={"parameters": _IN_ADDRESS})
async def query_by_get(request: Request) -> Response:
    """Run a SPARQL 1.1 query. The `Accept` header picks the format. With no parameter, describe the service."""
    fields = _fields(request.scope["query_string"])
    return await (_answer(request, fields) if fields else describe(request))


@router.post("/sparql/", include_in_schema=False)
@router.post(
    "/sparql",
    response_class=Response,
    responses=_ANSWERS,
    openapi_extra={"parameters": _IN_ADDRESS[1:], "requestBody": {"required": True, "content": _BODIES}},
)
async def query_by_post(request: Request) -> Response:
    """Run a SPARQL 1.1 query, sent as the body or as the form field `query`."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "application/sparql-update":
        raise HTTPException(400, _READ_ONLY)
    if media_type not in _BODIES:
        raise HTTPException(415, f"send the query as {_DIRECT} or {_FORM}")
    body = await request.body()
    try:
        fields = _fields(body) if media_type == _FORM else [("query", body.decode("utf-8-sig"))]
    except UnicodeDecodeError:
        raise HTTPException(400, "the body is not UTF-8") from None
    return await _answer(request, _fields(request.scope["query_string"]) + fields)


@router.get("/.well-known/void", response_class=Response, responses=_GRAPH)
async def void(request: Request) -> Response:
    """The service description, with a VoID description of the graph."""
    return await describe(request)


def _fields(encoded: bytes) -> list[tuple[str, str]]:
    try:
        return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS)
    except UnicodeDecodeError:
        raise HTTPException(400, "the parameters are not UTF-8") from None
    except ValueError:
        raise HTTPException(400, f"there are more than {_MAX_FIELDS:,} parameters") from None


async def _answer(request: Request, fields: list[tuple[str, str]]) -> Response:
    parameters = MultiDict([(name, value) for name, value in fields if value])  # Forms send empty fields.
    if "update" in parameters:
        raise HTTPException(400, _READ_ONLY)
    if len(parameters.getlist("query")) != 1:
        raise HTTPException(400, "give exactly one query, as the parameter `query`")
    accept = request.headers.get("accept")
    result_type, graph_type = best(accept, RESULT_TYPES), best(accept, GRAPH_TYPES)
    answer = await run_query(
        request,
        parameters["query"],
        result_type or JSON_RESULTS,
        graph_type or TURTLE,
        default_graphs=parameters.getlist("default-graph-uri"),
        named_graphs=parameters.getlist("named-graph-uri"),
    )
    if answer.media_type not in (result_type, graph_type):
        offered = RESULT_TYPES if answer.media_type in RESULT_TYPES else GRAPH_TYPES
        raise HTTPException(406, f"this query's result comes as {', '.join(offered)}")
    return Response(answer.body, media_type=answer.media_type, headers={"Vary": "Accept"})
