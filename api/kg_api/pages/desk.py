"""The pages for work: reading a pasted article, downloading, and reviewing corrections."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from kg.errors import BusyError, InputError
from kg.records import Article
from kg.store.index import Filters
from kg.store.index.catalogue import Catalogue, Ref
from kg.store.views import lookup
from kg.store.views.articles import LinkedArticle
from kg.store.workspace import Workspace
from kg_api.dependencies import OpenStore, OpenWorkspace, ServerSettings
from kg_api.pages import article, rendering
from kg_api.pages.lists import Listing, PageNumber, bylines
from kg_api.problems import status_of
from kg_api.work import run_extraction

router = APIRouter()

Prefilled = Annotated[str, Query(max_length=200)]
_CORRECTIONS_ON_A_PAGE, _SUGGESTED = 30, 500


@router.get("/read")
def paste_box(request: Request) -> Response:
    return rendering.page(request, "paste", {"text": "", "date": "", "fault": None})


@router.post("/read")
async def read(request: Request) -> Response:
    """Nothing is stored. After a fault the form comes back with the text in it."""
    form = dict(parse_qsl((await request.body()).decode("utf-8", "replace")))
    text, date = form.get("text", ""), form.get("date", "")
    try:
        if not text.strip():
            raise InputError("there is no text to read")
        found = LinkedArticle(*await run_extraction(request, Article(text=text, date=date or None)))
    except (InputError, BusyError) as error:
        return rendering.page(request, "paste", {"text": text, "date": date, "fault": str(error)}, status_of(error))

    def show() -> Response:
        context = article.annotated(found, "", full_text=True) | {"stored": False}
        return rendering.page(request, "article", context)

    return await run_in_threadpool(show)


@router.get("/exports")
def exports(
    request: Request,
    workspace: OpenWorkspace,
    settings: ServerSettings,
    party: Prefilled = "",
    exchange: Prefilled = "",
) -> Response:
    with workspace.lock:
        choices = {name: _choices(workspace, name) for name in ("parties", "exchanges")}
    context = {"party": party, "exchange": exchange, "full_text": settings.full_text}
    return rendering.page(request, "exports", context | choices)


def _choices(workspace: Workspace, collection: str) -> list[Ref]:
    by_name = collection == "parties"
    ids, _ = workspace.projection.index.page(collection, Filters(), by_name=by_name, limit=_SUGGESTED, offset=0)
    refs = Catalogue(workspace.archive).refs(ids)
    return [refs[each] for each in ids]


@router.get("/corrections")
def corrections(request: Request, store: OpenStore, workspace: OpenWorkspace, page: PageNumber = 1) -> Response:
    newest_first = [each for each in reversed(store.corrections()) if each["action"] != "undo"]
    shown = newest_first[(page - 1) * _CORRECTIONS_ON_A_PAGE : page * _CORRECTIONS_ON_A_PAGE]
    claims = [each.get("claim") or each.get("release") for each in shown]
    with workspace.lock:
        articles = {claim: workspace.projection.mentions.article_of(claim) for claim in claims if claim}
        sentences = {claim: lookup.claim(workspace, claim).evidence.text for claim in articles if articles[claim]}
        sources = bylines(workspace, [each for each in articles.values() if each])
        things = Catalogue(workspace.archive).refs(each.get("into") or each.get("exchange") or "" for each in shown)
    found = Listing("corrections", shown, len(newest_first), page, _CORRECTIONS_ON_A_PAGE)
    context = {"found": found, "articles": articles, "sentences": sentences, "sources": sources, "things": things}
    return rendering.page(request, "corrections", context)
