"""What the index takes from the triples of an article or a thing."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

from rdflib import URIRef

from kg.rdf import OA, ORG, PL, RDF, RDFS, SCHEMA, SKOS, Graphs, Names
from kg.records import NODE_TYPES

COLLECTIONS = {
    PL.Party: "parties",
    ORG.Organization: "bodies",
    SCHEMA.Person: "people",
    PL.Negotiator: "negotiators",
    PL.Delegation: "negotiators",
    PL.Spokesperson: "spokespeople",
    PL.Agreement: "agreements",
    PL.Talks: "talks",
    PL.PrisonerExchange: "exchanges",
    **{PL[claim_type.__name__]: name for name, claim_type in NODE_TYPES.items()},
    SCHEMA.NewsArticle: "articles",
}
NUMBERS = {name: (n << 40, ((n + 1) << 40) - 1) for n, name in enumerate(sorted(set(COLLECTIONS.values())))}
"""Each collection has its own range of row numbers, so that a search reads only that part of the text index."""
_SEARCHED = (RDFS.label, SKOS.altLabel, SCHEMA.text, SCHEMA.articleBody, PL["title"], PL.captives)
_BELONGS_TO = {ORG.subOrganizationOf, SCHEMA.affiliation}
_ACTORS = ("party/", "body/", "person/", "delegation/", "source/")
_SHARED = ("party/", "body/", "person/", "delegation/", "exchange/", "agreement/", "talks/")


@dataclass(frozen=True)
class Projected:
    owner: str
    """The id of an article or a thing."""
    graphs: Graphs
    reported: tuple[date, date] | None = None
    """An item without a date is filed under these days."""


class Rows:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.items: dict[str, list[tuple[tuple[str | None, ...], str]]] = defaultdict(list)
        """For each collection, its items with the text by which a search finds them."""
        self.actors: set[tuple[str, str | None, str, bool]] = set()
        self.passages: list[tuple[str, str, str | None]] = []

    def add(self, projected: Projected) -> None:
        owner, id_of = projected.owner, self._names.id
        actor_iris = tuple(self._names.base + kind for kind in _ACTORS)
        nodes: dict[URIRef, dict[URIRef, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in chain(*projected.graphs.values()):
            nodes[subject][predicate].append(value)
            if type(value) is URIRef and str.startswith(value, actor_iris) and (actor := id_of(value)):
                self.actors.add((owner, id_of(subject), actor, predicate in _BELONGS_TO))
                self.actors.add((owner, owner, actor, False))
        for subject, node in nodes.items():
            if collections := {COLLECTIONS[kind] for kind in node[RDF.type] if kind in COLLECTIONS}:
                days = [str(day) for day in (node[PL.earliest] + node[PL.latest]) or projected.reported or ()]
                status = str(node[PL.status][0]) if node[PL.status] else None
                passages = [nodes[passage][OA.exact][0] for passage in node[PL.evidence] if passage in nodes]
                text = "\n".join([*(value for predicate in _SEARCHED for value in node[predicate]), *passages])
                for name in collections:
                    item = (owner, name, id_of(subject), node[RDFS.label][0], status, *(days or (None, None)))
                    self.items[name].append((item, text))
            elif node[PL.evidence] and (thing := id_of(subject) or "").startswith(_SHARED):
                self.passages += ((owner, thing, id_of(passage)) for passage in node[PL.evidence])
                if thing.startswith(_ACTORS):
                    self.actors.add((owner, owner, thing, False))
