"""The page of an agreement or a round of talks."""

from itertools import groupby

from fastapi import Request, Response

from kg.interface.web import Backend
from kg.records import EventKind, Tie
from kg_api.pages import data
from kg_api.pages.lists import Listing, in_order
from kg_api.pages.rendering import page

_REPORTS_ON_A_PAGE = 25
_OUTCOMES = 50


def show(request: Request, backend: Backend, event_id: str, number: int) -> Response:
    with backend.read() as view:
        found = view.summaries([event_id])
        if not found:
            raise data.missing(event_id)
        mentions = view.mentions(event_id)
        mentions.sort(key=lambda mention: (mention.published or "~", mention.article, mention.claim.evidence))
        reports = [list(each) for _, each in groupby(mentions, lambda mention: mention.article)]
        shown = reports[(number - 1) * _REPORTS_ON_A_PAGE : number * _REPORTS_ON_A_PAGE]
        outcomes = view.outcomes(event_id)[:_OUTCOMES]
        related = view.summaries([*(ref.id for ref in found[0].ties[Tie.TALKS]), *outcomes])
        life = view.life(event_id) if found[0].kind == EventKind.AGREEMENT else ()
        cited = [*(report[0].article for report in shown), *(step.article for step in life)]
        context = {
            "event": found[0],
            "reports": Listing("articles", shown, len(reports), number, _REPORTS_ON_A_PAGE),
            "sources": view.bylines(cited),
            "life": life,
            "related": in_order(related),
        }
    return page(request, "event", context)
