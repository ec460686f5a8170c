"""Records as triples, in the vocabulary of `ontology/parley.ttl`."""

from kg.rdf.articles import article_graphs
from kg.rdf.terms import DEFAULT_BASE, OA, ORG, PL, PREFIXES, SCHEMA, Graphs, Names, Triple
from kg.rdf.things import thing_graphs

__all__ = [
    "DEFAULT_BASE",
    "OA",
    "ORG",
    "PL",
    "PREFIXES",
    "SCHEMA",
    "Graphs",
    "Names",
    "Triple",
    "article_graphs",
    "thing_graphs",
]
