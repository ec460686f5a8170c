"""A list route and an item route for each collection."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from kg.errors import NotFoundError
from kg.interface.web import THING_KINDS, Filters, View
from kg.rdf.terms import concept
from kg.records import Status
from kg.records.ledger import Ledger
from kg_api.dependencies import NO_REPEATS, ServerBackend
from kg_api.rest.items import ItemBuilder
from kg_api.rest.models import COLLECTIONS, Collection, Page

router = APIRouter(prefix="/api/v1", dependencies=NO_REPEATS)

_MOVED: dict[int | str, dict[str, Any]] = {307: {"description": "The id now leads to another thing."}}
_BY_NAME = ("parties", "bodies", "people", "negotiators", "spokespeople")


def _written_as_a_day(given: str) -> str:
    """pydantic would take a number for seconds since 1970."""
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", given):
        raise ValueError("write a day as YYYY-MM-DD")
    return given


Day = Annotated[date, BeforeValidator(_written_as_a_day)]


class Paging(BaseModel):
    # A misspelled filter must not pass for "everything".
    model_config = ConfigDict(extra="forbid")

    limit: int = Field(50, ge=1, le=500)
    offset: int = Field(0, ge=0, le=1_000_000_000)

    def page(self, request: Request, items: Sequence[object], total: int) -> dict[str, Any]:
        end = self.offset + self.limit
        following = str(request.url.include_query_params(offset=end)) if end < total else None
        return {"items": items, "total": total, "next": following}


class Selection(Paging):
    party: str | None = Field(
        None, max_length=200, description="Involving this party, its bodies or people: id or name."
    )
    person: str | None = Field(None, max_length=200, description="Involving this person: id or name.")
    other_side: str | None = Field(
        None, alias="with", max_length=200, description="With this party as a side, and `party` as another: id or name."
    )
    mediator: str | None = Field(
        None, max_length=200, description="Mediated by this party, body or person: id or name."
    )
    article: str | None = Field(None, max_length=1000, description="From, or mentioned in, this article: an id.")
    status: Status | None = None
    since: Day | None = Field(None, description="Not over before this day. Without a date, the report's day counts.")
    until: Day | None = Field(None, description="Not begun after this day.")
    q: str | None = Field(None, max_length=200, description="Words that must all occur in its names, keywords or text.")


class AsOf(BaseModel):
    model_config = ConfigDict(extra="forbid")

    as_of: Day | None = Field(None, description="Use only the articles published by this day.")


@router.get("/exchanges/{id}/ledger", response_model=Ledger, tags=["Exchanges"], responses=_MOVED)
def get_ledger(request: Request, backend: ServerBackend, id: str, query: Annotated[AsOf, Query()]) -> Any:
    """How many were agreed, released and remain in each direction, with every claim counted or set aside."""
    with backend.read() as view:
        present = view.resolve(f"exchange/{id}")
        if present is None:
            raise HTTPException(404, f"exchanges has no item with the id {id!r}")
        if present != f"exchange/{id}":
            return _redirect(request, "exchanges", present, "/ledger")
        return view.ledger(present, query.as_of)


def _redirect(request: Request, collection: str, node_id: str, tail: str = "") -> RedirectResponse:
    """Not a permanent one, since a merge can be undone."""
    name = quote(node_id.partition("/")[2], safe="")
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(f"{request.base_url}api/v1/{collection}/{name}{tail}{query}", 307)


def _add_routes(name: str, collection: Collection) -> None:
    def list_items(request: Request, backend: ServerBackend, selection: Annotated[Selection, Query()]) -> Any:
        with backend.read() as view:
            filters = _filters(selection, view)
            ids, total = view.page(
                name, filters, by_name=name in _BY_NAME, limit=selection.limit, offset=selection.offset
            )
            items = _builder(request, view).listed(name, ids)
        return selection.page(request, items, total)

    def get_item(request: Request, backend: ServerBackend, id: str) -> Any:
        with backend.read() as view:
            for kind in collection.kinds:
                node_id = _present(f"{kind}/{id}", view)
                if view.holds(name, node_id):
                    if node_id != f"{kind}/{id}":
                        return _redirect(request, name, node_id)
                    return _builder(request, view).item(name, node_id)
        raise HTTPException(404, f"{name} has no item with the id {id!r}")

    model = collection.model
    shared: dict[str, Any] = {"tags": [name.capitalize()], "description": model.__doc__}
    page: Any = Page.__class_getitem__(model)
    router.get(f"/{name}", response_model=page, name=f"list_{name}", **shared)(list_items)
    # An article's id may hold slashes.
    path = f"/{name}/{{id:path}}"
    router.get(path, response_model=model, name=f"get_{name}_item", responses=_MOVED, **shared)(get_item)


def _filters(selection: Selection, view: View) -> Filters:
    def actor(given: str | None, *kinds: str) -> str | None:
        if not given:
            return None
        for kind in kinds:
            with suppress(NotFoundError):
                return view.find(given, kind)
        return f"{kinds[0]}/{given}"

    return Filters(
        party=actor(selection.party, "party"),
        other_side=actor(selection.other_side, "party"),
        mediator=actor(selection.mediator, "party", "person", "body"),
        person=actor(selection.person, "person"),
        article=selection.article,
        status=concept(selection.status),
        since=selection.since,
        until=selection.until,
        text=selection.q,
    )


def _present(node_id: str, view: View) -> str:
    if node_id.partition("/")[0] not in THING_KINDS:
        return node_id
    return view.resolve(node_id) or node_id


def _builder(request: Request, view: View) -> ItemBuilder:
    return ItemBuilder(view, f"{request.base_url}api/v1", full_text=request.app.state.settings.full_text)


for _name, _collection in COLLECTIONS.items():
    _add_routes(_name, _collection)
