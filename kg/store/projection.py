"""Brings the graph and the index up to date with the archive and the corrections.

Each step notes in the archive what it left stale, and clears the note only after the graph is written. A run that
was cut short is therefore finished by the next one.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path

from kg import link
from kg.gazetteer import PARTIES
from kg.link.corrections import anchors_of, corrected, entered_article, merges_parties
from kg.link.corrections.naming import shown_claims
from kg.link.corrections.overrides import Overrides
from kg.link.overriding import Describer
from kg.rdf import Names, article_graphs, thing_graphs
from kg.records import ActorKind, Article, Claims, Links, Mention, Thing, When, digest, slug
from kg.records.corrections import (
    AddAlias,
    AddCaptive,
    AddParty,
    Amend,
    Correction,
    EnterFigure,
    Merge,
    Reject,
    Separate,
)
from kg.store.archive import Archive
from kg.store.corrections.changed_figures import FigureWatch
from kg.store.corrections.file import as_json, as_line, parse
from kg.store.corrections.overrides import renew_overrides, stored_overrides
from kg.store.former_ids import FormerIds
from kg.store.graph import EmbeddedGraph
from kg.store.imports import Imports
from kg.store.index import Index
from kg.store.index.mentions import Mentions, Stale
from kg.store.index.rows import Projected
from kg.store.relinking import Relinking
from kg.store.remote.graph import RemoteGraph

_BATCH = 250
# For one write. Fewer and larger ones leave Oxigraph less to merge, and take more memory.
_MOST_TRIPLES, _MOST_OWNERS = 150_000, 10_000


@cache
def projection_version() -> str:
    """Changes with any code or data that shapes the derived tables and graphs, which are then made again."""
    package = Path(__file__).parents[1]
    stages = (path for stage in ("records", "ledger", "link", "rdf", "store") for path in (package / stage).rglob("*"))
    code = (path for path in stages if path.suffix in (".py", ".toml"))
    return digest(*(path.read_text("utf-8") for path in (*sorted(code), *sorted(PARTIES.glob("*.toml")))))


class Projection:
    def __init__(self, archive: Archive, graph: EmbeddedGraph | RemoteGraph, names: Names) -> None:
        self._archive, self._graph, self._names = archive, graph, names
        self.mentions = Mentions(archive)
        self._former_ids = FormerIds(archive)
        self.index = Index(archive, names)
        self.corrections = link.ActiveCorrections()
        self.recorded: Sequence[Correction] = []
        """All the corrections that were adopted last, also those that are undone."""
        self.watch = FigureWatch(graph, names)
        self.revision = 0
        """Grows when a catch-up that changed the graph has finished."""
        self.behind = False
        """Whether the last catch-up failed, and left the graph with half of a change."""
        self._written = False

    def start_again(self) -> None:
        """For an empty graph."""
        with self._archive.transaction():
            self.mentions.reset()
            self._relinking.reset()
            self.index.reset()
            self._archive.set("projected", "0")
            self._archive.set("corrections", "[]")
            self._archive.set("joined", "")
            self._archive.set("projection", projection_version())

    def stand_in_for(self, live: "Projection") -> None:
        """Gives a snapshot what the live projection holds in memory."""
        self.corrections, self.recorded, self.revision = live.corrections, live.recorded, live.revision

    def last_adopted(self) -> list[Correction]:
        return [parse(fields) for fields in json.loads(self._archive.setting("corrections") or "[]")]

    def adopt(self, recorded: Sequence[Correction]) -> None:
        """Puts these corrections in force, and marks as stale whatever differs from those projected last."""
        corrections = link.ActiveCorrections(recorded)
        before = {as_line(correction): correction for correction in self.last_adopted()}
        now = {as_line(correction): correction for correction in corrections.in_force}
        if list(before) != list(now):
            reordered = [line for line in before if line in now] != [line for line in now if line in before]
            changed = [c for line, c in (before | now).items() if reordered or (line in before) != (line in now)]
            # What a party's name stands for bears on every correction that names one.
            if any(_about_parties(correction) for correction in changed):
                changed = list((before | now).values())
            with self._archive.transaction():
                touched = sorted({article for correction in changed for article in self._touched_by(correction)})
                self.mentions.mark("claims", *touched)
                if self._archive.setting("projected") != "0":  # Else all is being made again, and nothing is news.
                    self._log(touched, link.ActiveCorrections(list(before.values())), corrections)
                self._archive.set("corrections", json.dumps([as_json(each) for each in corrections.in_force]))
        self.corrections, self.recorded = corrections, recorded

    def _touched_by(self, correction: Correction) -> list[str]:
        keys, articles = anchors_of(correction), []
        match correction:
            case Reject() | Amend() if article := self.mentions.article_of(correction.claim):
                articles = [article]
            case EnterFigure() | AddCaptive():
                articles = [correction.article]
            case Separate() if correction.article:
                articles = [correction.article]
            case Merge():
                keys = [correction.thing, correction.into]
            case AddParty():
                keys = [f"party/{slug(correction.label)}"]
            case AddAlias():
                keys = [f"party/{correction.party}"]
        return articles + [article for key in keys for article in self.mentions.at(key, "article")]

    def _log(self, article_ids: Iterable[str], before: link.ActiveCorrections, now: link.ActiveCorrections) -> None:
        """Tells those who follow the changes which articles a correction bears on."""
        for article_id in article_ids:
            stored = self._archive.fingerprint(article_id) is not None
            was, stays = (stored or article_id in corrections.figures for corrections in (before, now))
            if was or stays:
                self._archive.log(article_id, "updated" if was and stays else "added" if stays else "removed")

    def catch_up(self) -> None:
        try:
            self._collect_mentions()
            self._relinking.catch_up()
            self._former_ids.settle()
            renew_overrides(self._archive, self.mentions, self.corrections)
            with self._in_bulk_if_large():
                self._write("article", self._article)
                self._write("thing", self._thing)
            self._join_imports()
        except BaseException:
            self.behind = True
            raise
        self.revision += self._written
        self.behind = self._written = False

    @contextmanager
    def _in_bulk_if_large(self) -> Iterator[None]:
        waiting = self.mentions.count("article")
        if waiting > _BATCH and waiting > self.index.counts()["articles"] / 2:
            self.mentions.mark("bulk", "")
            self.index.suspend()
        yield
        if self.mentions.count("bulk"):
            self.index.resume()
            self._graph.compact()
            self.mentions.done("bulk", "")

    def _join_imports(self) -> None:
        imports = Imports(self._archive)
        if not imports.joined():
            self._written = True
            self._graph.join(imports.parts())
            imports.mark_joined()

    def stored(self, article_id: str) -> tuple[Article, Claims] | None:
        """An article with its claims as they were read, or the stand-in for the source of an entered figure."""
        if figure := self.corrections.figures.get(article_id):
            return entered_article(article_id, figure, self.corrections.parties)
        return self._archive.get(article_id)

    def resolve(self, node_id: str) -> str | None:
        """The present id of the thing that has, or once had, this one."""
        chain = list(self._former_ids.chain(node_id))
        present = next(filter(self.mentions.is_a_thing, chain), None)
        return present or next(filter(None, map(self._by_key, chain)), None)

    def _by_key(self, node_id: str) -> str | None:
        """Any mention's key leads to its thing, also one that was never an id in this store."""
        keys = (node_id, self.corrections.renamed(node_id), *self.corrections.known_by.get(node_id, ()))
        return next(filter(None, map(self.mentions.resolve, keys)), None)

    def describe(self, thing_id: str, as_of: str | None = None) -> Thing:
        return self._describer().describe(thing_id, self._describing(thing_id), as_of)

    @property
    def overrides(self) -> Overrides:
        return stored_overrides(self._archive)

    def _describer(self) -> Describer:
        return Describer(self._links(), self.corrections, self.overrides)

    def _describing(self, thing_id: str) -> list[Mention]:
        """The gazetteer describes a known party. Its mentions only say when it was reported."""
        kind, _, name = thing_id.partition("/")
        if kind == ActorKind.PARTY and name in self.corrections.parties.known and self.mentions.is_a_thing(thing_id):
            return self.mentions.first_and_last(thing_id)
        return self.mentions.of_thing(thing_id)

    def _links(self) -> Callable[[str], Links]:
        return cache(self.mentions.links)

    def _collect_mentions(self) -> None:
        while changes := self._archive.changes_after(int(self._archive.setting("projected") or 0), 10_000):
            with self._archive.transaction():
                self.mentions.mark("claims", *(article_id for _, article_id, _ in changes))
                self._archive.set("projected", str(changes[-1][0]))
        while article_ids := self.mentions.stale("claims", _BATCH):
            with self._archive.transaction():
                for article_id in article_ids:
                    self._collect(article_id)
                    self.mentions.done("claims", article_id)

    def _collect(self, article_id: str) -> None:
        self._relinking.note(article_id)
        if stored := self.stored(article_id):
            article, claims = stored
            mentions = link.mentions_in(article, claims, self.corrections)
            self.mentions.replace(article_id, mentions, (claim.id for claim in claims))
        else:
            self.mentions.replace(article_id, (), ())
        self._relinking.note(article_id)

    @property
    def _relinking(self) -> Relinking:
        return Relinking(self._archive, self.mentions, self.corrections)

    def _write(self, kind: Stale, project: Callable[[str], Projected]) -> None:
        while stale_ids := self.mentions.stale(kind, _MOST_OWNERS):
            batch = list(_first_batch(map(project, stale_ids)))
            self._written = True
            self._graph.replace({name: triples for each in batch for name, triples in each.graphs.items()})
            with self._archive.transaction():
                self.index.replace(batch)
                self.mentions.done(kind, *stale_ids[: len(batch)])
            del batch  # Else it would stay in memory while the next is made.

    def _article(self, article_id: str) -> Projected:
        owner = f"article/{article_id}"
        if (stored := self.stored(article_id)) is None:
            return Projected(owner, {self._names.graph(owner): [], self._names.graph(f"links/{article_id}"): []})
        article, claims = stored
        claims, links = corrected(claims, self.corrections), self.mentions.links(article_id)
        shown = shown_claims(claims, links, self.overrides)
        graphs = article_graphs(article, shown, links, self._names, claims, self.mentions.unplaced(article_id))
        return Projected(owner, graphs, _days([article.date]))

    def _thing(self, thing_id: str) -> Projected:
        self.watch.note(thing_id)
        mentions = self._describing(thing_id)
        if not mentions:
            return Projected(thing_id, {self._names.graph(thing_id): []})
        graphs = thing_graphs(self._describer().describe(thing_id, mentions), self._names)
        return Projected(thing_id, graphs, _days(mention.published for mention in mentions))


def _first_batch(projected: Iterable[Projected]) -> Iterator[Projected]:
    triples = 0
    for each in projected:
        yield each
        triples += sum(map(len, each.graphs.values()))
        if triples >= _MOST_TRIPLES:
            return


def _about_parties(correction: Correction) -> bool:
    return merges_parties(correction) or isinstance(correction, AddParty | AddAlias)


def _days(dates: Iterable[str | None]) -> tuple[date, date] | None:
    days = [day for value in dates for day in When(value).span or ()]
    return (min(days), max(days)) if days else None
