"""The page that offers the exports for download."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from kg.interface.web import Filters, Ref, View
from kg_api.dependencies import ServerBackend, ServerSettings
from kg_api.pages.rendering import page

router = APIRouter()

Prefilled = Annotated[str, Query(max_length=200)]
_SUGGESTED = 500


@router.get("/exports")
def exports(
    request: Request,
    backend: ServerBackend,
    settings: ServerSettings,
    party: Prefilled = "",
    exchange: Prefilled = "",
) -> Response:
    with backend.read() as view:
        choices = {name: _choices(view, name) for name in ("parties", "exchanges")}
    context = {"party": party, "exchange": exchange, "full_text": settings.full_text}
    return page(request, "exports", context | choices)


def _choices(view: View, collection: str) -> list[Ref]:
    ids, _ = view.page(collection, Filters(), by_name=collection == "parties", limit=_SUGGESTED)
    refs = view.refs(ids)
    return [refs[each] for each in ids]
