"""The query side of the SPARQL 1.1 Protocol."""

from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MultiDict

from kg.library.workspace import Workspace
from kg.store.answers import GRAPH_TYPES, JSON_RESULTS, RESULT_TYPES, TURTLE
from kg_api.dependencies import OpenWorkspace
from kg_api.negotiation import best

router = APIRouter(tags=["SPARQL"])

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_MAX_BODY_BYTES = 1_000_000
_READ_ONLY = "updates are not allowed: the endpoint is read-only"
_ANSWERS: dict[int | str, dict[str, Any]] = {200: {"content": {name: {} for name in RESULT_TYPES + GRAPH_TYPES}}}
_BODIES = {
    _DIRECT: {"schema": {"type": "string"}},
    _FORM: {"schema": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}},
}


@router.get("/sparql", response_class=Response, responses=_ANSWERS)
def query_by_get(
    request: Request, workspace: OpenWorkspace, query: Annotated[str | None, Query(description="The query.")] = None
) -> Response:
    """Run a SPARQL 1.1 query. The `Accept` header picks the format. The usual prefixes are predeclared."""
    return _answer(request, workspace, MultiDict(request.query_params.multi_items()))


@router.post(
    "/sparql", response_class=Response, responses=_ANSWERS, openapi_extra={"requestBody": {"content": _BODIES}}
)
async def query_by_post(request: Request, workspace: OpenWorkspace) -> Response:
    """Run a SPARQL 1.1 query, sent as the body or as the form field `query`."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "application/sparql-update":
        raise HTTPException(400, _READ_ONLY)
    if media_type not in _BODIES:
        raise HTTPException(415, f"send the query as {_DIRECT} or {_FORM}")
    try:
        body = (await _body(request)).decode()
        fields = parse_qsl(body, errors="strict") if media_type == _FORM else [("query", body)]
    except UnicodeDecodeError:
        raise HTTPException(400, "the body is not UTF-8") from None
    return await run_in_threadpool(_answer, request, workspace, MultiDict(request.query_params.multi_items() + fields))


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise HTTPException(413, f"the body is longer than {_MAX_BODY_BYTES:,} bytes")
    return body


def _answer(request: Request, workspace: Workspace, parameters: MultiDict) -> Response:
    if "update" in parameters:
        raise HTTPException(400, _READ_ONLY)
    if len(parameters.getlist("query")) != 1:
        raise HTTPException(400, "give exactly one query, as the parameter `query`")
    accept = request.headers.get("accept")
    result_type, graph_type = best(accept, RESULT_TYPES), best(accept, GRAPH_TYPES)
    answer = workspace.graph.answer(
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
