"""The page of an exchange, and the page that explains each of its numbers."""

from collections.abc import Iterator

from fastapi import HTTPException, Request, Response

from kg.interface.web import Backend, LedgerHistory, Summary, View, exchange_of, figures
from kg.records import Mention, Tie
from kg.records.ledger import Use
from kg_api.pages import data, quotations
from kg_api.pages.chart import charts
from kg_api.pages.lists import in_order
from kg_api.pages.rendering import page


def show(request: Request, backend: Backend, exchange_id: str, as_of: str | None) -> Response:
    with backend.read() as view:
        exchange, history = _load(view, exchange_id)
        related = view.summaries([ref.id for tie in (Tie.AGREEMENT, Tie.TALKS) for ref in exchange.ties[tie]])
        mentions = history.mentions(as_of)
        sources = view.bylines(sorted({mention.article for mention in mentions}))
    ledger = history.ledger(as_of)
    days = history.report_days
    numbers = {}
    for direction in ledger.directions:
        numbers[direction.by_id] = [each for each in figures(ledger) if each.direction is direction]
    context = {
        "exchange": exchange,
        "ledger": ledger,
        "as_of": as_of,
        "days": days,
        "earlier": max((day for day in days if day < (as_of or days[-1])), default=None),
        "later": min((day for day in days if as_of and day > as_of), default=None),
        "numbers": numbers,
        "charts": charts(history.leading_to(ledger)),
        "conditions": list(_conditions(mentions)),
        "passages": _passages(mentions),
        "related": in_order(related),
        "sources": sources,
        "reports": sorted(sources.values(), key=lambda byline: byline.date or "", reverse=True),
    }
    return page(request, "exchange", context)


def explain(
    request: Request, backend: Backend, figure_id: str, as_of: str | None, use: Use | None, number: int
) -> Response:
    with backend.read() as view:
        exchange, history = _load(view, exchange_of(figure_id))
        sources = view.bylines(sorted({mention.article for mention in history.mentions(None)}))
    ledger = history.ledger(as_of)
    numbered = next((each for each in figures(ledger) if each.id == figure_id), None)
    if numbered is None:
        raise HTTPException(404, f"the ledger has no such figure{f' as of {as_of}' if as_of else ''}")
    context = {
        "exchange": exchange,
        "as_of": as_of,
        "numbered": numbered,
        "beside": [each for each in figures(ledger) if each.direction is numbered.direction],
        "groups": quotations.by_use(numbered.figure.basis, numbered.leading, use, number),
        "only": use,
        "sources": sources,
    }
    return page(request, "figure", context)


def _load(view: View, exchange_id: str) -> tuple[Summary, LedgerHistory]:
    for exchange in view.summaries([exchange_id]):
        return exchange, view.ledger_history(exchange_id)
    raise data.missing(exchange_id)


def _passages(mentions: list[Mention]) -> list[Mention]:
    """The sentences that speak of the exchange itself, each once and the latest first."""
    distinct = {mention.event.evidence.text: mention for mention in mentions if mention.event}
    return sorted(distinct.values(), key=lambda mention: (mention.published or "", mention.key), reverse=True)


def _conditions(mentions: list[Mention]) -> Iterator[Mention]:
    """The first report of each. A ledger lists those of proposals only, and a deal's own terms have them too."""
    seen = set()
    for mention in sorted(mentions, key=lambda mention: (mention.published or "~", mention.key)):
        if mention.release and mention.release.condition and mention.release.condition not in seen:
            seen.add(mention.release.condition)
            yield mention
