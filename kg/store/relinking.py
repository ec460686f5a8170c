"""Links again the eras in which mentions have come or gone, with those that corrections tie to them."""

import json
from collections.abc import Iterable

from kg import link
from kg.link import eras
from kg.link.corrections import ActiveCorrections, anchors_of
from kg.records import Mention, anchor
from kg.store.archive import Archive
from kg.store.index.mentions import Era, Mentions, is_of_a_party

_SCHEMA = (
    *(f"DROP TABLE IF EXISTS {table}" for table in ("stale_days", "cuts")),
    "CREATE TABLE stale_days (block TEXT, day INTEGER, PRIMARY KEY (block, day)) WITHOUT ROWID",
    "CREATE TABLE cuts (block TEXT PRIMARY KEY, days TEXT NOT NULL) WITHOUT ROWID",
)
_BATCH = 2000

Place = tuple[str, int]
"""A block, and a day in it."""


class Relinking:
    def __init__(self, archive: Archive, mentions: Mentions, corrections: ActiveCorrections) -> None:
        self._archive, self._mentions, self._corrections = archive, mentions, corrections

    def reset(self) -> None:
        for statement in _SCHEMA:
            self._archive.rows(statement)

    def note(self, article_id: str) -> None:
        """Call this before and after an article's mentions change."""
        rows = self._archive.rows("SELECT block, day, anchor FROM mentions WHERE article = ?", article_id)
        self._mark((block, day) for block, day, _ in rows if not is_of_a_party(block))
        # Once a mention is gone, nothing leads from its era to those that corrections tied it to.
        self._mark(self._tied(each for *_, each in rows))

    def catch_up(self) -> None:
        with self._archive.transaction():
            for block in filter(eras.is_of_events, self._archive.column("SELECT DISTINCT block FROM stale_days")):
                self._cut_again(block)
        while stale := self._archive.rows("SELECT block, day FROM stale_days LIMIT ?", _BATCH):
            with self._archive.transaction():
                finished: set[Era] = set()
                for era in map(self._era_at, stale):
                    if era not in finished:
                        finished |= self._relink(era)

    def _cut_again(self, block: str) -> None:
        """An era whose first or last day has changed is stale, even if none of its mentions is new."""
        days = dict(self._archive.rows("SELECT day, count(*) FROM mentions WHERE block = ? GROUP BY day", block))
        before, now = self._cuts(block), eras.cuts_of(days)
        if now != before:
            self._mark((block, day) for day in days if eras.era_of(day, before) != eras.era_of(day, now))
            self._archive.rows("INSERT OR REPLACE INTO cuts VALUES (?, ?)", block, json.dumps(now))

    def _cuts(self, block: str) -> list[int]:
        cuts: list[int] = json.loads(self._archive.value("SELECT days FROM cuts WHERE block = ?", block) or "[]")
        return cuts

    def _era_at(self, place: Place) -> Era:
        block, day = place
        return Era(block, *eras.era_of(day, self._cuts(block)))

    def _relink(self, first: Era) -> set[Era]:
        """Gives the eras that were linked together."""
        reached, waiting = {first}, [first]
        mentions: list[Mention] = []
        while waiting:
            loaded = self._mentions.in_era(waiting.pop())
            mentions += loaded
            anchors = (anchor(mention.key) for mention in loaded) if self._corrections.ties else ()
            tied = set(map(self._era_at, self._tied(anchors))) - reached
            reached |= tied
            waiting += tied
        cuts = {era.block: self._cuts(era.block) for era in reached}
        self._mentions.assign(reached, link.place(mentions, self._corrections, cuts))
        self._archive.for_each("DELETE FROM stale_days WHERE block = ? AND day BETWEEN ? AND ?", reached)
        return reached

    def _tied(self, anchors: Iterable[str]) -> list[Place]:
        ties = (correction for each in set(anchors) for correction in self._corrections.ties.get(each, ()))
        others = {other for tie in ties for other in anchors_of(tie)}
        sql = "SELECT DISTINCT block, day FROM mentions WHERE anchor = ?"
        return [place for other in others for place in self._archive.rows(sql, other)]

    def _mark(self, places: Iterable[Place]) -> None:
        self._archive.for_each("INSERT OR IGNORE INTO stale_days VALUES (?, ?)", places)
