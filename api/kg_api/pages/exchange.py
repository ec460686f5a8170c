"""The page of an exchange, and the page that explains each of its numbers."""

from collections.abc import Iterator

from fastapi import HTTPException, Request, Response

from kg.ledger.figures import exchange_of, figures
from kg.records import Mention, Tie
from kg.records.ledger import Use
from kg.store.views.history import Progress, last_day
from kg.store.views.summaries import Summary, summaries
from kg.store.workspace import Workspace
from kg_api.pages import data
from kg_api.pages.chart import charts
from kg_api.pages.lists import Listing, bylines, in_order
from kg_api.pages.rendering import page

_CLAIMS_OF_EACH_USE, _CLAIMS_ON_A_PAGE = 5, 40
_USES = (Use.COUNTED, Use.DISPUTED, Use.CORROBORATES, Use.SUPERSEDED, Use.SET_ASIDE)


def show(request: Request, workspace: Workspace, exchange_id: str, as_of: str | None) -> Response:
    with workspace.lock:
        exchange, progress = _load(workspace, exchange_id)
        related = summaries(workspace, [ref.id for tie in (Tie.AGREEMENT, Tie.TALKS) for ref in exchange.ties[tie]])
        mentions = [m for m in progress.mentions if not as_of or (last_day(m.published) or "~") <= as_of]
        sources = bylines(workspace, sorted({mention.article for mention in mentions}))
    ledger = progress.ledger(as_of)
    history, days = progress.leading_to(ledger), progress.report_days
    context = {
        "exchange": exchange,
        "ledger": ledger,
        "as_of": as_of,
        "days": days,
        "earlier": max((day for day in days if day < (as_of or days[-1])), default=None),
        "later": min((day for day in days if as_of and day > as_of), default=None),
        "numbers": {d.by_id: [each for each in figures(ledger) if each.direction is d] for d in ledger.directions},
        "charts": charts(history),
        "conditions": list(_conditions(mentions)),
        "passages": _passages(mentions),
        "related": in_order(related),
        "sources": sources,
        "reports": sorted(sources.values(), key=lambda byline: byline.date or "", reverse=True),
    }
    return page(request, "exchange", context)


def explain(
    request: Request, workspace: Workspace, figure_id: str, as_of: str | None, use: Use | None, number: int
) -> Response:
    with workspace.lock:
        exchange, progress = _load(workspace, exchange_of(figure_id))
        sources = bylines(workspace, sorted({mention.article for mention in progress.mentions}))
    ledger = progress.ledger(as_of)
    numbered = next((each for each in figures(ledger) if each.id == figure_id), None)
    if numbered is None:
        raise HTTPException(404, f"the ledger has no such figure{f' as of {as_of}' if as_of else ''}")
    # Reports with a number say more than those without.
    basis = sorted(numbered.figure.basis, key=lambda c: (c is not numbered.leading, "without a number" in c.reason))
    size, groups = _CLAIMS_ON_A_PAGE if use else _CLAIMS_OF_EACH_USE, {}
    for each in [use] if use else _USES:
        if cited := [citation for citation in basis if citation.use is each]:
            groups[each] = Listing("releases", cited[(number - 1) * size : number * size], len(cited), number, size)
    context = {
        "exchange": exchange,
        "as_of": as_of,
        "numbered": numbered,
        "beside": [each for each in figures(ledger) if each.direction is numbered.direction],
        "groups": groups,
        "only": use,
        "sources": sources,
    }
    return page(request, "figure", context)


def _load(workspace: Workspace, exchange_id: str) -> tuple[Summary, Progress]:
    for exchange in summaries(workspace, [exchange_id]):
        return exchange, Progress(workspace, exchange_id)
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
