"""Adding, replacing and removing articles, and trying one out."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from kg import Article
from kg.interface.web import Backend, Outcome
from kg_api.dependencies import NEEDS_TOKEN, ServerBackend, backend_of
from kg_api.queues import run_extraction, run_write

router = APIRouter(prefix="/api/v1", tags=["Articles"])

MAX_BATCH = 1000
_EXAMPLE: dict[str, Any] = {"id": "a1", "date": "2024-03-14", "text": "Colombia freed 30 ELN prisoners on Tuesday."}


class NewArticle(BaseModel):
    """Other fields are ignored, as they are in a file."""

    model_config = ConfigDict(coerce_numbers_to_str=True, json_schema_extra={"examples": [_EXAMPLE]})

    text: str
    id: str | None = Field(None, description="Without one, it gets one from its address, else from its text.")
    title: str | None = None
    date: str | None = Field(None, description="The day of publication, as YYYY-MM-DD; or just YYYY-MM or YYYY.")
    publisher: str | None = None
    url: str | None = Field(None, description="Where it was published. The server never fetches it.")


OneOrMany = Annotated[
    Annotated[NewArticle, Tag("article")] | Annotated[list[NewArticle], Field(max_length=MAX_BATCH), Tag("articles")],
    Discriminator(lambda body: "articles" if isinstance(body, list) else "article"),
]


class Stored(BaseModel):
    id: str
    iri: str
    url: str
    outcome: Outcome


class StoredBatch(BaseModel):
    items: list[Stored] = Field(description="In the order of the request.")
    added: int
    updated: int
    unchanged: int


class Extraction(BaseModel):
    """What `kg extract` prints: the `id`, the `parties`, and a list for each kind of claim."""

    model_config = ConfigDict(extra="allow")

    id: str
    parties: list[str]


def _created(model: Any) -> dict[int | str, dict[str, Any]]:
    return {201: {"model": model, "description": "An article was added."}}


@router.post("/articles", dependencies=NEEDS_TOKEN, responses=_created(Stored | StoredBatch))
async def add_articles(
    request: Request, response: Response, backend: ServerBackend, body: Annotated[OneOrMany, Body()]
) -> Stored | StoredBatch:
    """Add or update one article, or a list of them. If one cannot be read, none is stored."""
    records = [each.model_dump() for each in (body if isinstance(body, list) else [body])]
    items = await run_write(request, lambda: _add(request, backend, backend.parse_articles(records)))
    if not isinstance(body, list):
        return _one(response, items[0])
    outcomes = [item.outcome for item in items]
    response.status_code = 201 if "added" in outcomes else 200
    added, updated = outcomes.count("added"), outcomes.count("updated")
    return StoredBatch(items=items, added=added, updated=updated, unchanged=len(items) - added - updated)


@router.put("/articles/{id:path}", dependencies=NEEDS_TOKEN, responses=_created(Stored))
async def put_article(
    request: Request, response: Response, backend: ServerBackend, id: str, body: NewArticle
) -> Stored:
    """Add the article under this id, or replace the one that has it."""
    if body.id and body.id != id:
        raise HTTPException(400, f"the body has the id {body.id!r}, and the address {id!r}")

    def put() -> Stored:
        (article,) = backend.parse_articles([body.model_dump() | {"id": id}])
        if article.id != id:
            raise HTTPException(400, f"{id!r} cannot be an id: it would be stored as {article.id!r}")
        return _add(request, backend, [article])[0]

    return _one(response, await run_write(request, put))


@router.delete("/articles/{id:path}", dependencies=NEEDS_TOKEN, status_code=204)
async def remove_article(request: Request, backend: ServerBackend, id: str) -> None:
    """Remove the article, and all that rested on it alone."""
    await run_write(request, lambda: backend.remove(id))


@router.post("/extract", response_model=Extraction)
async def extract(request: Request, backend: ServerBackend, body: NewArticle) -> Any:
    """What an article says. This stores nothing, and needs no write token."""
    article = Article(**body.model_dump() | {"id": body.id or ""})
    return await run_extraction(request, backend.extract_json, article)


def _add(request: Request, backend: Backend, articles: list[Article]) -> list[Stored]:
    outcomes = backend.add(articles)
    return [
        Stored(**address_of(request, article.id), outcome=outcome)
        for article, outcome in zip(articles, outcomes, strict=True)
    ]


def address_of(request: Request, article_id: str) -> dict[str, str]:
    iri = backend_of(request).names.iri(f"article/{article_id}")
    return {"id": article_id, "iri": str(iri), "url": f"{request.base_url}api/v1/articles/{iri.rpartition('/')[2]}"}


def _one(response: Response, stored: Stored) -> Stored:
    if stored.outcome == "added":
        response.status_code, response.headers["Location"] = 201, stored.url
    return stored
