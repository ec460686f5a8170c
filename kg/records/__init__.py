"""The frozen records through which the stages meet.

The archive stores `Claims` as JSON, so a field may be added with a default but never renamed or retyped.
"""

from kg.records.actors import Actor, ActorKind
from kg.records.article import Article
from kg.records.claims import (
    CLAIM_TYPES,
    NODE_TYPES,
    Captivity,
    Claim,
    Claims,
    Event,
    Objection,
    Release,
    Role,
    Statement,
)
from kg.records.dates import When
from kg.records.fields import Field, fields_of
from kg.records.keys import digest, slug
from kg.records.things import ABOUT, Links, Mention, Placement, Setting, Step, Tenure, Thing, Tie, anchor
from kg.records.values import ClaimId, EventKind, Evidence, Function, Quantity, ReleaseKind, Stage, Status

__all__ = [
    "ABOUT",
    "CLAIM_TYPES",
    "NODE_TYPES",
    "Actor",
    "ActorKind",
    "Article",
    "Captivity",
    "Claim",
    "ClaimId",
    "Claims",
    "Event",
    "EventKind",
    "Evidence",
    "Field",
    "Function",
    "Links",
    "Mention",
    "Objection",
    "Placement",
    "Quantity",
    "Release",
    "ReleaseKind",
    "Role",
    "Setting",
    "Stage",
    "Statement",
    "Status",
    "Step",
    "Tenure",
    "Thing",
    "Tie",
    "When",
    "anchor",
    "digest",
    "fields_of",
    "slug",
]
