"""Records as triples, in the vocabulary of `ontology/parley.ttl`."""

from kg.rdf.articles import article_graphs
from kg.rdf.ntriples import statements
from kg.rdf.terms import DEFAULT_BASE, OA, ORG, PL, PREFIXES, RDF, RDFS, SCHEMA, SKOS, Graphs, Names, Triple, term
from kg.rdf.things import thing_graphs

__all__ = [
    "DEFAULT_BASE",
    "OA",
    "ORG",
    "PL",
    "PREFIXES",
    "RDF",
    "RDFS",
    "SCHEMA",
    "SKOS",
    "Graphs",
    "Names",
    "Triple",
    "article_graphs",
    "statements",
    "term",
    "thing_graphs",
]
