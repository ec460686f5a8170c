"""What the index takes from the triples of an article or a thing."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from rdflib import URIRef

from kg.rdf import OA, ORG, PL, RDF, RDFS, SCHEMA, SKOS, Graphs, Names
from kg.records import NODE_TYPES
from kg.store.index.keywords import Node, keywords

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
_SEARCHED = (RDFS.label, SKOS.altLabel, SCHEMA.text, PL["title"], PL.captives)
_BELONGS_TO = {ORG.subOrganizationOf, SCHEMA.affiliation}
_ACTORS = ("party/", "body/", "person/", "delegation/", "source/")
_EVENTS = ("exchange/", "agreement/", "talks/")
_SHARED = ("party/", "body/", "person/", "delegation/", *_EVENTS)
_PARTS = {PL.party: "side", PL.releasedBy: "side", PL.releasedTo: "side", PL.heldBy: "side", PL.mediator: "mediator"}
_DATE_IN_LABEL = re.compile(r", (?:reported )?(\d{4}(?:-(?:0[1-9]|1[0-2])(?:-\d\d)?)?)\Z")


@dataclass(frozen=True)
class Projected:
    owner: str
    """The id of an article or a thing."""
    graphs: Graphs
    reported: tuple[date, date] | None = None
    """An item without a date is filed under these days."""


class Searched(NamedTuple):
    """The columns of the text index."""

    text: str
    """Its names and its quoted sentences."""
    body: str
    """An article's whole text, which a server may withhold."""
    keywords: str


class Rows:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.items: dict[str, list[tuple[tuple[str | None, ...], Searched]]] = defaultdict(list)
        """For each collection, its items with the text by which a search finds them."""
        self.actors: set[tuple[str, str | None, str, bool]] = set()
        self.parts: set[tuple[str, str | None, str, str]] = set()
        """Who is a side of an item, and who its mediator."""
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
                if predicate in _PARTS:
                    self.parts.add((owner, id_of(subject), actor, _PARTS[predicate]))
        for subject, node in nodes.items():
            if collections := {COLLECTIONS[kind] for kind in node[RDF.type] if kind in COLLECTIONS}:
                days = [str(day) for day in (node[PL.earliest] + node[PL.latest]) or projected.reported or ()]
                status = str(node[PL.status][0]) if node[PL.status] else None
                item_id, shown = id_of(subject) or "", _shown_date(node, projected)
                words = keywords(item_id, shown, nodes, self._names) if item_id.startswith(_SHARED) else ""
                text = Searched(_text(node, nodes), "\n".join(node[SCHEMA.articleBody]), words)
                for name in collections:
                    item = (owner, name, item_id, node[RDFS.label][0], status, *(days or (None, None)), shown)
                    self.items[name].append((item, text))
            elif node[PL.evidence] and (thing := id_of(subject) or "").startswith(_SHARED):
                self.passages += ((owner, thing, id_of(passage)) for passage in node[PL.evidence])
                if thing.startswith(_ACTORS):
                    self.actors.add((owner, owner, thing, False))


def _text(node: Node, nodes: Mapping[URIRef, Node]) -> str:
    # An article goes by all its passages, which are given out even where its text is not.
    quoted = (
        nodes.values() if node[SCHEMA.articleBody] else [nodes[each] for each in node[PL.evidence] if each in nodes]
    )
    passages = [text for passage in quoted for text in passage[OA.exact]]
    return "\n".join([*(value for predicate in _SEARCHED for value in node[predicate]), *passages])


def _shown_date(node: Node, projected: Projected) -> str | None:
    """The day, month or year that lists show. An event is not dated by its latest report, which may be years later."""
    own = [str(value) for value in (*node[PL.date], *node[SCHEMA.datePublished])]
    if projected.owner.startswith(_EVENTS):
        in_label = _DATE_IN_LABEL.findall(node[RDFS.label][0])
        return next(iter(in_label + own), None)
    return own[0] if own else str(projected.reported[1]) if projected.reported else None
