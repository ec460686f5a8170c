"""Queries to any SPARQL server."""

from rdflib.query import Result

from kg.errors import QueryError, StoreError
from kg.rdf import PREFIXES
from kg.store.remote.connection import Connection
from kg.store.remote.results import Results, declared, form_of

_UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "COPY", "MOVE", "ADD", "WITH")


def query_endpoint(url: str, query: str) -> Result:
    """Runs a SPARQL query on the server at `url`. Parley's usual prefixes need no declaration."""
    connection = Connection(url)
    if form_of(query) in _UPDATES:
        raise QueryError("updates are not allowed: this command only reads")
    answer = Results(connection).answer(declared(query, PREFIXES), {})
    try:
        return answer.parsed()
    except Exception as error:  # rdflib's parsers share no base class for their errors.
        raise StoreError(f"{connection.name} answered with {answer.media_type}, not a SPARQL result") from error
