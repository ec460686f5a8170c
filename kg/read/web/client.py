"""A patient and bounded HTTP client."""

import time
from collections.abc import Mapping
from importlib.metadata import version
from typing import NamedTuple

import httpx

from kg.errors import InputError
from kg.read.limits import check_document_size
from kg.read.web.addresses import may_follow

TIMEOUT_SECONDS = 15.0
DEADLINE_SECONDS = 60.0
PAUSE_SECONDS = 1.0
ATTEMPTS = 3
MAX_REDIRECTS = 5
MAX_WAIT_SECONDS = 30

_PASSING = (408, 429, 500, 502, 503, 504)
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Download(NamedTuple):
    data: bytes
    url: str
    """Where the redirects ended."""
    media_type: str
    charset: str | None
    validators: dict[str, str]
    """The headers with which to ask whether it has changed."""


class Client:
    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}
        self._tls = httpx.create_ssl_context()

    def get(self, url: str, typed: str, validators: Mapping[str, str]) -> Download | None:
        """None if the validators still hold. `typed` is the user's own address, which led to this one."""
        headers = {"User-Agent": f"parley-kg/{version('parley-kg')}", "Accept-Encoding": "gzip", **validators}
        try:
            with httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS, verify=self._tls) as http:
                return self._follow(http, httpx.URL(url), httpx.URL(typed), conditional=bool(validators))
        except httpx.TimeoutException:
            raise InputError(f"timed out: no answer within {TIMEOUT_SECONDS:g} seconds, {ATTEMPTS} times") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise InputError(f"cannot fetch it: {error}") from None

    def _follow(self, http: httpx.Client, url: httpx.URL, typed: httpx.URL, *, conditional: bool) -> Download | None:
        for _ in range(MAX_REDIRECTS + 1):
            if url.scheme not in ("http", "https") or not url.host:
                raise InputError("only http and https addresses are fetched")
            if not may_follow(typed.host, url.host):
                raise InputError(f"it leads to {url.host}, a private address, which is fetched only if you type it")
            response, data = self._with_retries(http, url)
            if response.status_code == httpx.codes.NOT_MODIFIED and conditional:
                return None
            if response.has_redirect_location:
                url = url.join(response.headers["Location"])
                continue
            if not response.is_success:
                raise InputError(f"the server answered HTTP {response.status_code} {response.reason_phrase}")
            given = response.headers
            validators = {
                ask: given[name] for name, ask in _VALIDATORS.items() if name in given and given[name].isascii()
            }
            media_type = given.get("Content-Type", "").partition(";")[0].strip().lower()
            return Download(data, str(url), media_type, response.charset_encoding, validators)
        raise InputError(f"more redirects than the limit of {MAX_REDIRECTS}")

    def _with_retries(self, http: httpx.Client, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        for attempt in range(1, ATTEMPTS):
            wait = PAUSE_SECONDS * attempt
            try:
                response, data = self._request(http, url)
            except httpx.TransportError:
                pass
            else:
                asked = response.headers.get("Retry-After", "")
                wait = max(wait, float(asked) if asked.isdecimal() else 0)
                if response.status_code not in _PASSING or wait > MAX_WAIT_SECONDS:
                    return response, data
            self._free_at[url.host] = time.monotonic() + wait
        return self._request(http, url)

    def _request(self, http: httpx.Client, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        time.sleep(max(0, self._free_at.get(url.host, 0) - time.monotonic()))
        deadline = time.monotonic() + DEADLINE_SECONDS
        try:
            with http.stream("GET", url) as response:
                return response, _body(response, deadline) if response.is_success else b""
        finally:
            self._free_at[url.host] = time.monotonic() + PAUSE_SECONDS


def _body(response: httpx.Response, deadline: float) -> bytes:
    """The bytes as they were sent. A gzip encoding is left to the reader of files, which knows a bomb."""
    if (stated := response.headers.get("Content-Length", "")).isdecimal():
        check_document_size(int(stated))
    data = bytearray()
    for chunk in response.iter_raw():
        data += chunk
        check_document_size(len(data))
        if time.monotonic() > deadline:
            raise InputError(f"timed out: the download took longer than {DEADLINE_SECONDS:g} seconds")
    return bytes(data)
