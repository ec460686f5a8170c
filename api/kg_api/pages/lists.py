"""One page of any collection, with what its template shows of each item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query

from kg.interface.web import Filters, Summary, View
from kg_api.pages import wording

PageNumber = Annotated[int, Query(ge=1, le=10_000_000)]

TITLES = {
    "exchanges": "Exchanges",
    "talks": "Talks",
    "agreements": "Agreements",
    "parties": "Parties",
    "people": "People",
    "bodies": "Ministries and offices",
    "statements": "Statements",
    "releases": "Reported releases",
    "captivities": "Reports of captivity",
    "articles": "Articles",
}
ACTORS = ("parties", "people", "bodies")
EVENTS = ("exchanges", "talks", "agreements")


@dataclass(frozen=True)
class Listing:
    collection: str
    items: Sequence[Any]
    total: int
    number: int
    size: int
    fit: tuple[bool, float] = (False, 0)
    """How well its first item fits a search. More is better."""

    @property
    def title(self) -> str:
        return TITLES[self.collection]

    @property
    def pages(self) -> int:
        return -(-self.total // self.size)


def listing(
    view: View, collection: str, size: int, number: int = 1, *, about: str | None = None, words: str = ""
) -> Listing:
    """Actors by name, and the rest newest first. `about` is a thing's id; a party includes its bodies and people."""
    offset = (number - 1) * size
    if about and (collection == "articles" or not about.startswith("party/")):
        ids, total = view.involving(about, collection, size, offset)
    else:
        filters, by_name = Filters(party=about, text=words), collection in ACTORS
        ids, total = view.page(
            collection, filters, by_name=by_name, limit=size, offset=offset, proposals_last=collection == "exchanges"
        )
    return Listing(collection, _items(view, collection, ids), total, number, size)


def best_matches(view: View, collection: str, words: str, size: int) -> Listing:
    """Things by how well they fit, and the rest newest first."""
    if collection not in ACTORS + EVENTS:
        return listing(view, collection, size, words=words)
    _, total = view.page(collection, Filters(text=words), by_name=False, limit=0)
    best = view.best_matches(collection, words, size)
    fit = (best[0].named, best[0].weight) if best else (False, 0)
    return Listing(collection, view.summaries([match.id for match in best]), total, 1, size, fit)


def in_order(events: Sequence[Summary]) -> list[Summary]:
    """The earliest first, as on a timeline."""
    return sorted(events, key=lambda event: (wording.date_in(event.label) or "~", event.id))


def _items(view: View, collection: str, ids: Sequence[str]) -> Sequence[Any]:
    if collection in ACTORS + EVENTS:
        return view.summaries(ids)
    if collection == "articles":
        return list(view.bylines([each.removeprefix("article/") for each in ids]).values())
    return view.claims_in_context(ids)
