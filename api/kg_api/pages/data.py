"""One node of the graph as JSON, Turtle or JSON-LD."""

import pyoxigraph as ox
from fastapi import HTTPException, Request, Response

from kg.export.exporting import FORMATS
from kg.export.graphs import article_quads
from kg.export.writers import rdf
from kg.rdf import PL
from kg.store.views import lookup
from kg.store.workspace import Workspace
from kg_api.rest import COLLECTIONS
from kg_api.rest.reader import Reader

_JSON = "application/json"
_PASSAGES = 100
MEDIA_TYPES = {"json": _JSON, "turtle": FORMATS["turtle"].media_type, "jsonld": FORMATS["jsonld"].media_type}


def missing(node_id: str) -> HTTPException:
    return HTTPException(404, f"nothing in the store has the id {node_id!r}")


def respond(request: Request, workspace: Workspace, node_id: str, media_type: str, full_text: bool) -> Response:
    """JSON is the REST item. A node that REST does not list gives JSON-LD instead."""
    kind = node_id.partition("/")[0]
    collection = next((name for name, each in COLLECTIONS.items() if kind in each.kinds), None)
    with workspace.lock:
        if media_type == _JSON and collection:
            if not workspace.projection.index.holds(collection, node_id):
                raise missing(node_id)
            reader = Reader(workspace, f"{request.base_url}api/v1", full_text=full_text)
            body = reader.item(collection, node_id).model_dump_json().encode()
        elif quads := _description(workspace, node_id, full_text):
            syntax = "turtle" if media_type == MEDIA_TYPES["turtle"] else "jsonld"
            body = b"".join(rdf.document(syntax, [quads], workspace.names.prefixes))
        else:
            raise missing(node_id)
    return Response(body, media_type=media_type, headers={"Vary": "Accept", "X-Content-Type-Options": "nosniff"})


def _description(workspace: Workspace, node_id: str, full_text: bool) -> list[ox.Quad]:
    """What the graph says of a node, with the passages that bear it out."""
    kind, _, name = node_id.partition("/")
    if kind == "article":
        return article_quads(workspace, [name], full_text)
    graph, names = workspace.graph, workspace.names
    node = ox.NamedNode(names.iri(node_id))
    if kind in lookup.KINDS:
        # A party has a passage in every article that names it, so these are a sample.
        passages = [names.iri(each) for each in workspace.projection.index.passages(node_id, _PASSAGES)[0]]
        links = [ox.Quad(node, ox.NamedNode(PL.evidence), ox.NamedNode(passage)) for passage in passages]
        return graph.quads([names.graph(node_id)]) + links + graph.about(passages)
    own = graph.about([node.value])
    return own + graph.about(value.value for _, predicate, value, _ in own if predicate.value == str(PL.evidence))
