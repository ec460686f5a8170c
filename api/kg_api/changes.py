"""The log of changes, for services that keep up with the store."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from kg_api.articles import address_of
from kg_api.dependencies import NO_REPEATS, ServerBackend

router = APIRouter(prefix="/api/v1", tags=["Changes"], dependencies=NO_REPEATS)


class Since(BaseModel):
    model_config = ConfigDict(extra="forbid")

    since: int = Field(0, ge=0, le=2**53, description="The `cursor` of the last page that you have handled.")
    limit: int = Field(100, ge=1, le=500)


class Change(BaseModel):
    """What happened to an article. A correction that bears on it counts as an update."""

    number: int
    action: Literal["added", "updated", "removed"]
    id: str
    iri: str
    url: str


class Changes(BaseModel):
    items: list[Change]
    total: int = Field(description="The number of changes after `since`.")
    next: str | None
    cursor: int = Field(description="The next `since`.")
    history: str = Field(description="It changes when the store is restored or replaced: then start again from 0.")


@router.get("/changes")
def list_changes(request: Request, backend: ServerBackend, query: Annotated[Since, Query()]) -> Changes:
    """Additions, updates and removals, oldest first. Each is already visible to every other read."""
    log = backend.changes(query.since, query.limit)
    items = [
        Change(number=number, action=action, **address_of(request, article_id))
        for number, article_id, action in log.entries
    ]
    cursor = items[-1].number if items else log.latest
    following = None
    if log.total > len(items):
        following = str(request.url.include_query_params(since=cursor))
    return Changes(items=items, total=log.total, next=following, cursor=cursor, history=log.name)
