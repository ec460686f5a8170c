"""Requests to one SPARQL server, with credentials, a timeout and a few retries."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from http.client import HTTPException, HTTPResponse, IncompleteRead
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, OpenerDirector, build_opener

from SPARQLWrapper import INSERT, POST, SELECT, SPARQLWrapper

from kg.errors import QueryError, QueryLimitError, StoreError
from kg.retry import RetryPolicy, TransientError
from kg.store.queries.answers import Answer
from kg.store.remote.credentials import Credentials

_TIMEOUT_SECONDS = "60"
_RETRY = RetryPolicy(error=StoreError, attempts=4, first_pause=0.5)
# Not 500, with which servers also answer a query that can never succeed.
_TRANSIENT_STATUSES = (429, 502, 503, 504)
_DEADLOCK, _NO_PERMISSION = "40001 Error", "SR186:SECURITY"  # Virtuoso's, which come with status 500.
Parameters = Mapping[str, Sequence[str]]


class _NoRedirect(HTTPRedirectHandler):
    """urllib would follow with a GET, which has lost the request and still has the credentials."""

    def redirect_request(self, *arguments: object) -> None:
        return None


@cache
def _opener() -> OpenerDirector:
    return build_opener(_NoRedirect)


class _Client(SPARQLWrapper):
    def _query(self) -> tuple[HTTPResponse, str]:
        return _opener().open(self._createRequest(), timeout=self.timeout), self.returnFormat


def checked_address(url: str) -> str:
    well_formed = _is_well_formed(url)
    # A password may itself hold a slash or a question mark, and then passes for a port.
    if re.match("[^/]*//[^/]*@", url) or ("@" in url and not well_formed):
        raise StoreError("the endpoint's address must hold no password: set KG_ENDPOINT_USER and KG_ENDPOINT_PASSWORD")
    if not well_formed:
        raise StoreError(f"the endpoint must be an http or https address, not {url.partition('?')[0]!r}")
    return url


def _is_well_formed(url: str) -> bool:
    try:
        # This refuses a port beyond 65535, which the system would wrap round to another.
        return bool(re.fullmatch("https?://(?!/)[!-~]+", url, re.I)) and urlsplit(url).port != 0
    except ValueError:
        return False


class Connection:
    def __init__(self, url: str, max_bytes: int | None = None) -> None:
        self._url, self._max_bytes = checked_address(url), max_bytes
        self.name = url.partition("?")[0]
        """The address as messages show it. Its parameters may hold a key."""
        self._credentials = Credentials()
        self._is_virtuoso = False
        timeout = os.environ.get("KG_ENDPOINT_TIMEOUT") or _TIMEOUT_SECONDS
        if not re.fullmatch("[1-9][0-9]{0,5}", timeout):
            raise StoreError(f"KG_ENDPOINT_TIMEOUT must be a whole number of seconds, not {timeout!r}")
        self._timeout = int(timeout)

    def query(self, sparql: str, accept: str, parameters: Parameters | None = None) -> Answer:
        return self._retried(self._url, SELECT, sparql, accept, parameters or {})

    def update(self, sparql: str) -> None:
        """It may be sent more than once, so doing it twice must do no harm."""
        try:
            self._retried(self._update_address(), INSERT, sparql, "*/*", {})
        except QueryError as error:
            raise StoreError(f"cannot write to {self.name}: {error}") from None

    def _update_address(self) -> str:
        if given := os.environ.get("KG_UPDATE_ENDPOINT"):
            return checked_address(given)
        if self._is_virtuoso and self._credentials and self._url.endswith("/sparql"):
            return f"{self._url}-auth"
        return re.sub("/query$", "/update", self._url)

    def _retried(self, url: str, kind: str, sparql: str, accept: str, parameters: Parameters) -> Answer:
        return _RETRY.call(url, partial(self._send, url, kind, sparql, accept, parameters))

    def _send(
        self,
        url: str,
        kind: str,
        sparql: str,
        accept: str,
        parameters: Parameters,
        first: bool = True,
    ) -> Answer:
        name, authorization = url.partition("?")[0], self._credentials.header(url)
        client = _Client(url)  # One for each request: instances are mutable.
        client.setMethod(POST)
        client.setTimeout(self._timeout)
        client.setOnlyConneg(True)
        client.addCustomHttpHeader("Accept", accept)
        if authorization:
            client.addCustomHttpHeader("Authorization", authorization)
        client.queryString, client.queryType = sparql, kind  # `setQuery` would guess the kind from the words.
        client.parameters = {key: list(values) for key, values in parameters.items()}
        try:
            with client.query().response as response:
                return self._answer(response)
        except HTTPError as error:
            with error:
                if error.code == 401 and first and self._credentials.learn(url, error.headers):
                    return self._send(url, kind, sparql, accept, parameters, first=False)
                raise self._refusal(name, error, authorization) from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                # Not sent again: the server may still be at work, and finish an old update after a newer one.
                raise StoreError(f"{name} gave no answer in {self._timeout} seconds (KG_ENDPOINT_TIMEOUT)") from None
            if isinstance(reason, ConnectionError | IncompleteRead):
                raise TransientError(f"cannot reach {name}: {reason}") from None
            raise StoreError(f"cannot reach {name}: {reason}") from None

    def _answer(self, response: HTTPResponse) -> Answer:
        self._is_virtuoso = response.headers.get("Server", "").startswith("Virtuoso")
        if response.headers.get("X-SQL-State") == "S1TAT":
            raise QueryLimitError(f"{self.name} ran out of time, and gave only a part of the result")
        body = response.read(self._max_bytes) if self._max_bytes else b""
        if self._max_bytes and len(body) == self._max_bytes:
            raise QueryLimitError(f"the result is larger than the limit of {self._max_bytes / 1e6:g} MB: add a LIMIT")
        return Answer(response.headers.get_content_type(), body + response.read())

    def _refusal(self, name: str, error: HTTPError, authorization: str | None) -> Exception:
        if error.code == 401:
            advice = "check" if self._credentials else "set"
            return StoreError(f"{name} wants an account: {advice} KG_ENDPOINT_USER and KG_ENDPOINT_PASSWORD")
        if 300 <= error.code < 400:
            return StoreError(f"{name} redirects to {error.headers.get('Location', '').partition('?')[0]}: give that")
        try:
            reply = error.read(10_000).decode(errors="replace").partition("SPARQL query:")[0]
        except (OSError, HTTPException):
            reply = ""
        reply = " ".join(self._credentials.hidden_in(reply, authorization).split())[:1000]
        if error.code in (400, 413, 422):
            return QueryError(f"the server refused the query: {reply}")
        message = f"{name} answered with an error: {error.code} {reply}"
        if not self._credentials and (error.code == 403 or _NO_PERMISSION in reply):
            return StoreError(f"{message}. If it wants an account, set KG_ENDPOINT_USER and KG_ENDPOINT_PASSWORD")
        if error.code in _TRANSIENT_STATUSES or _DEADLOCK in reply:
            return TransientError(message, error.headers)
        return StoreError(message)
