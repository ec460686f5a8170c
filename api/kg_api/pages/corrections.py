"""The page that lists the corrections, newest first."""

from fastapi import APIRouter, Request, Response

from kg_api.dependencies import ServerBackend
from kg_api.pages import rendering
from kg_api.pages.lists import Listing, PageNumber

router = APIRouter()

_ON_A_PAGE = 30
_NAMING_A_THING = ("thing", "into", "exchange", "person", "party")


@router.get("/corrections")
def corrections(request: Request, backend: ServerBackend, page: PageNumber = 1) -> Response:
    newest_first = [each for each in reversed(backend.corrections()) if each["action"] != "undo"]
    shown = newest_first[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE]
    claim_ids = [each.get("claim") or each.get("release") or each.get("handover") for each in shown]
    thing_ids = [each[name] for each in shown for name in _NAMING_A_THING if each.get(name)]
    with backend.read() as view:
        articles = {claim: view.article_of(claim) for claim in claim_ids if claim}
        still_made = {claim: article for claim, article in articles.items() if article}
        context = {
            "found": Listing("corrections", shown, len(newest_first), page, _ON_A_PAGE),
            "articles": articles,
            "sentences": {claim: view.claim(claim).evidence.text for claim in still_made},
            "sources": view.bylines(list(still_made.values())),
            "things": view.refs(thing_ids),
        }
    return rendering.page(request, "corrections", context)
