"""One node of the graph as JSON, Turtle or JSON-LD."""

from fastapi import HTTPException, Request, Response

from kg.interface.web import FORMATS, Backend
from kg_api.rest import COLLECTIONS
from kg_api.rest.items import ItemBuilder

_JSON = "application/json"
MEDIA_TYPES = {"json": _JSON, "turtle": FORMATS["turtle"].media_type, "jsonld": FORMATS["jsonld"].media_type}


def missing(node_id: str) -> HTTPException:
    return HTTPException(404, f"nothing in the store has the id {node_id!r}")


def respond(request: Request, backend: Backend, node_id: str, media_type: str, full_text: bool) -> Response:
    """JSON is the REST item. A node that REST does not list gives JSON-LD instead."""
    kind = node_id.partition("/")[0]
    collection = next((name for name, each in COLLECTIONS.items() if kind in each.kinds), None)
    with backend.read() as view:
        if media_type != _JSON or collection is None:
            syntax = "turtle" if media_type == MEDIA_TYPES["turtle"] else "jsonld"
            body = view.rdf(node_id, syntax, full_text)
        elif view.holds(collection, node_id):
            builder = ItemBuilder(view, f"{request.base_url}api/v1", full_text=full_text)
            body = builder.item(collection, node_id).model_dump_json().encode()
        else:
            body = None
    if body is None:
        raise missing(node_id)
    headers = {"Vary": "Accept", "X-Content-Type-Options": "nosniff"}
    return Response(body, media_type=media_type, headers=headers)
