"""Parley turns English news about conflicts into a knowledge graph.

The names below are the public API. The subpackages are private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kg.errors import CorrectionError, InputError, ModelError, NotFoundError, ParleyError, QueryError, StoreError

# Imported at first use, so that a query worker, which needs none of them, starts in a few hundredths of a second.
_HOMES = {
    "Article": "kg.records",
    "BuildReport": "kg.build.pipeline",
    "Input": "kg.read",
    "Store": "kg.interface.store",
    "extract_claims": "kg.interface.extraction",
    "query_endpoint": "kg.store.queries.endpoint",
}

if TYPE_CHECKING:
    from kg.build.pipeline import BuildReport
    from kg.interface.extraction import extract_claims
    from kg.interface.store import Store
    from kg.read import Input
    from kg.records import Article
    from kg.store.queries.endpoint import query_endpoint
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'kg' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__():
        return [*globals(), *_HOMES]


__all__ = [
    "Article",
    "BuildReport",
    "CorrectionError",
    "Input",
    "InputError",
    "ModelError",
    "NotFoundError",
    "ParleyError",
    "QueryError",
    "Store",
    "StoreError",
    "extract_claims",
    "query_endpoint",
]
