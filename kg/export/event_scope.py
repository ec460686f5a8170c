"""A scope in which the filters choose events, so that every format holds the same ones, each of them whole."""

from functools import cached_property

import pyoxigraph as ox

from kg.export.scope import EVENT_TIES, Scope
from kg.store.index import Filters

_COLLECTIONS = {"exchange": "exchanges", "agreement": "agreements", "talks": "talks", "release": "releases"}


class EventScope(Scope):
    def ids(self, collection: str) -> list[str]:
        if collection not in _COLLECTIONS.values():
            return super().ids(collection)
        return [each for each in self._matches(collection, Filters()) if each in self._kept]

    def holds(self, node_id: str) -> bool:
        return node_id in self._kept or node_id.partition("/")[0] not in _COLLECTIONS

    def held(self, quads: list[ox.Quad]) -> list[ox.Quad]:
        def is_held(term: object) -> bool:
            return not isinstance(term, ox.NamedNode) or self.holds(self.contents.names.id(term.value) or "")

        return [quad for quad in quads if is_held(quad.subject) and is_held(quad.object)]

    def articles(self) -> list[str]:
        """Also the reports of these events from other days, and those that do not name the party."""
        articles = {*super().articles(), *self._catalogue.owners(self.ids("releases")).values()}
        # An undated agreement, or the standing node of talks, gathers the reports of years.
        dated = (event.id for collection in EVENT_TIES for event in self.summaries(collection) if event.date)
        for event_id in (*self.ids("exchanges"), *dated):
            articles.update(self._catalogue.articles_on(event_id))
        return sorted(articles)

    def _starting_things(self) -> set[str]:
        return super()._starting_things() | {each for each in self._kept if not each.startswith("release/")}

    @cached_property
    def _kept(self) -> set[str]:
        """What the filters match, and what belongs to the exchanges that they match."""
        matching, resolve = super().ids, self.contents.projection.mentions.resolve
        exchanges = matching("exchanges")
        kept = {*exchanges, *matching("agreements"), *matching("talks")}
        kept |= {release for release in matching("releases") if resolve(release) is None}
        for exchange in exchanges:
            for collection in ("releases", *EVENT_TIES):
                kept |= self._of_the_exchange(exchange, collection, ())
        return kept
