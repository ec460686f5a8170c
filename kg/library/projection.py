"""Brings the graph and the index up to date with the archive.

Each step notes in the archive what it left stale, and clears the note only after the graph is written. A run that
was cut short is therefore finished by the next one.
"""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import chain
from pathlib import Path

from kg import link
from kg.gazetteer import PARTIES
from kg.rdf import Graphs, Names, article_graphs, thing_graphs
from kg.records import When, digest
from kg.store.archive import Archive
from kg.store.graph import EmbeddedGraph
from kg.store.index import Index
from kg.store.mentions import Mentions, Stale

_BATCH = 50
Projected = tuple[str, Graphs, tuple[date, date] | None]
"""An article's or thing's id, its graphs, and the days on which it was reported."""


def projection_version() -> str:
    """Changes with any code or data that shapes the derived tables and graphs, which are then made again."""
    package = Path(__file__).parents[1]
    code = (path for stage in ("records", "link", "rdf", "store") for path in (package / stage).glob("*.py"))
    return digest(*(path.read_text("utf-8") for path in (*sorted(code), *sorted(PARTIES.glob("*.toml")))))


class Projection:
    def __init__(self, archive: Archive, graph: EmbeddedGraph, names: Names) -> None:
        self._archive, self._graph, self._names = archive, graph, names
        self.mentions = Mentions(archive)
        self.index = Index(archive, names)

    def start_again(self) -> None:
        self._graph.clear()
        with self._archive.transaction():
            self.mentions.reset()
            self.index.reset()
            self._archive.set("projected", "0")
            self._archive.set("projection", projection_version())

    def catch_up(self) -> None:
        self._collect_mentions()
        self._relink()
        self._write("article", self._article)
        self._write("thing", self._thing)

    def _collect_mentions(self) -> None:
        while changes := self._archive.changes_after(int(self._archive.setting("projected") or 0), _BATCH):
            with self._archive.transaction():
                for _, article_id in changes:
                    stored = self._archive.get(article_id)
                    self.mentions.replace(article_id, link.mentions_in(*stored) if stored else ())
                self._archive.set("projected", str(changes[-1][0]))

    def _relink(self) -> None:
        while blocks := self.mentions.stale("block", _BATCH):
            with self._archive.transaction():
                for block in blocks:
                    for thing_id, mentions in link.group(self.mentions.in_block(block)).items():
                        self.mentions.assign(thing_id, mentions)
                    self.mentions.done("block", block)

    def _write(self, kind: Stale, project: Callable[[str], Projected]) -> None:
        while stale_ids := self.mentions.stale(kind, _BATCH):
            batch = [project(stale_id) for stale_id in stale_ids]
            self._graph.replace({name: triples for _, graphs, _ in batch for name, triples in graphs.items()})
            with self._archive.transaction():
                for stale_id, (owner, graphs, reported) in zip(stale_ids, batch, strict=True):
                    self.index.replace(owner, chain(*graphs.values()), reported)
                    self.mentions.done(kind, stale_id)

    def _article(self, article_id: str) -> Projected:
        stored = self._archive.get(article_id)
        assert stored is not None
        article, claims = stored
        graphs = article_graphs(article, claims, self.mentions.links(article_id), self._names)
        return f"article/{article_id}", graphs, _days([article.date])

    def _thing(self, thing_id: str) -> Projected:
        mentions = self.mentions.of_thing(thing_id)
        if not mentions:
            return thing_id, {self._names.graph(thing_id): []}, None
        links = {mention.article: self.mentions.links(mention.article) for mention in mentions}
        graphs = thing_graphs(link.describe(thing_id, mentions, links), self._names)
        return thing_id, graphs, _days(mention.published for mention in mentions)


def _days(dates: Iterable[str | None]) -> tuple[date, date] | None:
    days = [day for value in dates for day in When(value).span or ()]
    return (min(days), max(days)) if days else None
