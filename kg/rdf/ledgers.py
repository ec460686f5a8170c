"""An exchange's ledger as triples. The reasons for each verdict are in its JSON form."""

from collections.abc import Iterable, Iterator

from rdflib import URIRef

from kg.rdf.terms import PL, RDF, RDFS, Names, Property, Triple, dated, triples
from kg.records import When
from kg.records.ledger import Citation, Direction, Dispute, Figure, Handover, Ledger, Use, in_words


def ledger_triples(exchange: URIRef, ledger: Ledger, names: Names) -> Iterator[Triple]:
    for direction in ledger.directions:
        name = f"{ledger.id}--{direction.by_id}"
        node = names.iri(f"ledger/{name}")
        yield exchange, PL.ledger, node
        yield from triples(
            node,
            (RDF.type, PL.Ledger),
            (RDFS.label, f"{direction.by} to {direction.to}"),
            (PL.releasedBy, names.iri(f"party/{direction.by_id}")),
            (PL.releasedTo, names.iri(f"party/{direction.to_id}")),
        )
        freed = (captive for captive in direction.captives if captive.state == "freed")
        yield from ((exchange, PL.captive, names.iri(f"person/{captive.id}")) for captive in freed)
        for predicate, suffix, figure in _figures(direction):
            figure_node = names.iri(f"figure/{name}--{suffix}")
            yield node, predicate, figure_node
            yield from triples(
                figure_node,
                (RDF.type, PL.Figure),
                (RDFS.label, _label(figure)),
                (PL.minCount, figure.min),
                (PL.maxCount, figure.max),
                *_particulars(figure, direction, names),
                *_basis(figure.basis, "captivity" if predicate == PL.stillHeld else "release", names),
            )


def _figures(direction: Direction) -> Iterator[tuple[URIRef, str, Figure | Handover | Dispute]]:
    headline = {"agreed": direction.agreed, "released": direction.released, "remaining": direction.remaining}
    yield from ((PL[name], name, figure) for name, figure in headline.items() if figure)
    if direction.held:
        yield PL.stillHeld, "held", direction.held
    if direction.bodies:
        yield PL.bodiesReturned, "bodies", direction.bodies
    yield from ((PL.handover, f"handover-{n}", each) for n, each in enumerate(direction.handovers, 1))
    yield from ((PL.dispute, f"dispute-{n}", each) for n, each in enumerate(direction.disputes, 1))


def _label(figure: Figure | Handover | Dispute) -> str:
    count = in_words(figure.min, figure.max)
    return f"{count} ({figure.about})" if isinstance(figure, Dispute) else count


def _particulars(figure: Figure | Handover | Dispute, direction: Direction, names: Names) -> Iterator[Property]:
    yield PL.sources, figure.sources
    if not isinstance(figure, Dispute):
        yield PL.support, str(figure.support)
    if isinstance(figure, Figure):
        yield PL.derived, figure.derived
    elif isinstance(figure, Handover):
        yield from dated(When(figure.date))
        yield PL.superseded, figure.superseded
        for label, party in ((direction.by, direction.by_id), (direction.to, direction.to_id)):
            yield PL.confirmedBy, names.iri(f"party/{party}") if label in figure.confirmed_by else None


def _basis(citations: Iterable[Citation], kind: str, names: Names) -> Iterator[Property]:
    citations = list(citations)
    # A dispute, or a superseded handover, still rests on its own claims.
    used = {Use.COUNTED, Use.CORROBORATES}
    used = used if any(each.use is Use.COUNTED for each in citations) else set(Use) - {Use.SET_ASIDE}
    return ((PL.basis if each.use in used else PL.setAside, names.iri(f"{kind}/{each.claim}")) for each in citations)
