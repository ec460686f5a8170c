"""The address of everything in the graph: a page for a browser, and data for whoever asks for that."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from kg.interface.web import THING_KINDS, Backend, View, exchange_of
from kg.records import EventKind
from kg.records.ledger import Use
from kg_api.dependencies import ServerBackend, ServerSettings
from kg_api.negotiation import best
from kg_api.pages import actor, article, data, event, exchange
from kg_api.pages.lists import PageNumber
from kg_api.pages.rendering import HTML, Site

router = APIRouter()


@router.get("/id/{kind}/{name:path}")
def thing(
    request: Request,
    backend: ServerBackend,
    settings: ServerSettings,
    kind: str,
    name: str,
    format: Literal["json", "turtle", "jsonld"] | None = None,
    as_of: str = "",
    claim: str = "",
    use: Use | None = None,
    page: PageNumber = 1,
    roles: PageNumber = 1,
) -> Response:
    node_id, day = f"{kind}/{name}", _day(as_of)
    if kind not in backend.names.prefixes:
        raise data.missing(node_id)
    offered = (HTML, *data.MEDIA_TYPES.values())
    wanted = data.MEDIA_TYPES[format] if format else best(request.headers.get("accept"), offered)
    if wanted is None:
        raise HTTPException(406, f"this address gives {', '.join(offered)}")
    with backend.read() as view:
        present = _present(view, node_id)
    if present != node_id:
        # Not a permanent one, since a merge can be undone.
        return RedirectResponse(Site(request).thing(present) + Site(request).here().rstrip("?"), 307)
    if wanted != HTML and day:
        # Today's figure must not pass for that day's.
        raise HTTPException(400, "the graph has no past: as_of is for the page, and for /api/v1/exchanges/{id}/ledger")
    if wanted != HTML:
        return data.respond(request, backend, node_id, wanted, settings.full_text)
    if kind == "article":
        return article.stored(request, backend, name, claim, settings.full_text)
    if kind == "figure":
        return exchange.explain(request, backend, node_id, day, use, page if use else 1)
    if kind == EventKind.EXCHANGE:
        return exchange.show(request, backend, node_id, day)
    if kind in tuple(EventKind):
        return event.show(request, backend, node_id, page)
    if kind in THING_KINDS:
        return actor.show(request, backend, node_id, roles)
    return RedirectResponse(_page_that_shows(Site(request), backend, node_id), 303, {"Vary": "Accept"})


def _day(given: str) -> str | None:
    try:
        return date.fromisoformat(given).isoformat() if given else None
    except ValueError:
        raise HTTPException(400, f"the as-of date must be a day, written YYYY-MM-DD, not {given[:40]!r}") from None


def _present(view: View, node_id: str) -> str:
    kind = node_id.partition("/")[0]
    if kind not in (*THING_KINDS, "figure"):
        return node_id
    thing_id = exchange_of(node_id) if kind == "figure" else node_id
    present = view.resolve(thing_id)
    if present is None:
        raise data.missing(node_id)
    # A figure's id holds the name of its exchange, so only that name is replaced.
    old_name, new_name = thing_id.partition("/")[2], present.partition("/")[2]
    return node_id.replace(f"/{old_name}", f"/{new_name}", 1)


def _page_that_shows(site: Site, backend: Backend, node_id: str) -> str:
    """A claim, a passage and the like have no page of their own."""
    name = node_id.partition("/")[2]
    with backend.read() as view:
        article_id = view.article_of(name)
        parent = view.parent(node_id)
    if article_id:
        return site.sentence(article_id, name)
    if parent is None:
        raise data.missing(node_id)
    return site.thing(parent)
