"""The page of an article: its text, with each claim marked and explained beside it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from fastapi import Request, Response

from kg.interface.web import THING_KINDS, Backend, LinkedArticle, View
from kg.records import ABOUT
from kg.records.corrections import Correction, Merge
from kg_api.pages import amending, data
from kg_api.pages.annotation import not_understood, paragraphs
from kg_api.pages.rendering import page
from kg_api.pages.wording import kind_of


def stored(request: Request, backend: Backend, article_id: str, claim_id: str, full_text: bool) -> Response:
    with backend.read() as view:
        found = view.article(article_id)
        if found is None:
            raise data.missing(f"article/{article_id}")
        corrections = list(_corrections(view, found))
    names = {ref for ref in found.things.values() if ref.kind in ("party", "body", "person", "delegation")}
    context = annotated(found, claim_id, full_text, corrections) | {
        "stored": True,
        "names": sorted(names, key=lambda ref: (THING_KINDS.index(ref.kind), ref.label)),
        "fields": amending.fields,
    }
    return page(request, "article", context)


def annotated(
    found: LinkedArticle, claim_id: str, full_text: bool, corrections: Sequence[Correction] = ()
) -> dict[str, Any]:
    focus = next((claim.evidence for claim in (*found.claims, *found.rejected) if claim.id == claim_id), None)
    return {
        "linked": found,
        "about": found.things.get(ABOUT),
        "focus": claim_id,
        "paragraphs": list(paragraphs(found, focus, {claim_id, *map(_claim_of, corrections)}, full_text)),
        "corrections": corrections,
        "tally": Counter(map(kind_of, found.claims)),
        "unread": len(not_understood(found)),
        "full_text": full_text,
    }


def _corrections(view: View, found: LinkedArticle) -> Iterator[Correction]:
    """Those in force that bear on the article's claims or names."""
    claims = {claim.id for claim in (*found.claims, *found.rejected)}
    things = {ref.id for ref in found.things.values()}
    for correction in view.corrections_in_force():
        merged = isinstance(correction, Merge) and view.resolve(correction.into) in things
        if merged or _claim_of(correction) in claims:
            yield correction


def _claim_of(correction: Correction) -> str:
    return getattr(correction, "claim", None) or getattr(correction, "release", "")
