"""Failures that a user can act on. Their messages are shown as they are, without a traceback."""


class ParleyError(Exception):
    """Anything that Parley refuses or cannot do, with the cause in its message."""


class InputError(ParleyError):
    """An article, or the file that holds it, cannot be read."""


class ModelError(ParleyError):
    """No usable spaCy pipeline or language model is at hand."""


class StoreError(ParleyError):
    """The store, or the server that holds the graph, cannot be used."""


class QueryError(ParleyError):
    """A SPARQL query is malformed or not allowed."""


class QueryLimitError(QueryError):
    """A query needs more memory, or gives a larger result, than the server allows."""


class QueryTimeoutError(QueryError):
    """A query was stopped at its deadline."""


class BusyError(ParleyError):
    """The server has too much to do. The same request may succeed later."""


class NotFoundError(ParleyError):
    """The store has no article, exchange or other thing with this id."""


class CorrectionError(ParleyError):
    """A correction is malformed, or does not fit what it corrects."""


def named(name: str) -> type[ParleyError]:
    """The class of an error that another of Parley's processes reports."""
    kind: type[ParleyError] = globals().get(name, StoreError)
    return kind
