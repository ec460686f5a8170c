"""Derived tables: which thing each mention belongs to, and the work that the graph still waits for."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from kg.link.eras import UNDATED, day_of, is_of_events
from kg.records import ABOUT, ActorKind, Links, Mention, Placement, anchor
from kg.store.archive import Archive

Stale = Literal["claims", "thing", "article", "bulk"]
"""A note of the kind "bulk" says that a large write has begun, and has not been tidied up."""

_SCHEMA = (
    *(f"DROP TABLE IF EXISTS {table}" for table in ("mentions", "claim_articles", "stale")),
    """CREATE TABLE mentions (
        article TEXT, local TEXT, anchor TEXT NOT NULL, block TEXT NOT NULL, day INTEGER NOT NULL,
        thing TEXT, about INTEGER, reason TEXT, record TEXT NOT NULL, PRIMARY KEY (article, local))""",
    "CREATE INDEX mentions_by_block ON mentions (block, day)",
    "CREATE INDEX mentions_by_thing ON mentions (thing, article)",
    "CREATE INDEX mentions_by_anchor ON mentions (anchor, thing)",
    "CREATE TABLE claim_articles (claim TEXT PRIMARY KEY, article TEXT NOT NULL) WITHOUT ROWID",
    "CREATE INDEX claims_by_article ON claim_articles (article)",
    "CREATE TABLE stale (kind TEXT, id TEXT, PRIMARY KEY (kind, id)) WITHOUT ROWID",
)
_MENTION = TypeAdapter(Mention)
_REMEMBERED = 2**15
_IN_ERA = "block = ? AND day BETWEEN ? AND ?"


class Era(NamedTuple):
    """The part of a block from one day to another. Most blocks are one era."""

    block: str
    first: int
    last: int


class Mentions:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def reset(self) -> None:
        self._archive.keep_ids(self._archive.given_ids())
        for statement in _SCHEMA:
            self._archive.rows(statement)

    def replace(self, article_id: str, mentions: Sequence[Mention], claim_ids: Iterable[str]) -> None:
        run = self._archive.rows
        self._keep_ids(article_id, mentions)
        self._mark_things(article_id)
        run("DELETE FROM mentions WHERE article = ?", article_id)
        run("DELETE FROM claim_articles WHERE article = ?", article_id)
        sql = "INSERT INTO mentions (article, local, anchor, block, day, thing, record) VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._archive.for_each(sql, map(_row, mentions))
        self._mark_things(article_id)
        claims = ((claim_id, article_id) for claim_id in claim_ids)
        self._archive.for_each("INSERT OR REPLACE INTO claim_articles VALUES (?, ?)", claims)
        self.mark("article", article_id)

    def _keep_ids(self, article_id: str, mentions: Sequence[Mention]) -> None:
        """A mention that is read in other words has another local name. Its id passes to the new ones of its block."""
        before = self._archive.rows("SELECT local, block, thing FROM mentions WHERE article = ?", article_id)
        old, new = {local for local, *_ in before}, {mention.local for mention in mentions}
        arrived = [mention for mention in mentions if mention.local not in old]
        for local, block, thing in before:
            heirs = [] if local in new else [mention.local for mention in arrived if mention.block == block]
            if thing:
                self._archive.keep_ids((thing, article_id, each) for each in (local, *heirs))

    def assign(self, eras: Collection[Era], placements: Iterable[Placement]) -> None:
        """Where a mention moves, its article's links go stale, and so does each thing that may point at it."""
        sql = f"SELECT article, local, thing, about, reason FROM mentions WHERE {_IN_ERA}"
        before = {row[:2]: row[2:] for era in eras for row in self._archive.rows(sql, *era)}
        moved, left = [], []
        for placement in placements:
            mention = placement.mention
            key = mention.article, mention.local
            about = _prominence(mention) if placement.about else None
            now = placement.thing, about, placement.reason or None
            if before[key] != now:
                moved.append((*now, *key))
                if before[key][0]:
                    left.append((before[key][0], *key))
        self._archive.keep_ids(left)
        # A mention that was in no thing may join one too. If its article is stale, that one's things already are.
        settled = self._not_stale({article_id for *_, article_id, _ in moved})
        around = {article_id for _, article_id, _ in left}.union(settled)
        only_events = all(is_of_events(era.block) for era in eras)
        for article_id in around:
            self._mark_things(article_id, only_events=only_events)
        sql = "UPDATE mentions SET thing = ?, about = ?, reason = ? WHERE article = ? AND local = ?"
        self._archive.for_each(sql, moved)
        self.mark("article", *{article_id for *_, article_id, _ in moved})
        self.mark("thing", *{thing for thing, *_ in moved if thing})

    def in_era(self, era: Era) -> list[Mention]:
        return self._load(era.block, f"SELECT record FROM mentions WHERE {_IN_ERA}", *era)

    def first_and_last(self, block: str) -> list[Mention]:
        """By their days. Undated ones serve only where there are no others."""
        dated = f"FROM mentions WHERE block = ?1 AND day > {UNDATED}"
        days = f"(SELECT min(day) {dated}), (SELECT max(day) {dated})"
        ends = self._load(block, f"SELECT record FROM mentions WHERE block = ?1 AND day IN ({days})", block)
        return ends or self.in_era(Era(block, UNDATED, UNDATED))

    def of_thing(self, thing_id: str) -> list[Mention]:
        return self._load(thing_id, "SELECT record FROM mentions WHERE thing = ?", thing_id)

    def at(self, node_id: str, column: Literal["block", "article", "thing"]) -> list[str]:
        """The blocks, articles or things that hold the mentions with this key."""
        return self._archive.column(f"SELECT DISTINCT {column} FROM mentions WHERE anchor = ?", anchor(node_id))

    def article_of(self, claim_id: str) -> str | None:
        article: str | None = self._archive.value("SELECT article FROM claim_articles WHERE claim = ?", claim_id)
        return article

    def articles_of(self, claim_ids: Iterable[str]) -> list[str]:
        sql = "SELECT DISTINCT article FROM claim_articles WHERE claim IN (SELECT value FROM json_each(?))"
        return self._archive.column(sql, json.dumps(list(claim_ids)))

    def links(self, article_id: str) -> Links:
        sql = "SELECT local, thing, about FROM mentions WHERE article = ? AND thing IS NOT NULL"
        rows = self._archive.rows(sql, article_id)
        subjects = [(about, thing) for _, thing, about in rows if about is not None]
        return {local: thing for local, thing, _ in rows} | ({ABOUT: min(subjects)[1]} if subjects else {})

    def unplaced(self, article_id: str) -> dict[str, str]:
        """For each of its mentions that is too weak to be a thing, why."""
        sql = "SELECT local, reason FROM mentions WHERE article = ? AND reason IS NOT NULL"
        return dict(self._archive.rows(sql, article_id))

    def why_no_thing(self, key: str) -> str | None:
        """Why the mentions with this key are in no thing."""
        reason: str | None = self._archive.value("SELECT min(reason) FROM mentions WHERE anchor = ?", anchor(key))
        return reason

    def is_a_thing(self, thing_id: str) -> bool:
        return bool(self._archive.value("SELECT 1 FROM mentions WHERE thing = ? LIMIT 1", thing_id))

    def resolve(self, key: str) -> str | None:
        """The thing that a mention key belongs to now."""
        thing: str | None = self._archive.value("SELECT min(thing) FROM mentions WHERE anchor = ?", anchor(key))
        return thing

    def stale(self, kind: Stale, limit: int) -> list[str]:
        return self._archive.column("SELECT id FROM stale WHERE kind = ? ORDER BY id LIMIT ?", kind, limit)

    def count(self, kind: Stale) -> int:
        count: int = self._archive.value("SELECT count(*) FROM stale WHERE kind = ?", kind)
        return count

    def done(self, kind: Stale, *stale_ids: str) -> None:
        self._archive.for_each("DELETE FROM stale WHERE kind = ? AND id = ?", ((kind, each) for each in stale_ids))

    def mark(self, kind: Stale, *stale_ids: str) -> None:
        self._archive.for_each("INSERT OR IGNORE INTO stale VALUES (?, ?)", ((kind, each) for each in stale_ids))

    def _not_stale(self, article_ids: set[str]) -> list[str]:
        noted = "SELECT 1 FROM stale WHERE kind = 'article' AND stale.id = value"
        sql = f"SELECT value FROM json_each(?) WHERE NOT EXISTS ({noted})"
        return self._archive.column(sql, json.dumps(list(article_ids))) if article_ids else []

    def _mark_things(self, article_id: str, *, only_events: bool = False) -> None:
        """No actor points at an event, so none goes stale when only events move."""
        sql = "SELECT DISTINCT thing FROM mentions WHERE article = ? AND thing IS NOT NULL"
        things = self._archive.column(sql, article_id)
        self.mark("thing", *(filter(is_of_events, things) if only_events else things))

    def _load(self, owner: str, sql: str, *parameters: object) -> list[Mention]:
        """`owner` is the block or the thing whose mentions these are."""
        parse = _MENTION.validate_json if is_of_events(owner) else _actor_mention
        return [parse(record) for record in self._archive.column(sql, *parameters)]


@lru_cache(_REMEMBERED)
def _actor_mention(record: str) -> Mention:
    """Write after write names the same few people, and each of those needs all their mentions."""
    return _MENTION.validate_json(record)


def is_of_a_party(block: str) -> bool:
    """Such a block is one thing, whose id is the block's name, so it needs no linking."""
    return block.startswith(f"{ActorKind.PARTY}/")


def _row(mention: Mention) -> tuple[object, ...]:
    thing = mention.block if is_of_a_party(mention.block) else None
    record = _MENTION.dump_json(mention, exclude_defaults=True).decode()
    return mention.article, mention.local, anchor(mention.key), mention.block, day_of(mention), thing, record


def _prominence(mention: Mention) -> int:
    """Of several exchanges, an article is about the one with the lowest number."""
    return -1 if mention.event and mention.event.main else mention.claim.evidence.start
