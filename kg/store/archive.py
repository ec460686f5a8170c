"""The record: articles, their claims, and the log of changes. All else can be made again from these."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from pydantic import TypeAdapter

from kg.errors import InputError, StoreError
from kg.records import Article, Claims

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"PRLY")
_SCHEMA = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE articles (
    id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL,
    title TEXT, date TEXT, publisher TEXT, url TEXT, text TEXT NOT NULL, claims TEXT NOT NULL);
CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, article TEXT NOT NULL, action TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_CLAIMS = TypeAdapter(Claims)


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = RLock()
        with self._clear_errors():
            self._db = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        version = self.value("PRAGMA user_version")
        if not self.value("SELECT count(*) FROM sqlite_master"):
            self._db.executescript(_SCHEMA)
        elif self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a Parley archive")
        elif version > FORMAT_VERSION:
            raise StoreError(
                f"{self._path.parent} has store format {version}, and this Parley reads up to {FORMAT_VERSION}: "
                "upgrade Parley to open it. The store was not changed."
            )
        self._db.execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self._path}: {error}") from error
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!r} is not valid Unicode text") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._clear_errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._clear_errors():
            return self._db.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.column(sql, *parameters)), None)

    def setting(self, name: str) -> str | None:
        value: str | None = self.value("SELECT value FROM settings WHERE name = ?", name)
        return value

    def set(self, name: str, value: str) -> None:
        self.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def fingerprint(self, article_id: str) -> str | None:
        fingerprint: str | None = self.value("SELECT fingerprint FROM articles WHERE id = ?", article_id)
        return fingerprint

    def put(self, article: Article, claims: Claims, fingerprint: str) -> None:
        with self.transaction():
            action = "updated" if self.fingerprint(article.id) else "added"
            self.rows(
                "INSERT OR REPLACE INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(article.id, fingerprint, article.title, article.date, article.publisher, article.url, article.text),
                _CLAIMS.dump_json(claims, exclude_defaults=True).decode(),
            )
            self.rows("INSERT INTO changes (article, action) VALUES (?, ?)", article.id, action)

    def get(self, article_id: str) -> tuple[Article, Claims] | None:
        sql = "SELECT title, date, publisher, url, text, claims FROM articles WHERE id = ?"
        for title, date, publisher, url, text, claims in self.rows(sql, article_id):
            article = Article(id=article_id, title=title, date=date, publisher=publisher, url=url, text=text)
            return article, _CLAIMS.validate_json(claims)
        return None

    def remove(self, article_ids: Sequence[str]) -> None:
        with self.transaction():
            for article_id in dict.fromkeys(article_ids):
                self.rows("DELETE FROM articles WHERE id = ?", article_id)
                self.rows("INSERT INTO changes (article, action) VALUES (?, 'removed')", article_id)

    def articles(self, containing: Sequence[str] = ("",)) -> Iterator[Article]:
        """The articles that hold any of these words, one at a time, so that the caller may write in between."""
        holds = " OR ".join("instr(lower(coalesce(title, '') || text), lower(?))" for _ in containing)
        for article_id in self.column(f"SELECT id FROM articles WHERE {holds} ORDER BY id", *containing):
            if stored := self.get(article_id):
                yield stored[0]

    def changes_after(self, number: int, limit: int) -> list[tuple[int, str]]:
        return self.rows("SELECT number, article FROM changes WHERE number > ? ORDER BY number LIMIT ?", number, limit)
