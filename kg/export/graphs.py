"""The quads of an RDF export, and of a document about one node."""

from collections.abc import Iterator, Sequence

import pyoxigraph as ox

from kg.export.scope import Scope, batched
from kg.rdf import PL, SCHEMA
from kg.store.contents import Contents
from kg.store.views.lookup import THING_KINDS

_PASSAGES_OF_A_THING = 100


def batches(scope: Scope, full_text: bool) -> Iterator[list[ox.Quad]]:
    contents = scope.contents
    for article_ids in batched(scope.articles()):
        yield scope.held(article_quads(contents, article_ids, full_text))
    for things in scope.things():
        yield scope.held(contents.graph.quads(contents.names.graph(thing.id) for thing in things))


def article_quads(contents: Contents, article_ids: Sequence[str], full_text: bool) -> list[ox.Quad]:
    names = (contents.names.graph(f"{kind}/{each}") for each in article_ids for kind in ("article", "links"))
    body = ox.NamedNode(SCHEMA.articleBody)
    return [quad for quad in contents.graph.quads(names) if full_text or quad.predicate != body]


def node_quads(contents: Contents, node_id: str, full_text: bool) -> list[ox.Quad]:
    """What the graph says of a node, with the passages that bear it out."""
    kind, _, name = node_id.partition("/")
    if kind == "article":
        return article_quads(contents, [name], full_text)
    if kind in THING_KINDS:
        return _thing_quads(contents, node_id)
    own = contents.graph.about([contents.names.iri(node_id)])
    passages = [value.value for _, predicate, value, _ in own if predicate.value == str(PL.evidence)]
    return own + contents.graph.about(passages)


def _thing_quads(contents: Contents, thing_id: str) -> list[ox.Quad]:
    graph, names = contents.graph, contents.names
    # A party has a passage in every article that names it, so these are a sample.
    passage_ids, _ = contents.projection.index.passages(thing_id, _PASSAGES_OF_A_THING)
    passages = [names.iri(each) for each in passage_ids]
    thing, evidence = ox.NamedNode(names.iri(thing_id)), ox.NamedNode(PL.evidence)
    links = [ox.Quad(thing, evidence, ox.NamedNode(passage)) for passage in passages]
    return graph.quads([names.graph(thing_id)]) + links + graph.about(passages)
