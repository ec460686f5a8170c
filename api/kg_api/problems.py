"""Every error leaves as an RFC 9457 problem document."""

import logging
import re
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Match

from kg.errors import (
    BusyError,
    CorrectionError,
    InputError,
    ModelError,
    NotFoundError,
    ParleyError,
    QueryError,
    QueryLimitError,
    QueryTimeoutError,
)
from kg_api.dependencies import backend_of

MEDIA_TYPE = "application/problem+json"
RETRY = {"Retry-After": "5"}
_FOLDERS = re.compile(r"(?<!\S)[^\s/\\]*[/\\](?:\S*[/\\])?")  # A path, up to its last name.
_MODELS_ADDRESS = re.compile(r"(?:^|(?<=: )|the language model at )https?://\S+?(?=:?\s|$)")
# The first that fits. Any other error means that the store or the pipeline cannot be used until
# somebody mends it.
_STATUSES = {
    QueryTimeoutError: 504,
    QueryLimitError: 422,
    QueryError: 400,
    CorrectionError: 400,
    InputError: 422,
    NotFoundError: 404,
    ParleyError: 503,
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    code: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for code, description in {"4XX": "The request cannot be met.", "5XX": "The server failed."}.items()
}


def install(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ParleyError, Exception):
        app.add_exception_handler(kind, _handle)


def status_of(error: ParleyError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def _handle(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=405) if any(_methods_at(request)):
            allowed = ", ".join(_methods_at(request))
            return problem(405, f"this address takes {allowed}", {"Allow": allowed})
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return problem(400, "; ".join(map(_fault, error.errors()[:20])))
        case BusyError():
            return problem(503, str(error), RETRY)
        case ParleyError() if status_of(error) == 503:
            logging.getLogger(__name__).error("%s", error)
            # The caller learns the cause, but not where on this machine the store is.
            return problem(503, _FOLDERS.sub("", _public_message(request, error)), RETRY)
        case ParleyError():
            return problem(status_of(error), _public_message(request, error))
    return problem(500, "The server failed. Its log has the cause.")


def _public_message(request: Request, error: ParleyError) -> str:
    """The error's message, without the address of the store's SPARQL server or of the language model."""
    if isinstance(error, ModelError):
        return _MODELS_ADDRESS.sub("the language model", str(error))
    endpoint = backend_of(request).endpoint
    if endpoint is None:
        return str(error)
    origin = "/".join(endpoint.split("/")[:3])
    return re.sub(rf"{re.escape(origin)}(?:/[^\s:]*)?(?=:?\s|$)", "the SPARQL server", str(error))


def _methods_at(request: Request) -> Iterator[str]:
    """Starlette names only those of the first route with this path."""
    for method in ("GET", "POST", "PUT", "DELETE"):
        if any(route.matches({**request.scope, "method": method})[0] is Match.FULL for route in request.app.routes):
            yield from ("GET", "HEAD") if method == "GET" else (method,)


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']}"
    if isinstance(fault.get("input"), bytes):
        return "send the body as application/json"
    item = "".join(f"item {part + 1}, " for part in fault["loc"][:-1] if isinstance(part, int))
    return f"{item}{fault['loc'][-1]}: {fault['msg'].removeprefix('Value error, ')}"


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # The detail may quote half of a surrogate pair from the request.
    document = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail.encode(errors="replace").decode())
    return Response(document.model_dump_json(), status, headers, MEDIA_TYPE)
