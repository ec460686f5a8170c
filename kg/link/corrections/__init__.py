"""Applies an analyst's corrections: to an article's claims before linking, and to the groups after it."""

from kg.link.corrections.active import ActiveCorrections, anchors_of, ends_of, merges_parties, misfit
from kg.link.corrections.claims import amended, corrected
from kg.link.corrections.entered import entered_article
from kg.link.corrections.groups import regroup

__all__ = [
    "ActiveCorrections",
    "amended",
    "anchors_of",
    "corrected",
    "ends_of",
    "entered_article",
    "merges_parties",
    "misfit",
    "regroup",
]
