"""Derived tables: which thing each mention belongs to, and the work that the graph still waits for."""

from collections.abc import Iterable
from typing import Literal

from pydantic import TypeAdapter

from kg.records import Links, Mention
from kg.store.archive import Archive

Stale = Literal["block", "thing", "article"]

_SCHEMA = (
    "DROP TABLE IF EXISTS mentions",
    "DROP TABLE IF EXISTS stale",
    """CREATE TABLE mentions (
        article TEXT, local TEXT, key TEXT NOT NULL, block TEXT NOT NULL, thing TEXT, record TEXT NOT NULL,
        PRIMARY KEY (article, local))""",
    "CREATE INDEX mentions_by_block ON mentions (block)",
    "CREATE INDEX mentions_by_thing ON mentions (thing)",
    "CREATE INDEX mentions_by_key ON mentions (key)",
    "CREATE TABLE stale (kind TEXT, id TEXT, PRIMARY KEY (kind, id))",
)
_MENTION = TypeAdapter(Mention)


class Mentions:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def reset(self) -> None:
        for statement in _SCHEMA:
            self._archive.rows(statement)

    def replace(self, article_id: str, mentions: Iterable[Mention]) -> None:
        self._touch(article_id, "block")
        self._touch(article_id, "thing")
        self._archive.rows("DELETE FROM mentions WHERE article = ?", article_id)
        for mention in mentions:
            record = _MENTION.dump_json(mention, exclude_defaults=True).decode()
            row = (article_id, mention.local, mention.key, mention.block, record)
            self._archive.rows("INSERT INTO mentions VALUES (?, ?, ?, ?, NULL, ?)", *row)
        self._touch(article_id, "block")
        self._mark("article", article_id)

    def assign(self, thing_id: str, mentions: Iterable[Mention]) -> None:
        """Where a mention moves, its article's links go stale, and so does each thing that may point at it."""
        for mention in mentions:
            where = (mention.article, mention.local)
            before = self._archive.value("SELECT thing FROM mentions WHERE article = ? AND local = ?", *where)
            if before == thing_id:
                continue
            if before:
                self._touch(mention.article, "thing")
                self._mark("article", mention.article)
            self._archive.rows("UPDATE mentions SET thing = ? WHERE article = ? AND local = ?", thing_id, *where)
            self._mark("thing", thing_id)

    def in_block(self, block: str) -> list[Mention]:
        return self._load("SELECT record FROM mentions WHERE block = ?", block)

    def of_thing(self, thing_id: str) -> list[Mention]:
        return self._load("SELECT record FROM mentions WHERE thing = ?", thing_id)

    def links(self, article_id: str) -> Links:
        sql = """SELECT local, thing FROM mentions WHERE article = ?1
            UNION ALL SELECT value, thing FROM mentions, json_each(record, '$.followers') WHERE article = ?1"""
        return dict(self._archive.rows(sql, article_id))

    def resolve(self, key: str) -> str | None:
        """The thing that a mention key belongs to now. An id that was merged away is such a key."""
        thing: str | None = self._archive.value("SELECT min(thing) FROM mentions WHERE key = ?", key)
        return thing

    def stale(self, kind: Stale, limit: int) -> list[str]:
        return self._archive.column("SELECT id FROM stale WHERE kind = ? ORDER BY id LIMIT ?", kind, limit)

    def done(self, kind: Stale, stale_id: str) -> None:
        self._archive.rows("DELETE FROM stale WHERE kind = ? AND id = ?", kind, stale_id)

    def _mark(self, kind: Stale, stale_id: str) -> None:
        self._archive.rows("INSERT OR IGNORE INTO stale VALUES (?, ?)", kind, stale_id)

    def _touch(self, article_id: str, kind: Literal["block", "thing"]) -> None:
        sql = f"INSERT OR IGNORE INTO stale SELECT ?, {kind} FROM mentions WHERE article = ? AND {kind} IS NOT NULL"
        self._archive.rows(sql, kind, article_id)

    def _load(self, sql: str, parameter: str) -> list[Mention]:
        return [_MENTION.validate_json(record) for record in self._archive.column(sql, parameter)]
