"""The part of a store that an export's filters keep. Only ids are held in memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pyoxigraph as ox

from kg.errors import NotFoundError
from kg.export.options import ExportOptions
from kg.records import EventKind, Tie
from kg.store.contents import Contents
from kg.store.index import Filters
from kg.store.index.catalogue import Catalogue
from kg.store.views import lookup
from kg.store.views.summaries import Summary, summaries

_BATCH = 25
EVENT_TIES = {"agreements": Tie.AGREEMENT, "talks": Tie.TALKS}


class Scope:
    def __init__(self, contents: Contents, options: ExportOptions) -> None:
        self.contents = contents
        self._catalogue = Catalogue(contents.archive)
        self.party = None if options.party is None else lookup.present_id(contents, options.party, ["party"])
        self._exchange = None if options.exchange is None else self._one_exchange(options.exchange)
        since, until = options.days
        self._filters = Filters(party=self.party, since=since, until=until)

    def _matches(self, collection: str, filters: Filters) -> list[str]:
        index = self.contents.projection.index
        by_name = collection == "people"
        ids, _ = index.page(collection, filters, by_name=by_name, limit=-1, offset=0)
        return ids if by_name else ids[::-1]

    def _one_exchange(self, given: str) -> str:
        try:
            return lookup.present_id(self.contents, given, [EventKind.EXCHANGE])
        except NotFoundError:
            index = self.contents.projection.index
            found, total = index.page("exchanges", Filters(text=given), by_name=False, limit=5, offset=0)
            if not given.strip() or not total:
                raise
        if total > 1:
            raise NotFoundError(f"{given!r} fits {total} exchanges, among them {', '.join(found)}: give one id")
        return found[0]

    def ids(self, collection: str) -> list[str]:
        """What the REST list of this name holds under the same filters: oldest first, and people by name."""
        ids = self._matches(collection, self._filters)
        kept = self._of_the_exchange(self._exchange, collection, ids) if self._exchange else set(ids)
        return [each for each in ids if each in kept]

    def summaries(self, collection: str) -> Iterator[Summary]:
        for ids in batched(self.ids(collection)):
            yield from summaries(self.contents, ids)

    def _of_the_exchange(self, exchange: str, collection: str, ids: Sequence[str]) -> set[str]:
        if collection == "exchanges":
            return {exchange}
        if tie := EVENT_TIES.get(collection):
            return {ref.id for ref in summaries(self.contents, [exchange])[0].ties[tie]}
        if collection == "releases":
            return {f"release/{m.local}" for m in self.contents.projection.mentions.of_thing(exchange) if m.release}
        articles = set(self._catalogue.articles_on(exchange))
        if collection == "people":
            return self._mentioned_in(articles)
        return {each for each, article in self._catalogue.owners(ids).items() if article in articles}

    def articles(self) -> list[str]:
        """Those published in the days asked for, that mention the party and the exchange."""
        days = replace(self._filters, party=None)
        ids = self._matches("articles", days)
        kept = {each.removeprefix("article/") for each in ids}
        for thing in filter(None, (self.party, self._exchange)):
            kept.intersection_update(self._catalogue.articles_on(thing))
        return sorted(kept)

    def things(self) -> Iterator[list[Summary]]:
        """In batches, all that the kept articles mention, and then all that those things are tied to."""
        seen: set[str] = set()
        waiting = self._starting_things()
        while due := sorted(filter(self.holds, waiting - seen)):
            seen |= waiting
            for ids in batched(due):
                batch = summaries(self.contents, ids)
                yield batch
                for thing in batch:
                    waiting |= _tied_to(thing)

    def holds(self, node_id: str) -> bool:
        """Whether a node comes along when a kept article or thing mentions it."""
        return True

    def held(self, quads: list[ox.Quad]) -> list[ox.Quad]:
        """Without those that tell of a node that does not come along."""
        return quads

    def _starting_things(self) -> set[str]:
        return self._mentioned_in(self.articles())

    def _mentioned_in(self, article_ids: Iterable[str]) -> set[str]:
        links = self.contents.projection.mentions.links
        return {thing for article_id in article_ids for thing in links(article_id).values()}


def _tied_to(thing: Summary) -> set[str]:
    refs = [post.principal for post in thing.posts if post.principal]
    for tied in thing.ties.values():
        refs += tied
    return {ref.id for ref in refs}


def batched(ids: Sequence[str], size: int = _BATCH) -> Iterator[Sequence[str]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))
