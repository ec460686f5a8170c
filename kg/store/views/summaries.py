"""Shared things as their own graphs have them. Unlike describing one afresh, this costs the same for any thing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rdflib import RDFS, SKOS, URIRef

from kg.rdf import ORG, PL, SCHEMA, Names
from kg.rdf.terms import concept
from kg.records import Function, Status, Tie
from kg.store.contents import Contents
from kg.store.index.catalogue import Catalogue, Ref

_TIES = {
    ORG.subOrganizationOf: Tie.PART_OF,
    SCHEMA.affiliation: Tie.AFFILIATION,
    PL.speaksFor: Tie.SPEAKS_FOR,
    PL.negotiatesFor: Tie.NEGOTIATES_FOR,
    PL.leads: Tie.LEADS,
    ORG.memberOf: Tie.MEMBER_OF,
    PL.party: Tie.PARTY,
    PL.mediator: Tie.MEDIATOR,
    PL.negotiator: Tie.NEGOTIATOR,
    PL.agreement: Tie.AGREEMENT,
    PL.talks: Tie.TALKS,
}
_STATUSES = {str(concept(status)): status for status in Status}
_FUNCTIONS = {str(concept(function)): function for function in Function}


@dataclass(frozen=True)
class Post:
    """One role over all its reports. `role` is one claim that attests it."""

    function: Function
    title: str
    principal: Ref | None
    first: str | None
    last: str | None
    former: bool
    role: str | None
    reports: int


@dataclass(frozen=True)
class Count:
    min: int
    max: int | None


@dataclass(frozen=True)
class Headline:
    """The headline figures of one direction of an exchange."""

    by: Ref
    agreed: Count | None
    released: Count | None
    disputed: bool


@dataclass(frozen=True)
class Summary(Ref):
    aliases: list[str]
    ties: Mapping[Tie, list[Ref]]
    status: Status | None
    date: str | None
    topic: str | None
    venues: list[str]
    posts: list[Post]
    headlines: list[Headline]
    articles: int
    support: str | None


def summaries(contents: Contents, thing_ids: Sequence[str]) -> list[Summary]:
    """In the order given, without those that do not exist."""
    graphs = _Graphs(contents, thing_ids)
    coverage = Catalogue(contents.archive).coverage(thing_ids)
    return [graphs.summary(each, coverage[each]) for each in thing_ids if each in coverage]


class _Graphs:
    def __init__(self, contents: Contents, thing_ids: Sequence[str]) -> None:
        self._names: Names = contents.names
        self._values: dict[tuple[str, str], list[str]] = defaultdict(list)
        for quad in contents.graph.quads(map(self._names.graph, thing_ids)):
            self._values[quad.subject.value, quad.predicate.value].append(quad.object.value)  # type: ignore[union-attr]
        linking = {str(predicate) for predicate in (*_TIES, PL.onBehalfOf, PL.releasedBy)}
        linked = (iri for (_, predicate), values in self._values.items() if predicate in linking for iri in values)
        self._refs = Catalogue(contents.archive).refs(filter(None, map(self._names.id, linked)))

    def summary(self, thing_id: str, articles: int) -> Summary:
        node = str(self._names.iri(thing_id))
        return Summary(
            id=thing_id,
            label=self._one(node, RDFS.label) or thing_id,
            aliases=self._all(node, SKOS.altLabel),
            ties={tie: self._linked(node, predicate) for predicate, tie in _TIES.items()},
            status=_STATUSES.get(self._one(node, PL.status) or ""),
            date=self._one(node, PL.date),
            topic=self._one(node, PL.topic),
            venues=[name for place in self._all(node, PL.venue) for name in self._all(place, RDFS.label)],
            posts=[self._post(tenure) for tenure in self._all(node, PL.tenure)],
            headlines=sorted(map(self._headline, self._all(node, PL.ledger)), key=lambda each: each.by.label),
            articles=articles,
            support=self._one(node, PL.support),
        )

    def _post(self, tenure: str) -> Post:
        return Post(
            function=_FUNCTIONS[self._all(tenure, PL.function)[0]],
            title=self._one(tenure, PL["title"]) or "",
            principal=next(iter(self._linked(tenure, PL.onBehalfOf)), None),
            first=self._one(tenure, PL.earliest),
            last=self._one(tenure, PL.latest),
            former=bool(self._one(tenure, PL.former)),
            role=self._names.id(self._one(tenure, PL.basis) or ""),
            reports=len(self._all(tenure, PL.basis)),
        )

    def _headline(self, ledger: str) -> Headline:
        agreed, released = (self._count(self._one(ledger, predicate)) for predicate in (PL.agreed, PL.released))
        return Headline(self._linked(ledger, PL.releasedBy)[0], agreed, released, bool(self._all(ledger, PL.dispute)))

    def _count(self, figure: str | None) -> Count | None:
        if figure is None:
            return None
        low, high = self._one(figure, PL.minCount), self._one(figure, PL.maxCount)
        return Count(int(low or 0), None if high is None else int(high))

    def _linked(self, node: str, predicate: URIRef) -> list[Ref]:
        ids = (self._names.id(iri) or iri for iri in self._all(node, predicate))
        return sorted((self._refs.get(each, Ref(each, each)) for each in ids), key=lambda ref: ref.label)

    def _all(self, node: str, predicate: URIRef) -> list[str]:
        return sorted(self._values.get((node, str(predicate)), ()))

    def _one(self, node: str, predicate: URIRef) -> str | None:
        return next(iter(self._all(node, predicate)), None)
