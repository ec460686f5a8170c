"""The two graphs of one article: what it says, and its links to shared things."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any

from rdflib import Literal, URIRef

from kg.rdf.terms import (
    OA,
    PL,
    RDF,
    RDFS,
    SCHEMA,
    Graphs,
    Names,
    Property,
    Triple,
    concept,
    counted,
    date_literal,
    dated,
    term,
    triples,
)
from kg.records import (
    ABOUT,
    Actor,
    ActorKind,
    Article,
    Claim,
    ClaimId,
    Claims,
    Event,
    Evidence,
    Field,
    Links,
    Quantity,
    Release,
    Role,
    When,
    digest,
    fields_of,
)

_FALSE = Literal(False)


def article_graphs(
    article: Article,
    claims: Claims,
    links: Links,
    names: Names,
    as_read: Claims | None = None,
    unplaced: Mapping[str, str] | None = None,
) -> Graphs:
    """Each triple goes to exactly one graph, because the union of graphs would repeat its rows.

    `as_read` are the same claims before any captive was struck from them. `unplaced` gives the reason for each
    claim that is in no thing.
    """
    shared = {names.iri(thing) for thing in links.values()}
    own: list[Triple] = []
    linking: list[Triple] = []
    writer = _ArticleWriter(article, claims, links, names)
    for triple in dict.fromkeys(writer.triples(as_read or claims)):
        (linking if triple[0] in shared or triple[2] in shared else own).append(triple)
    linking += dict.fromkeys(writer.reasons(unplaced or {}))
    return {names.graph(f"article/{article.id}"): own, names.graph(f"links/{article.id}"): linking}


class _ArticleWriter:
    def __init__(self, article: Article, claims: Claims, links: Links, names: Names) -> None:
        self.article, self.claims, self.links, self.names = article, claims, links, names
        self.iri = names.iri(f"article/{article.id}")
        self.tag = digest(article.id, length=12)
        self.published = When(article.date) if article.date else None
        self.nodes = {claim.id: node for claim in claims if (node := self._claim_iri(claim))}

    def triples(self, as_read: Claims) -> Iterator[Triple]:
        article = self.article
        yield from triples(
            self.iri,
            (RDF.type, SCHEMA.NewsArticle),
            (RDFS.label, article.title or article.id),
            (SCHEMA.identifier, article.id),
            (SCHEMA.headline, article.title),
            (SCHEMA.datePublished, date_literal(article.date)),
            (SCHEMA.publisher, article.publisher),
            (SCHEMA.url, article.url),
            (SCHEMA.articleBody, article.text),
            (SCHEMA.about, self._linked(ABOUT)),
        )
        first_passage: dict[Actor, Evidence] = {}
        for claim, original in zip(self.claims, as_read, strict=True):
            yield from self._claim(claim)
            # A struck captive is still a person, who needs a sentence.
            struck = () if original is claim else (each for each in original.actors() if each.key in self.links)
            for actor in (*claim.actors(), *struck):
                first_passage[actor] = min(claim.evidence, first_passage.get(actor, claim.evidence))
        for actor, passage in first_passage.items():
            yield from self._actor(actor, passage)

    def reasons(self, unplaced: Mapping[str, str]) -> Iterator[Triple]:
        """The report of an event has no node of its own, so its passage gives the reason."""
        for claim in self.claims:
            if claim.id in unplaced and isinstance(claim, Release | Event):
                node = self.nodes.get(claim.id) or self._passage_iri(claim.evidence)
                yield node, PL.unplaced, unplaced[claim.id]

    def _claim(self, claim: Claim) -> Iterator[Triple]:
        node, passage = self.nodes.get(claim.id), self._passage_iri(claim.evidence)
        if node:
            yield node, PL.evidence, passage
        if isinstance(claim, Release) and (exchange := self._linked(claim.id)):
            yield exchange, PL.evidence, passage
        yield from triples(
            passage,
            (RDF.type, PL.Evidence),
            (OA.exact, claim.evidence.text),
            (OA.start, claim.evidence.start),
            (OA.end, claim.evidence.end),
            (OA.hasSource, self.iri),
        )
        if node and not isinstance(claim, Event):
            yield from triples(
                node,
                (RDF.type, getattr(PL, type(claim).__name__)),
                (RDFS.label, claim.label),
                *self._properties(claim),
            )

    def _properties(self, claim: Claim) -> Iterator[Property]:
        for field in fields_of(type(claim)):
            if field.predicate is None:
                continue
            values = field.value(claim) if field.many else [field.value(claim)]
            for value in values:
                yield from self._field(field, term(field.predicate), value)
            if field.is_inferred(claim):
                yield PL.inferred, term(field.predicate)
        if isinstance(claim, Role):
            yield from dated(self.published)
        if isinstance(claim, Release):
            yield PL.exchange, self._linked(claim.id)

    def _field(self, field: Field, predicate: URIRef, value: Any) -> Iterator[Property]:
        match value:
            case Actor():
                yield predicate, self._actor_iri(value)
            case Quantity():
                yield from counted(value)
            case When():
                yield from dated(value)
            case StrEnum():
                yield predicate, concept(value)
            case str() if field.type is ClaimId:
                yield predicate, self.nodes.get(value)
            case float():
                yield predicate, Literal(Decimal(str(value)))
            case False if field.always:
                yield predicate, _FALSE
            case _:
                yield predicate, value

    def _actor(self, actor: Actor, passage: Evidence) -> Iterator[Triple]:
        node = self._actor_iri(actor)
        yield node, PL.evidence, self._passage_iri(passage)
        if actor.kind is ActorKind.ANONYMOUS:
            affiliation = (SCHEMA.affiliation, self._iri(actor.party))
            yield from triples(node, (RDF.type, PL.AnonymousSource), (RDFS.label, actor.label), affiliation)

    def _claim_iri(self, claim: Claim) -> URIRef | None:
        if isinstance(claim, Event):
            return self._linked(claim.id)
        return self.names.iri(f"{claim.kind_name()}/{claim.id}")

    def _linked(self, local: str) -> URIRef | None:
        return self.names.iri(self.links[local]) if local in self.links else None

    def _passage_iri(self, passage: Evidence) -> URIRef:
        return self.names.passage(self.article.id, passage)

    def _actor_iri(self, actor: Actor) -> URIRef:
        if actor.kind is ActorKind.ANONYMOUS:
            return self.names.iri(f"source/{self.tag}-{digest(actor.label, actor.key, length=8)}")
        return self.names.iri(self.links[actor.key])

    def _iri(self, actor: Actor | None) -> URIRef | None:
        return self._actor_iri(actor) if actor else None
