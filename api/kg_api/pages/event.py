"""The page of an agreement or a round of talks."""

from itertools import groupby

from fastapi import Request, Response

from kg.rdf import PL
from kg.records import Tie
from kg.store.views.summaries import summaries
from kg.store.workspace import Workspace
from kg_api.pages import data
from kg_api.pages.lists import Listing, bylines, in_order
from kg_api.pages.rendering import page

_REPORTS_ON_A_PAGE = 25
_OUTCOMES = 50


def show(request: Request, workspace: Workspace, event_id: str, number: int) -> Response:
    with workspace.lock:
        if not (found := summaries(workspace, [event_id])):
            raise data.missing(event_id)
        mentions = workspace.projection.mentions.of_thing(event_id)
        mentions.sort(key=lambda mention: (mention.published or "~", mention.article, mention.claim.evidence))
        reports = [list(each) for _, each in groupby(mentions, lambda mention: mention.article)]
        shown = reports[(number - 1) * _REPORTS_ON_A_PAGE : number * _REPORTS_ON_A_PAGE]
        pointers = workspace.graph.pointing_at([workspace.names.iri(event_id)], [PL.talks, PL.agreement])
        outcomes = sorted(workspace.names.id(subject.value) or "" for subject, *_ in pointers)[:_OUTCOMES]
        related = summaries(workspace, [*(ref.id for ref in found[0].ties[Tie.TALKS]), *outcomes])
        context = {
            "event": found[0],
            "reports": Listing("articles", shown, len(reports), number, _REPORTS_ON_A_PAGE),
            "sources": bylines(workspace, [report[0].article for report in shown]),
            "related": in_order(related),
        }
    return page(request, "event", context)
