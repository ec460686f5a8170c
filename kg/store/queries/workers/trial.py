"""Keeps a user's own query, which runs in their process, from ending that process."""

from contextlib import closing

import psutil

from kg.errors import QueryError, QueryLimitError
from kg.rdf import Names
from kg.store.queries.answers import Question
from kg.store.queries.workers.worker import Limits, Worker

# Oxigraph recurses once for each operator, group or step of a path, and it takes thousands to fill
# the stack.
SURELY_SHALLOW_CHARACTERS = 2_000
_SECONDS = 86_400


def try_in_a_worker(query: str, names: Names) -> None:
    """Tries a long query on an empty graph in a worker, and refuses it if that ends the worker."""
    if len(query) <= SURELY_SHALLOW_CHARACTERS:
        return
    with closing(Worker(names, Limits(_SECONDS, psutil.virtual_memory().total, result_bytes=0))) as worker:
        try:
            worker.answer(None, Question(query))
        except QueryLimitError:
            raise
        except QueryError:
            pass  # The real run reports it, unless that is on a server which can do more.
