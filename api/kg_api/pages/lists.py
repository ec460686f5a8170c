"""One page of any collection, with what its template shows of each item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query

from kg.store.index import Filters
from kg.store.index.catalogue import Byline, Catalogue
from kg.store.views.articles import claims_in_context
from kg.store.views.summaries import Summary, summaries
from kg.store.workspace import Workspace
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

    @property
    def title(self) -> str:
        return TITLES[self.collection]

    @property
    def pages(self) -> int:
        return -(-self.total // self.size)


@dataclass(frozen=True)
class Source(Byline):
    label: str
    """Its title, else its id. `title` falls back on its first words, which a server may have to withhold."""


def listing(
    workspace: Workspace, collection: str, size: int, number: int = 1, *, about: str | None = None, words: str = ""
) -> Listing:
    """Actors by name, and the rest newest first. `about` is a thing's id; a party includes its bodies and people."""
    offset = (number - 1) * size
    if about and (collection == "articles" or not about.startswith("party/")):
        ids, total = Catalogue(workspace.archive).involving(about, collection, size, offset)
    else:
        filters, by_name = Filters(party=about, text=words), collection in ACTORS
        ids, total = workspace.projection.index.page(collection, filters, by_name=by_name, limit=size, offset=offset)
    return Listing(collection, _items(workspace, collection, ids), total, number, size)


def best_matches(workspace: Workspace, collection: str, words: str, size: int) -> Listing:
    """Of the first hundred things that match, those that most articles mention."""
    if collection not in ACTORS + EVENTS:
        return listing(workspace, collection, size, words=words)
    ids, total = workspace.projection.index.page(collection, Filters(text=words), by_name=False, limit=100, offset=0)
    coverage = Catalogue(workspace.archive).coverage(ids)
    ids.sort(key=lambda each: -coverage.get(each, 0))
    return Listing(collection, _items(workspace, collection, ids[:size]), total, 1, size)


def bylines(workspace: Workspace, article_ids: Sequence[str]) -> dict[str, Source]:
    catalogue = Catalogue(workspace.archive)
    refs = catalogue.refs(f"article/{each}" for each in article_ids)
    labels = {ref.id.removeprefix("article/"): ref.label for ref in refs.values()}
    found = {
        key: Source(**vars(each), label=labels.get(key, key)) for key, each in catalogue.bylines(article_ids).items()
    }
    # The source of an entered figure is in no archive.
    for stored in filter(None, map(workspace.projection.stored, set(article_ids) - set(found))):
        article = stored[0]
        title = article.title or article.id
        found[article.id] = Source(article.id, title, article.date, article.publisher, title)
    return {each: found[each] for each in article_ids if each in found}


def in_order(events: Sequence[Summary]) -> list[Summary]:
    """The earliest first, as on a timeline."""
    return sorted(events, key=lambda event: (wording.date_in(event.label) or "~", event.id))


def _items(workspace: Workspace, collection: str, ids: Sequence[str]) -> Sequence[Any]:
    if collection in ACTORS + EVENTS:
        return summaries(workspace, ids)
    if collection == "articles":
        return list(bylines(workspace, [each.removeprefix("article/") for each in ids]).values())
    return list(claims_in_context(workspace, ids))
