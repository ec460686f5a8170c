"""Queries to a SPARQL server."""

import re
from http.client import HTTPException
from urllib.error import HTTPError

from rdflib.query import Result
from SPARQLWrapper import POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed, SPARQLWrapperException

from kg.errors import QueryError, StoreError
from kg.rdf import PREFIXES
from kg.store.answers import JSON_RESULTS, TURTLE, Answer

TIMEOUT_SECONDS = 60


def query_endpoint(url: str, query: str) -> Result:
    """Runs a SPARQL query on the server at `url`. Parley's usual prefixes need no declaration."""
    if not re.match("https?://[^/]", url, re.I):
        raise StoreError(f"the endpoint must be an http or https address, not {url!r}")
    client = SPARQLWrapper(url)  # One for each query: instances are mutable.
    client.setMethod(POST)
    client.setTimeout(TIMEOUT_SECONDS)
    client.setOnlyConneg(True)
    client.addCustomHttpHeader("Accept", f"{JSON_RESULTS}, {TURTLE}")
    client.setQuery(_declarations(query) + query)
    if client.isSparqlUpdateRequest():
        raise QueryError("updates are not allowed: this command only reads")
    try:
        with client.query().response as response:
            answer = Answer(response.headers.get_content_type(), response.read())
    except QueryBadFormed as error:
        raise QueryError(f"the server refused the query: {_reply(error)}") from None
    except (SPARQLWrapperException, HTTPError) as error:
        raise StoreError(f"{url} answered with an error: {_reply(error)}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise StoreError(f"cannot reach {url}: {getattr(error, 'reason', error)}") from None
    try:
        return answer.parsed()
    except Exception as error:  # rdflib's parsers share no base class for their errors.
        raise StoreError(f"{url} answered with {answer.media_type}, not a SPARQL result") from error


def _declarations(query: str) -> str:
    """On one line, so that line numbers in the server's messages still fit the user's query."""
    return "".join(
        f"PREFIX {prefix}: <{iri}> "
        for prefix, iri in PREFIXES.items()
        if f"{prefix}:" in query and not re.search(rf"PREFIX\s+{prefix}:", query, re.I)
    )


def _reply(error: Exception) -> str:
    return " ".join(str(error).split())[:1000]
