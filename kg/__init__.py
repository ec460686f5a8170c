"""Parley turns English news about conflicts into a knowledge graph.

The names below are the public API. The subpackages are private and may change.
"""

from kg.errors import CorrectionError, InputError, ModelError, NotFoundError, ParleyError, QueryError, StoreError
from kg.library.building import BuildReport
from kg.library.extraction import extract_claims
from kg.library.store import Store
from kg.read import Input
from kg.records import Article
from kg.store.endpoint import query_endpoint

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
