"""The record: articles, their claims, answers, imports, former ids and the log of changes. All else is derived."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, Literal

from pydantic import TypeAdapter

from kg.errors import InputError, StoreError
from kg.records import Article, Claims

FORMAT_VERSION = 1
_CACHE_KILOBYTES = 32_000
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
_IMPORTS = "CREATE TABLE IF NOT EXISTS imports (graph TEXT, part INTEGER, triples TEXT, PRIMARY KEY (graph, part))"
_ANSWERS = """CREATE TABLE IF NOT EXISTS answers (
    article TEXT, question TEXT, model TEXT, content TEXT NOT NULL, PRIMARY KEY (article, question, model))"""
_FORMER_IDS = """CREATE TABLE IF NOT EXISTS former_ids (
    id TEXT, article TEXT, local TEXT, went TEXT, PRIMARY KEY (id, article, local)) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS former_ids_by_article ON former_ids (article)"""
_RECORD = ("settings", "articles", "changes", "imports", "answers", "former_ids")
_CLAIMS = TypeAdapter(Claims)

Action = Literal["added", "updated", "removed"]


class Archive:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self._path = path
        self._lock = RLock()
        with self._own_errors():
            self._db = sqlite3.connect(path, timeout=30, check_same_thread=False, isolation_level=None)
            try:
                self._prepare(read_only)
            except BaseException:
                self._db.close()
                raise

    def _prepare(self, read_only: bool) -> None:
        version = self.value("PRAGMA user_version")
        if not self.value("SELECT count(*) FROM sqlite_master") and not read_only:
            self._db.executescript(_SCHEMA)
        elif self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a Parley archive")
        elif version > FORMAT_VERSION:
            raise StoreError(
                f"{self._path.parent} has store format {version}, and this Parley reads up to {FORMAT_VERSION}: "
                "upgrade Parley to open it. The store was not changed."
            )
        self._db.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        if read_only:
            self._db.execute("PRAGMA query_only = ON")
        else:
            # FULL puts each commit on the disk before it returns, whatever this build of SQLite
            # defaults to.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
            self._db.executescript(f"{_IMPORTS}; {_ANSWERS}; {_FORMER_IDS}")

    def freeze(self) -> None:
        """From now on this connection sees nothing that others write."""
        self.rows("BEGIN")
        self.setting("base")  # The first read fixes the moment.

    def checkpoint(self) -> None:
        """Lets SQLite start its log afresh, which it cannot do while a frozen connection still needs the log."""
        self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    def copy_record(self, target: "Archive") -> None:
        """Fills an empty archive with all that is not derived."""
        tables = self.column("SELECT name FROM sqlite_master")
        with self._lock, target.transaction():
            for table in (name for name in _RECORD if name in tables):
                rows = self._db.execute(f"SELECT * FROM {table}")
                target._db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows.description))})", rows)
            target.keep_ids(self.given_ids())  # The release that restores it may link differently.
            target.set("projection", "none")
            target.set("history", "")
            target.set("endpoint", "")  # Restoring a copy must not rewrite the graph that the original has on a server.

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        """Turns SQLite's errors into Parley's."""
        try:
            yield
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self._path}: {error}") from error
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!r} is not valid Unicode text") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock, self._own_errors():
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._own_errors():
            return self._db.execute(sql, parameters).fetchall()

    def for_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._lock, self._own_errors():
            self._db.executemany(sql, rows)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def named(self, sql: str, parameters: Mapping[str, object]) -> list[Any]:
        """The first column of a query whose parameters have names."""
        with self._lock, self._own_errors():
            return [row[0] for row in self._db.execute(sql, parameters)]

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
            action: Action = "updated" if self.fingerprint(article.id) else "added"
            self.rows(
                "INSERT OR REPLACE INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(article.id, fingerprint, article.title, article.date, article.publisher, article.url, article.text),
                _CLAIMS.dump_json(claims, exclude_defaults=True).decode(),
            )
            self.log(article.id, action)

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
                self.rows("DELETE FROM answers WHERE article = ?", article_id)
                self.log(article_id, "removed")

    def keep_answer(self, article_id: str, question: str, model: str, content: str) -> None:
        """A language model's answer. The article itself may not be stored yet."""
        self.rows("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", article_id, question, model, content)

    def answers(self, article_id: str, question: str) -> list[tuple[str, str]]:
        """Each model with its answer, the last kept first."""
        sql = "SELECT model, content FROM answers WHERE article = ? AND question = ? ORDER BY rowid DESC"
        return self.rows(sql, article_id, question)

    def has_answers(self, article_id: str | None = None) -> bool:
        """For this article, or for any."""
        if article_id is None:
            return bool(self.value("SELECT 1 FROM answers LIMIT 1"))
        return bool(self.value("SELECT 1 FROM answers WHERE article = ? LIMIT 1", article_id))

    def given_ids(self) -> list[tuple[str, str, str]]:
        """The id of each thing, with the article and the local name of each of its mentions.

        The table is a derived one, perhaps of an older release. All have had these columns.
        """
        if not self.value("SELECT 1 FROM sqlite_master WHERE name = 'mentions'"):
            return []
        return self.rows("SELECT thing, article, local FROM mentions WHERE thing IS NOT NULL")

    def keep_ids(self, given: Iterable[tuple[str, str, str]]) -> None:
        """Notes what these ids stand for, before linking changes that. Each is as in `given_ids`."""
        self.for_each("INSERT OR IGNORE INTO former_ids VALUES (?, ?, ?, NULL)", given)

    def articles(self, containing: Sequence[str] = ("",)) -> Iterator[Article]:
        """The articles that hold any of these words, one at a time, so that the caller may write in between."""
        holds = " OR ".join("instr(lower(coalesce(title, '') || text), lower(?))" for _ in containing)
        for article_id in self.column(f"SELECT id FROM articles WHERE {holds} ORDER BY id", *containing):
            if stored := self.get(article_id):
                yield stored[0]

    def log(self, article_id: str, action: Action) -> None:
        self.rows("INSERT INTO changes (article, action) VALUES (?, ?)", article_id, action)

    def history(self) -> str:
        """Names this log of changes. A restored store's has another name, since it gives out the same numbers again."""
        with self._lock:
            name = self.setting("history")
            if not name:
                name = secrets.token_hex(8)
                self.set("history", name)
            return name

    def changes_after(self, number: int, limit: int) -> list[tuple[int, str, Action]]:
        sql = "SELECT number, article, action FROM changes WHERE number > ? ORDER BY number LIMIT ?"
        return self.rows(sql, number, limit)

    def count_changes(self, after: int) -> tuple[int, int]:
        """How many came after this one, and the number of the last of all."""
        total = self.value("SELECT count(*) FROM changes WHERE number > ?", after)
        return total, self.value("SELECT max(number) FROM changes") or 0
