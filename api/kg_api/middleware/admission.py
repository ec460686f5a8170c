"""Refuses a request that lacks its token, comes from another origin to write, is too large, or is one too many."""

from contextlib import suppress

from anyio import move_on_after
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kg_api.middleware.addressing import route_path
from kg_api.problems import RETRY, problem
from kg_api.tokens import Tokens

_PROBES = ("/healthz", "/readyz")
_READ_BYTES, _WRITE_BYTES = 1_000_000, 20_000_000
_BODY_SECONDS = 60
_MAX_IN_FLIGHT = 512


class Admission:
    def __init__(self, app: ASGIApp, tokens: Tokens) -> None:
        self._app, self._tokens = app, tokens
        self._in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or route_path(scope) in _PROBES:
            await self._app(scope, receive, send)
            return
        path = route_path(scope)
        safe = scope["method"] in ("GET", "OPTIONS")
        writes = not safe and path.startswith("/api/") and path != "/api/v1/extract"
        request = Request(scope, receive)
        try:
            if writes:
                self._check_writer(request.headers, scope["scheme"])
            else:
                self._check_reader(request.headers)
            scope["may_write"] = writes
            if not safe:
                receive = _replaying(await _body(request, _WRITE_BYTES if writes else _READ_BYTES), receive)
            if self._in_flight >= _MAX_IN_FLIGHT:
                raise HTTPException(503, "the server has too many requests to answer", RETRY)
        except HTTPException as refusal:
            await problem(refusal.status_code, refusal.detail, refusal.headers)(scope, receive, send)
            return
        except ClientDisconnect:
            return
        self._in_flight += 1
        try:
            with suppress(ClientDisconnect):
                await self._app(scope, receive, send)
        finally:
            self._in_flight -= 1

    def _check_reader(self, headers: Headers) -> None:
        if not self._tokens.may_read(headers.get("authorization", "")):
            # A browser answers the Basic challenge by asking for a password.
            scheme = "Bearer" if headers.get("authorization", "").lower().startswith("bearer") else "Basic"
            detail = "this server is private: send a token, as a bearer token or as the password"
            raise HTTPException(401, detail, {"WWW-Authenticate": f'{scheme} realm="Parley"'})

    def _check_writer(self, headers: Headers, scheme: str) -> None:
        if not _same_origin(headers, scheme):
            raise HTTPException(403, "a web page from another origin may not write")
        if not self._tokens.may_write(headers.get("authorization", "")):
            detail = "writes need a bearer token: KG_TOKEN, else the content of the file `token` in the store"
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def _same_origin(headers: Headers, scheme: str) -> bool:
    """No script can set these headers. Sec-Fetch-Site leads, since a proxy may change the Host."""
    if site := headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    return "origin" not in headers or headers["origin"].lower() == f"{scheme}://{headers.get('host')}".lower()


async def _body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"the body is longer than {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    with move_on_after(_BODY_SECONDS):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
        return bytes(body)
    raise HTTPException(408, f"the body did not arrive within {_BODY_SECONDS} seconds")


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
