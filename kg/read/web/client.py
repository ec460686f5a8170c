"""An HTTP client that pauses between requests, and limits their time and size."""

import time
from collections.abc import Mapping
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

import httpx

from kg.errors import InputError
from kg.read.limits import check_document_size
from kg.read.web.addresses import may_follow
from kg.retry import TRANSIENT_STATUSES, RetryPolicy, TransientError

TIMEOUT_SECONDS = 15.0
DEADLINE_SECONDS = 60.0
PAUSE_SECONDS = 1.0
ATTEMPTS = 3
MAX_REDIRECTS = 5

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
        self._next_request_at: dict[str, float] = {}
        self._tls = httpx.create_ssl_context()
        self._retry = RetryPolicy(error=InputError, attempts=ATTEMPTS, first_pause=PAUSE_SECONDS)

    def get(self, url: str, typed: str, validators: Mapping[str, str]) -> Download | None:
        """None if the validators still hold. `typed` is the user's address that led to this one."""
        headers = {
            "User-Agent": f"parley-kg/{version('parley-kg')}",
            "Accept-Encoding": "gzip",
            **validators,
        }
        try:
            with httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS, verify=self._tls) as http:
                response, data = self._follow_redirects(http, httpx.URL(url), httpx.URL(typed))
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise InputError(f"cannot fetch it: {error}") from None
        if response.status_code == httpx.codes.NOT_MODIFIED and validators:
            return None
        if not response.is_success:
            raise InputError(_status_message(response))
        return Download(
            data=data,
            url=str(response.url),
            media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
            charset=response.charset_encoding,
            validators=_validators(response),
        )

    def _follow_redirects(
        self,
        http: httpx.Client,
        url: httpx.URL,
        typed: httpx.URL,
    ) -> tuple[httpx.Response, bytes]:
        for _ in range(MAX_REDIRECTS + 1):
            _check_address(url, typed)
            response, data = self._retry.call(str(url), partial(self._request, http, url))
            if not response.has_redirect_location:
                return response, data
            url = url.join(response.headers["Location"])
        raise InputError(f"more redirects than the limit of {MAX_REDIRECTS}")

    def _request(self, http: httpx.Client, url: httpx.URL) -> tuple[httpx.Response, bytes]:
        time.sleep(max(0, self._next_request_at.get(url.host, 0) - time.monotonic()))
        deadline = time.monotonic() + DEADLINE_SECONDS
        try:
            with http.stream("GET", url) as response:
                if response.status_code in TRANSIENT_STATUSES:
                    raise TransientError(_status_message(response), response.headers)
                data = _body(response, deadline) if response.is_success else b""
                return response, data
        except httpx.TimeoutException:
            message = f"timed out: no answer within {TIMEOUT_SECONDS:g} seconds"
            raise TransientError(message) from None
        except httpx.TransportError as error:
            raise TransientError(f"cannot fetch it: {error}") from None
        finally:
            self._next_request_at[url.host] = time.monotonic() + PAUSE_SECONDS


def _check_address(url: httpx.URL, typed: httpx.URL) -> None:
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError("only http and https addresses are fetched")
    if not may_follow(typed.host, url.host):
        raise InputError(
            f"it leads to {url.host}, a private address, which is fetched only if you type it",
        )


def _status_message(response: httpx.Response) -> str:
    return f"the server answered HTTP {response.status_code} {response.reason_phrase}"


def _validators(response: httpx.Response) -> dict[str, str]:
    validators = {}
    for response_header, request_header in _VALIDATORS.items():
        value = response.headers.get(response_header)
        if value is not None and value.isascii():
            validators[request_header] = value
    return validators


def _body(response: httpx.Response, deadline: float) -> bytes:
    """The bytes as they were sent. Gzip is left to `unpacking`, which limits the unpacked size."""
    stated_length = response.headers.get("Content-Length", "")
    if stated_length.isdecimal():
        check_document_size(int(stated_length))
    data = bytearray()
    for chunk in response.iter_raw():
        data += chunk
        check_document_size(len(data))
        if time.monotonic() > deadline:
            raise InputError(f"timed out: the download took longer than {DEADLINE_SECONDS:g} seconds")
    return bytes(data)
