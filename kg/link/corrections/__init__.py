"""Applies an analyst's corrections: to an article's claims before linking, and to the groups after it."""

from kg.link.corrections.claims import amended, corrected, entered_article
from kg.link.corrections.groups import regroup
from kg.link.corrections.rulings import Rulings, anchors_of, ends_of, merges_parties, misfit

__all__ = [
    "Rulings",
    "amended",
    "anchors_of",
    "corrected",
    "ends_of",
    "entered_article",
    "merges_parties",
    "misfit",
    "regroup",
]
