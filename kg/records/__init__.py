"""The frozen records through which the stages meet.

The archive stores `Claims` as JSON, so a field may be added with a default but never renamed or retyped.
"""

from kg.records.actors import Actor, ActorKind
from kg.records.article import Article
from kg.records.claims import (
    Captivity,
    Claim,
    Claims,
    Event,
    EventKind,
    Evidence,
    Function,
    Objection,
    Quantity,
    Release,
    ReleaseKind,
    Role,
    Statement,
    Status,
)
from kg.records.dates import When
from kg.records.keys import digest, slug
from kg.records.things import ABOUT, Links, Mention, Placement, Setting, Tenure, Thing, Tie, anchor

__all__ = [
    "ABOUT",
    "Actor",
    "ActorKind",
    "Article",
    "Captivity",
    "Claim",
    "Claims",
    "Event",
    "EventKind",
    "Evidence",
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
    "Statement",
    "Status",
    "Tenure",
    "Thing",
    "Tie",
    "When",
    "anchor",
    "digest",
    "slug",
]
