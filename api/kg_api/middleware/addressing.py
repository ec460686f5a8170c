"""Checks the name under which the server was reached, and makes each link use its public address."""

import re
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from kg_api.problems import problem
from kg_api.settings import Settings

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class Addressing:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._prefix = app, settings.prefix
        self._public = urlsplit(settings.public_url) if settings.public_url else None
        public_name = self._public.hostname if self._public else None
        self._names = {"localhost", "0.0.0.0", "::", public_name, *settings.allowed_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif self._host_is_allowed(scope):
            await self._app(self._as_public(scope), receive, send)
        else:
            detail = "this server does not answer to that Host: name it with --allowed-hosts or --public-url"
            await problem(421, detail)(scope, receive, send)

    def _host_is_allowed(self, scope: Scope) -> bool:
        """A web page can point its own domain at 127.0.0.1, and would then count as this server's origin."""
        if (host := _HOST.fullmatch(Headers(scope=scope).get("host", "localhost").lower())) is None:
            return False
        name = host[1] or host[2]
        if name in self._names or _is_loopback(name):
            return True
        server = scope.get("server")
        return not (server and _is_loopback(server[0]))

    def _as_public(self, scope: Scope) -> Scope:
        scope = dict(scope)
        if scope["method"] == "HEAD":
            scope["method"] = "GET"  # The server still knows, and sends no body.
        if self._public:
            others = [header for header in scope["headers"] if header[0] != b"host"]
            scope |= {"scheme": self._public.scheme, "headers": [(b"host", self._public.netloc.encode()), *others]}
        if self._prefix:
            # Some proxies strip the prefix and some do not. ASGI wants it in both fields.
            if scope["path"] == self._prefix:
                scope["path"] += "/"
            elif not scope["path"].startswith(f"{self._prefix}/"):
                scope["path"] = self._prefix + scope["path"]
                scope["raw_path"] = self._prefix.encode() + (scope.get("raw_path") or b"")
            scope["root_path"] = self._prefix
        if "app_root_path" in scope:  # Mounted in another app, whose root `request.base_url` would give.
            scope["app_root_path"] = scope["root_path"]
        return scope


def route_path(scope: Scope) -> str:
    """The path without the prefix, as the routes see it."""
    path, prefix = str(scope["path"]), scope.get("root_path", "")
    return path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path


@lru_cache(64)
def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
