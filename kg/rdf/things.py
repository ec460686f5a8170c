"""The graph of one shared thing."""

from collections.abc import Iterator

from rdflib import URIRef

from kg.gazetteer import known_parties
from kg.rdf.ledgers import ledger_triples
from kg.rdf.terms import (
    ORG,
    PL,
    RDF,
    RDFS,
    SCHEMA,
    SKOS,
    Graphs,
    Names,
    Property,
    Triple,
    concept,
    date_literal,
    dated,
    triples,
)
from kg.records import ActorKind, EventKind, Thing, Tie, When, digest, slug
from kg.records.support import Support

_CLASSES: dict[str, URIRef] = {
    ActorKind.PARTY: PL.Party,
    ActorKind.BODY: ORG.Organization,
    ActorKind.PERSON: SCHEMA.Person,
    ActorKind.DELEGATION: PL.Delegation,
    EventKind.EXCHANGE: PL.PrisonerExchange,
    EventKind.AGREEMENT: PL.Agreement,
    EventKind.TALKS: PL.Talks,
}
_TIES = {
    Tie.PART_OF: ORG.subOrganizationOf,
    Tie.AFFILIATION: SCHEMA.affiliation,
    Tie.SPEAKS_FOR: PL.speaksFor,
    Tie.NEGOTIATES_FOR: PL.negotiatesFor,
    Tie.LEADS: PL.leads,
    Tie.MEMBER_OF: ORG.memberOf,
    Tie.PARTY: PL.party,
    Tie.MEDIATOR: PL.mediator,
    Tie.NEGOTIATOR: PL.negotiator,
    Tie.AGREEMENT: PL.agreement,
    Tie.TALKS: PL.talks,
    Tie.OBJECTION: PL.objection,
}


def thing_graphs(thing: Thing, names: Names) -> Graphs:
    # A venue is a node of its event alone: a name is too little to tell two places apart.
    venues = {names.iri(f"place/{slug(venue)}--{thing.id.replace('/', '-')}"): venue for venue in thing.venues}
    graph = list(
        triples(
            names.iri(thing.id),
            (RDF.type, _CLASSES[thing.kind]),
            (RDF.type, PL.Spokesperson if thing.spokesperson else None),
            (RDF.type, PL.Negotiator if thing.negotiator else None),
            (RDFS.label, thing.label),
            *((SKOS.altLabel, alias) for alias in thing.aliases),
            *_outside_identifiers(thing),
            *((_TIES[tie], names.iri(other)) for tie, other in thing.ties),
            (PL.status, concept(thing.status)),
            (PL.topic, thing.topic),
            (PL.sources, thing.sources),
            (PL.support, str(Support.of(thing.sources)) if thing.sources else None),
            *dated(thing.when),
            *((PL.venue, place) for place in venues),
        )
    )
    for place, label in venues.items():
        graph += triples(place, (RDF.type, SCHEMA.Place), (RDFS.label, label))
    graph += _history(thing, names)
    graph += _life(thing, names)
    if thing.ledger:
        graph += ledger_triples(names.iri(thing.id), thing.ledger, names)
    return {names.graph(thing.id): graph}


def _history(thing: Thing, names: Names) -> Iterator[Triple]:
    for tenure in thing.history:
        node = names.iri(
            f"tenure/{thing.id.partition('/')[2]}--{digest(tenure.function, tenure.principal or '', length=8)}"
        )
        first, last = When(tenure.first).span, When(tenure.last).span
        yield names.iri(thing.id), PL.tenure, node
        yield from triples(
            node,
            (RDF.type, PL.Tenure),
            (RDFS.label, f"{thing.label}, {tenure.title}"),
            (PL.function, concept(tenure.function)),
            (PL["title"], tenure.title),
            (PL.onBehalfOf, names.iri(tenure.principal) if tenure.principal else None),
            (PL.earliest, date_literal(first[0].isoformat()) if first else None),
            (PL.latest, date_literal(last[1].isoformat()) if last else None),
            (PL.former, tenure.former),
            *((PL.basis, names.iri(f"role/{role}")) for role in tenure.roles),
        )


def _life(thing: Thing, names: Names) -> Iterator[Triple]:
    for number, step in enumerate(thing.steps, 1):
        node = names.iri(f"step/{thing.id.partition('/')[2]}--{number}")
        yield names.iri(thing.id), PL.step, node
        yield from triples(
            node,
            (RDF.type, PL.Step),
            (RDFS.label, f"{thing.label}: {step.stage}"),
            (PL.stage, concept(step.stage)),
            *dated(step.when),
            (PL.evidence, names.passage(step.article, step.evidence)),
        )


def _outside_identifiers(thing: Thing) -> Iterator[Property]:
    if party := known_parties().get(thing.known or ""):
        if party.iso3:
            yield SKOS.exactMatch, URIRef(f"http://publications.europa.eu/resource/authority/country/{party.iso3}")
        if party.ucdp:
            yield SKOS.exactMatch, URIRef(f"https://ucdp.uu.se/actor/{party.ucdp}")
