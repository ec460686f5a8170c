"""Derived tables: which thing each mention belongs to, and the work that the graph still waits for."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import TypeAdapter

from kg.records import ABOUT, Links, Mention, Placement, anchor
from kg.store.archive import Archive

Stale = Literal["claims", "block", "thing", "article", "bulk"]
"""A note of the kind "bulk" says that a large write has begun, and has not been tidied up."""

_SCHEMA = (
    *(f"DROP TABLE IF EXISTS {table}" for table in ("mentions", "claim_articles", "stale")),
    """CREATE TABLE mentions (
        article TEXT, local TEXT, anchor TEXT NOT NULL, block TEXT NOT NULL, thing TEXT, about INTEGER,
        record TEXT NOT NULL, PRIMARY KEY (article, local))""",
    "CREATE INDEX mentions_by_block ON mentions (block)",
    "CREATE INDEX mentions_by_thing ON mentions (thing, article)",
    "CREATE INDEX mentions_by_anchor ON mentions (anchor, thing)",
    "CREATE TABLE claim_articles (claim TEXT PRIMARY KEY, article TEXT NOT NULL) WITHOUT ROWID",
    "CREATE INDEX claims_by_article ON claim_articles (article)",
    "CREATE TABLE stale (kind TEXT, id TEXT, PRIMARY KEY (kind, id)) WITHOUT ROWID",
)
_MENTION = TypeAdapter(Mention)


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
        self._mark_mentioned(article_id, "block")
        self._mark_mentioned(article_id, "thing")
        run("DELETE FROM mentions WHERE article = ?", article_id)
        run("DELETE FROM claim_articles WHERE article = ?", article_id)
        rows = ((article_id, m.local, anchor(m.key), m.block, _record(m)) for m in mentions)
        self._archive.for_each("INSERT INTO mentions VALUES (?, ?, ?, ?, NULL, NULL, ?)", rows)
        claims = ((claim_id, article_id) for claim_id in claim_ids)
        self._archive.for_each("INSERT OR REPLACE INTO claim_articles VALUES (?, ?)", claims)
        self._mark_mentioned(article_id, "block")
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

    def assign(self, blocks: Iterable[str], placements: Iterable[Placement]) -> None:
        """Where a mention moves, its article's links go stale, and so does each thing that may point at it."""
        sql = "SELECT article, local, thing, about FROM mentions WHERE block = ?"
        before = {row[:2]: row[2:] for block in blocks for row in self._archive.rows(sql, block)}
        moved, left = [], []
        for placement in placements:
            mention = placement.mention
            key = mention.article, mention.local
            about = _prominence(mention) if placement.about else None
            old_thing, old_about = before[key]
            if (old_thing, old_about) != (placement.thing, about):
                moved.append((placement.thing, about, *key))
                if old_thing:
                    left.append((old_thing, *key))
        self._archive.keep_ids(left)
        # A mention that was in no thing may join one too. If its article is stale, that one's things already are.
        settled = self._not_stale({article_id for _, _, article_id, _ in moved})
        for article_id in {article_id for _, article_id, _ in left}.union(settled):
            self._mark_mentioned(article_id, "thing")
        self._archive.for_each("UPDATE mentions SET thing = ?, about = ? WHERE article = ? AND local = ?", moved)
        self.mark("article", *{article_id for _, _, article_id, _ in moved})
        self.mark("thing", *{thing for thing, *_ in moved if thing})

    def in_block(self, block: str) -> list[Mention]:
        return self._load("SELECT record FROM mentions WHERE block = ?", block)

    def of_thing(self, thing_id: str) -> list[Mention]:
        return self._load("SELECT record FROM mentions WHERE thing = ?", thing_id)

    def anchors_in(self, column: Literal["block", "article"], value: str) -> list[str]:
        return self._archive.column(f"SELECT DISTINCT anchor FROM mentions WHERE {column} = ?", value)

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

    def _mark_mentioned(self, article_id: str, kind: Literal["block", "thing"]) -> None:
        sql = f"INSERT OR IGNORE INTO stale SELECT ?, {kind} FROM mentions WHERE article = ? AND {kind} IS NOT NULL"
        self._archive.rows(sql, kind, article_id)

    def _load(self, sql: str, parameter: str) -> list[Mention]:
        return [_MENTION.validate_json(record) for record in self._archive.column(sql, parameter)]


def _record(mention: Mention) -> str:
    return _MENTION.dump_json(mention, exclude_defaults=True).decode()


def _prominence(mention: Mention) -> int:
    """Of several exchanges, an article is about the one with the lowest number."""
    return -1 if mention.event and mention.event.main else mention.claim.evidence.start
