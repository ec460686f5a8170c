"""A list route and an item route for each collection."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from kg.library.workspace import Workspace
from kg.rdf.terms import concept
from kg.records import Status, slug
from kg.store.index import Filters
from kg_api.dependencies import OpenWorkspace
from kg_api.rest.models import COLLECTIONS, Collection, Item, Page
from kg_api.rest.reader import Reader

router = APIRouter(prefix="/api/v1")

_PASSAGES_IN_A_LIST, _PASSAGES_OF_AN_ITEM = 3, 100
_BY_NAME = ("parties", "bodies", "people", "negotiators", "spokespeople")


class Selection(BaseModel):
    # A misspelled filter must not pass for "everything".
    model_config = ConfigDict(extra="forbid")

    party: str | None = Field(None, max_length=200, description="Involving this party, its bodies or people: an id.")
    person: str | None = Field(None, max_length=200, description="Involving this person: an id.")
    article: str | None = Field(None, max_length=1000, description="From, or mentioned in, this article: an id.")
    status: Status | None = None
    since: date | None = Field(None, description="Not over before this day. Without a date, the report's day counts.")
    until: date | None = Field(None, description="Not begun after this day.")
    q: str | None = Field(None, max_length=200, description="Words that must all occur in its names, text or sentence.")
    limit: int = Field(50, ge=1, le=500)
    offset: int = Field(0, ge=0, le=1_000_000_000)


def _add_routes(name: str, collection: Collection) -> None:
    def list_items(request: Request, workspace: OpenWorkspace, selection: Annotated[Selection, Query()]) -> Any:
        limit, offset = selection.limit, selection.offset
        filters = _filters(selection, workspace)
        ids, total = workspace.projection.index.page(
            name, filters, by_name=name in _BY_NAME, limit=limit, offset=offset
        )
        following = str(request.url.include_query_params(offset=offset + limit)) if offset + limit < total else None
        items = _reader(request, workspace).items(name, ids, _PASSAGES_IN_A_LIST)
        return {"items": items, "total": total, "next": following}

    def get_item(request: Request, workspace: OpenWorkspace, id: str) -> Item:
        for kind in collection.kinds:
            node_id = _present(f"{kind}/{id}", workspace)
            if workspace.projection.index.holds(name, node_id):
                return _reader(request, workspace).items(name, [node_id], _PASSAGES_OF_AN_ITEM)[0]
        raise HTTPException(404, f"{name} has no item with the id {id!r}")

    model = collection.model
    shared: dict[str, Any] = {"tags": [name.capitalize()], "description": model.__doc__}
    page: Any = Page.__class_getitem__(model)
    router.get(f"/{name}", response_model=page, name=f"list_{name}", **shared)(list_items)
    # An article's id may hold slashes.
    router.get(f"/{name}/{{id:path}}", response_model=model, name=f"get_{name}_item", **shared)(get_item)


def _filters(selection: Selection, workspace: Workspace) -> Filters:
    def actor(kind: str, given: str | None) -> str | None:
        if not given:
            return None
        # A name serves where it spells the id: "United States".
        return _present(f"{kind}/{given if given == given.lower() and ' ' not in given else slug(given)}", workspace)

    return Filters(
        party=actor("party", selection.party),
        person=actor("person", selection.person),
        article=selection.article,
        status=concept(selection.status),
        since=selection.since,
        until=selection.until,
        text=selection.q,
    )


def _present(node_id: str, workspace: Workspace) -> str:
    return workspace.projection.mentions.resolve(node_id) or node_id


def _reader(request: Request, workspace: Workspace) -> Reader:
    return Reader(workspace, f"{request.base_url}api/v1")


for _name, _collection in COLLECTIONS.items():
    _add_routes(_name, _collection)
