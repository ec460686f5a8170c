"""The named graphs of an RDF export."""

from collections.abc import Iterator, Sequence

import pyoxigraph as ox

from kg.export.scope import Scope, batched
from kg.rdf import SCHEMA
from kg.store.workspace import Workspace


def batches(scope: Scope, full_text: bool) -> Iterator[list[ox.Quad]]:
    workspace = scope.workspace
    for article_ids in batched(scope.articles()):
        yield article_quads(workspace, article_ids, full_text)
    for things in scope.things():
        yield workspace.graph.quads(workspace.names.graph(thing.id) for thing in things)


def article_quads(workspace: Workspace, article_ids: Sequence[str], full_text: bool) -> list[ox.Quad]:
    names = (workspace.names.graph(f"{kind}/{each}") for each in article_ids for kind in ("article", "links"))
    body = ox.NamedNode(SCHEMA.articleBody)
    return [quad for quad in workspace.graph.quads(names) if full_text or quad.predicate != body]
