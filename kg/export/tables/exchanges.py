"""The tables that are drawn from ledgers: a row for each exchange, figure or named captive."""

from collections.abc import Iterator

from kg.export.scope import Scope
from kg.export.tables.cells import Row, Sources, labels, named
from kg.ledger.figures import Numbered, figures
from kg.records import Tie
from kg.records.ledger import Captive, Direction, Dispute, Figure, Handover, Ledger, Use, in_words
from kg.records.vote import commonest
from kg.store.index.catalogue import Ref


def swaps(scope: Scope) -> Iterator[Row]:
    sources = Sources(scope.contents)
    for exchange in scope.summaries("exchanges"):
        thing = scope.contents.projection.describe(exchange.id)
        ledger = thing.ledger
        assert ledger is not None
        mentions = scope.contents.projection.mentions.of_thing(exchange.id)
        row = sources.bearing_out(exchange.status, mentions) | {
            "id": exchange.id,
            "exchange": exchange.label,
            "date": exchange.date,
            "reported": _first_reported(ledger),
            "status": exchange.status,
            "mediators": labels(exchange.ties[Tie.MEDIATOR]),
            "negotiators": labels(exchange.ties[Tie.NEGOTIATOR]),
            "agreements": labels(exchange.ties[Tie.AGREEMENT]),
            "sources": thing.sources,
            "support": exchange.support,
        }
        # With the party that was asked for always first, a column is about one side.
        directions = sorted(ledger.directions, key=lambda each: (f"party/{each.by_id}" != scope.party, each.by))
        for place, direction in zip(("first", "second"), directions, strict=True):
            row |= {f"{place}_{column}": cell for column, cell in _side(ledger, direction, sources).items()}
        yield row


def _side(ledger: Ledger, direction: Direction, sources: Sources) -> Row:
    row: Row = {
        "side": direction.by,
        "released": _cell(direction.released),
        "agreed": _cell(direction.agreed),
        "named": "; ".join(sorted(each.name for each in direction.captives if each.state == "freed")),
    }
    if released := direction.released:
        leading = next(each.leading for each in figures(ledger) if each.figure is released)
        row |= {"min": released.min, "max": released.max, "support": released.support} | sources.citing(leading)
    return row


def _cell(figure: Figure | None) -> str | int | None:
    """An exact figure stays a number, whatever a spreadsheet takes a comma for."""
    if figure is None:
        return None
    return figure.min if figure.min == figure.max else in_words(figure.min, figure.max)


def _first_reported(ledger: Ledger) -> str | None:
    handovers = (handover for direction in ledger.directions for handover in direction.handovers)
    return min((handover.reported for handover in handovers if handover.reported), default=None)


def ledgers(scope: Scope) -> Iterator[Row]:
    sources = Sources(scope.contents)
    for exchange, ledger in _ledgers(scope):
        for each in figures(ledger):
            yield named("exchange", exchange) | _figure(each) | sources.citing(each.leading)


def _figure(numbered: Numbered) -> Row:
    figure = numbered.figure
    cited = [citation for citation in figure.basis if citation.use is not Use.SET_ASIDE] or figure.basis
    row: Row = {
        "id": numbered.id,
        "released_by": numbered.direction.by,
        "released_to": numbered.direction.to,
        "figure": f"dispute over {figure.about}" if isinstance(figure, Dispute) else numbered.name,
        "min": figure.min,
        "max": figure.max,
        "derived": figure.derived if isinstance(figure, Figure) else None,
        "claims": len(cited),
        "sources": figure.sources,
        "support": None if isinstance(figure, Dispute) else figure.support,
    }
    if isinstance(figure, Handover):
        row |= {"date": figure.date, "superseded": figure.superseded}
    return row


def captives(scope: Scope) -> Iterator[Row]:
    sources = Sources(scope.contents)
    for exchange, ledger in _ledgers(scope):
        for direction in ledger.directions:
            for captive in direction.captives:
                yield named("exchange", exchange) | _captive(captive, direction, sources)


def _captive(captive: Captive, direction: Direction, sources: Sources) -> Row:
    counted = [citation for citation in captive.basis if citation.use is Use.COUNTED]
    claims = {citation.claim for citation in counted}
    days = (handover.date for handover in direction.handovers for each in handover.basis if each.claim in claims)
    first = min(counted, key=lambda each: (each.published or "~", each.claim), default=None)
    is_freed = captive.state == "freed"
    return sources.citing(first) | {
        "id": f"person/{captive.id}",
        "name": captive.name,
        "state": captive.state,
        "held_by": direction.by,
        "released_to": direction.to if is_freed else None,
        "date": commonest(days) if is_freed else None,
        "articles": len({citation.article for citation in counted}),
    }


def _ledgers(scope: Scope) -> Iterator[tuple[Ref, Ledger]]:
    for exchange_id in scope.ids("exchanges"):
        ledger = scope.contents.projection.describe(exchange_id).ledger
        assert ledger is not None
        yield Ref(exchange_id, ledger.label), ledger
