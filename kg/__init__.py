"""Parley turns English news about conflicts into a knowledge graph.

The names below are the public API. The subpackages are private and may change.
"""

from kg.errors import InputError, ModelError, ParleyError, QueryError, StoreError
from kg.library.building import BuildReport
from kg.library.extraction import extract_claims
from kg.library.store import Store
from kg.records import Article
from kg.store.endpoint import query_endpoint

__all__ = [
    "Article",
    "BuildReport",
    "InputError",
    "ModelError",
    "ParleyError",
    "QueryError",
    "Store",
    "StoreError",
    "extract_claims",
    "query_endpoint",
]
