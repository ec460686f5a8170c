"""The home page, search, and the lists."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse

from kg.interface.web import Summary
from kg_api import service
from kg_api.dependencies import ServerBackend
from kg_api.pages import rendering
from kg_api.pages.lists import TITLES, PageNumber, best_matches, listing

router = APIRouter()

Words = Annotated[str, Query(max_length=200)]
_SEARCHED = {"parties": 4, "people": 6, "bodies": 4, "exchanges": 6, "talks": 3, "agreements": 3}
_SEARCHED |= {"statements": 6, "articles": 5}
_ON_THE_HOME_PAGE = 6


@router.get("/")
def home(request: Request, backend: ServerBackend) -> Response:
    if not rendering.wants_page(request, "application/json"):
        return JSONResponse(service.addresses(request), headers={"Vary": "Accept"})
    with backend.read() as view:
        exchanges = listing(view, "exchanges", 5 * _ON_THE_HOME_PAGE)
        lists = {name: listing(view, name, 4) for name in ("articles", "talks", "agreements")}
    # Those with progress to show come before those that are only talked of.
    recent = sorted(exchanges.items, key=_has_figures, reverse=True)[:_ON_THE_HOME_PAGE]
    return rendering.page(request, "home", {"exchanges": exchanges, "recent": recent, **lists})


def _has_figures(exchange: Summary) -> bool:
    return any(each.released or each.agreed for each in exchange.headlines)


@router.get("/search")
def search(request: Request, backend: ServerBackend, q: Words = "") -> Response:
    with backend.read() as view:
        found = {name: best_matches(view, name, q, size) for name, size in _SEARCHED.items() if q.strip()}
        groups = {name: group for name, group in found.items() if group.total}
        # An exchange is often remembered by a captive, whom its label does not name.
        named, _ = groups["people"].fit if "people" in groups else (False, 0)
        person = groups["people"].items[0] if named and "exchanges" not in groups else None
        nearby = listing(view, "exchanges", 12, about=person.id) if person else None
    if nearby:
        nearby = replace(nearby, items=sorted(nearby.items, key=lambda exchange: -exchange.articles)[:3])
    best_first = sorted(groups.values(), key=lambda group: group.fit, reverse=True)
    context = {"q": q.strip(), "groups": best_first, "person": person, "nearby": nearby}
    return rendering.page(request, "search", context)


@router.get("/browse/{collection}")
def browse(
    request: Request, backend: ServerBackend, collection: str, q: Words = "", about: str = "", page: PageNumber = 1
) -> Response:
    if collection not in TITLES:
        raise HTTPException(404, f"there is no list of {collection!r}")
    with backend.read() as view:
        present = view.resolve(about) if about else None
        if about and not present:
            raise HTTPException(404, f"nothing in the store has the id {about!r}")
        subject = view.summaries([present])[0] if present else None
        words = "" if subject else q.strip()
        found = listing(view, collection, 36, page, about=present, words=words)
    return rendering.page(request, "browse", {"found": found, "q": words, "subject": subject})
