"""Finds keywords in a query by asking the engine's own parser.

A regular expression would miss `SERVICESILENT<...>` and flag "Secret Service". So a copy of the
query has the word misspelled wherever it occurs: that changes nothing in a literal, IRI, name or
comment, and breaks it as a keyword.
"""

import re
from collections.abc import Iterable

from kg.errors import QueryError
from kg.store.queries.mistakes.probing import Parser
from kg.store.queries.mistakes.repairs import UPDATES
from kg.store.queries.mistakes.syntax import explain

_UPDATE = re.compile(rf"^[ \t]*(?:{'|'.join(UPDATES)})\b", re.I | re.M)


def refuse_service(query: str, syntax_error: Parser) -> None:
    """Oxigraph has no switch for SERVICE, which would let a caller make this machine open any address."""
    if not re.search("service", query, re.I):
        return
    if error := syntax_error(_misspell("service", query)):
        as_graph = _misspell("service", re.sub(r"service(\s*silent)?", "GRAPH", query, flags=re.I))
        if syntax_error(as_graph):
            raise error
        raise QueryError("SERVICE is not allowed: a query reads this graph only")


def names_its_dataset(query: str, syntax_error: Parser) -> bool:
    """Whether the query has a FROM clause. It must have passed `refuse_service`."""
    return bool(re.search("from", query, re.I) and syntax_error(_misspell("from", query)))


def bad_query(query: str, error: SyntaxError, prefixes: Iterable[str], syntax_error: Parser) -> QueryError:
    message, newline, excerpt = explain(query, error, prefixes, syntax_error).partition("\n")
    hint = " (updates are not allowed: the graph is read-only)" if _UPDATE.search(query) else ""
    return QueryError(f"bad query: {message}{hint}{newline}{excerpt}")


def _misspell(keyword: str, query: str) -> str:
    # The third letter of both keywords is a Q in the copy; its case and the positions in messages
    # are kept.
    return re.sub(keyword, lambda m: m[0][:2] + ("Q" if m[0][2].isupper() else "q") + m[0][3:], query, flags=re.I)
