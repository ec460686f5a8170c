"""Derived tables for search, sorting and totals, which are slow in SPARQL. What an item says stays in the graph."""

import json
from collections.abc import Sequence

from kg.rdf import Names
from kg.store.archive import Archive
from kg.store.index.paging import BY_NAME, NEWEST_FIRST, PROPOSALS_LAST, Filters, page
from kg.store.index.ranking import Match, best_matches
from kg.store.index.rows import COLLECTIONS, NUMBERS, Projected, Rows

__all__ = ["COLLECTIONS", "Filters", "Index", "Match"]

_GIVEN = "(SELECT value FROM json_each(?))"
_TABLES = ("items", "item_actors", "item_parts", "item_text", "passages", "totals", "spoken")
_SCHEMA = (
    *(f"DROP TABLE IF EXISTS {table}" for table in _TABLES),
    """CREATE TABLE items (
        number INTEGER PRIMARY KEY, owner TEXT, collection TEXT, id TEXT, label TEXT,
        status TEXT, earliest TEXT, latest TEXT, shown TEXT)""",
    "CREATE INDEX items_by_owner ON items (owner)",
    """CREATE TABLE item_actors (
        owner TEXT, item TEXT, actor TEXT, belongs INTEGER, PRIMARY KEY (owner, item, actor, belongs)) WITHOUT ROWID""",
    """CREATE TABLE item_parts (
        owner TEXT, item TEXT, actor TEXT, part TEXT, PRIMARY KEY (owner, item, actor, part)) WITHOUT ROWID""",
    """CREATE VIRTUAL TABLE item_text USING fts5(
        text, body, keywords, tokenize = 'porter unicode61 remove_diacritics 2')""",
    "CREATE TABLE passages (owner TEXT, thing TEXT, passage TEXT, PRIMARY KEY (owner, thing, passage)) WITHOUT ROWID",
    "CREATE TABLE totals (collection TEXT PRIMARY KEY, items INTEGER)",
    *(f"INSERT INTO totals VALUES ('{name}', 0)" for name in NUMBERS),
    # Statements outnumber all other items, and a party's are too many to count at each request.
    "CREATE TABLE spoken (speaker TEXT PRIMARY KEY, statements INTEGER) WITHOUT ROWID",
)
# Only reads need these, and each row lands at a random place in them.
_FOR_READING = {
    "items_by_id": "items (id, collection)",
    "items_by_date": "items (collection, shown DESC, label, id, status, earliest, latest)",
    "items_by_label": "items (collection, label COLLATE NOCASE, id)",
    "item_actors_by_actor": "item_actors (actor, belongs, item)",
    "item_actors_by_item": "item_actors (item, actor)",
    "item_parts_by_actor": "item_parts (actor, part, item)",
    "passages_by_thing": "passages (thing, passage)",
}


class Index:
    def __init__(self, archive: Archive, names: Names) -> None:
        self._archive, self._names = archive, names

    def reset(self) -> None:
        for statement in _SCHEMA:
            self._archive.rows(statement)
        self.resume()

    def suspend(self) -> None:
        """Before writing more than the index holds: sorting once costs less than placing each row."""
        for name in _FOR_READING:
            self._archive.rows(f"DROP INDEX IF EXISTS {name}")

    def resume(self) -> None:
        for name, columns in _FOR_READING.items():
            self._archive.rows(f"CREATE INDEX IF NOT EXISTS {name} ON {columns}")

    def replace(self, batch: Sequence[Projected]) -> None:
        """Indexes the graphs of some articles or things."""
        self._remove(owners := json.dumps([each.owner for each in batch]))
        rows, insert = Rows(self._names), self._archive.for_each
        for each in batch:
            rows.add(each)
        insert("INSERT INTO item_actors VALUES (?, ?, ?, ?)", sorted(rows.actors))
        insert("INSERT INTO item_parts VALUES (?, ?, ?, ?)", sorted(rows.parts))
        self._count_spoken(owners, +1)
        insert("INSERT INTO passages VALUES (?, ?, ?)", rows.passages)
        for collection, items in sorted(rows.items.items()):
            first, last = NUMBERS[collection]
            used = self._archive.value("SELECT max(number) FROM items WHERE number BETWEEN ? AND ?", first, last)
            numbered = list(enumerate(items, (used or first) + 1))
            insert("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ((n, *item) for n, (item, _) in numbered))
            texts = ((n, *text) for n, (_, text) in numbered)
            insert("INSERT INTO item_text (rowid, text, body, keywords) VALUES (?, ?, ?, ?)", texts)
            self._count(collection, len(items))

    def _remove(self, owners: str) -> None:
        run, owned = self._archive.rows, f"owner IN {_GIVEN}"
        for collection, count in run(
            f"SELECT collection, count(*) FROM items WHERE {owned} GROUP BY +collection", owners
        ):
            self._count(collection, -count)
        self._count_spoken(owners, -1)
        run(f"DELETE FROM item_text WHERE rowid IN (SELECT number FROM items WHERE {owned})", owners)
        for table in ("items", "item_actors", "item_parts", "passages"):
            run(f"DELETE FROM {table} WHERE {owned}", owners)

    def _count(self, collection: str, change: int) -> None:
        self._archive.rows("UPDATE totals SET items = items + ? WHERE collection = ?", change, collection)

    def _count_spoken(self, owners: str, sign: int) -> None:
        self._archive.rows(
            f"""INSERT INTO spoken SELECT actor, ? * count(*) FROM item_actors
            WHERE owner IN {_GIVEN} AND +item GLOB 'statement/*' GROUP BY +actor
            ON CONFLICT (speaker) DO UPDATE SET statements = statements + excluded.statements""",
            *(sign, owners),
        )

    def holds(self, collection: str, item_id: str) -> bool:
        return bool(self._archive.value("SELECT 1 FROM items WHERE id = ? AND collection = ?", item_id, collection))

    def labelled(self, label: str) -> list[str]:
        sql = f"SELECT DISTINCT id FROM items WHERE collection IN {_GIVEN} AND label = ? COLLATE NOCASE"
        return sorted(self._archive.column(sql, json.dumps(list(NUMBERS)), label))

    def counts(self) -> dict[str, int]:
        return dict.fromkeys(COLLECTIONS.values(), 0) | dict(self._archive.rows("SELECT * FROM totals"))

    def passages(self, thing_id: str, limit: int) -> tuple[list[str], int]:
        """The ids of a shared thing's first passages, and the number of all. A party has one in every article."""
        first = self._archive.column("SELECT passage FROM passages WHERE thing = ? ORDER BY 1 LIMIT ?", thing_id, limit)
        every = "SELECT count(*) FROM passages WHERE thing = ?"
        return first, len(first) if len(first) < limit else self._archive.value(every, thing_id)

    def page(
        self, collection: str, filters: Filters, *, by_name: bool, limit: int, offset: int, proposals_last: bool = False
    ) -> tuple[list[str], int]:
        """The ids on one page, newest first unless by name, and the number of matches on all pages."""
        order = BY_NAME if by_name else PROPOSALS_LAST if proposals_last else NEWEST_FIRST
        return page(self._archive, collection, self.counts()[collection], filters, order, limit, offset)

    def best_matches(self, collection: str, words: str, limit: int) -> list[Match]:
        return best_matches(self._archive, collection, words, limit)
