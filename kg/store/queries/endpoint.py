"""Queries to any SPARQL server."""

import pyoxigraph as ox
from rdflib.query import Result

from kg.errors import QueryError, StoreError
from kg.rdf import PREFIXES, Names
from kg.store.queries.engine import Engine
from kg.store.queries.mistakes.repairs import UPDATES
from kg.store.queries.workers.trial import SURELY_SHALLOW_CHARACTERS
from kg.store.remote.connection import Connection
from kg.store.remote.results import Results, declared, form_of


def query_endpoint(url: str, query: str) -> Result:
    """Runs a SPARQL query on the server at `url`. Parley's usual prefixes need no declaration."""
    connection = Connection(url)
    if form_of(query) in UPDATES:
        raise QueryError("updates are not allowed: this command only reads")
    try:
        answer = Results(connection).answer(declared(query, PREFIXES), {})
    except QueryError as refusal:
        raise _explained(query, refusal) from None
    try:
        return answer.parsed()
    except Exception as error:  # rdflib's parsers share no base class for their errors.
        raise StoreError(f"{connection.name} answered with {answer.media_type}, not a SPARQL result") from error


def _explained(query: str, refusal: QueryError) -> QueryError:
    """The server counts the prefixes that were added. Its words are kept, since it may know more than SPARQL 1.1."""
    if len(query) > SURELY_SHALLOW_CHARACTERS:
        return refusal
    names = Names()
    mistake = Engine(ox.Store(), names.base, names.prefixes).syntax_mistake(query)
    return type(refusal)(f"{mistake}\nWith the usual prefixes put in front, {refusal}") if mistake else refusal
