"""Derived tables for search, sorting and totals, which are slow in SPARQL. What an item says stays in the graph."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from rdflib import RDF, RDFS, SKOS, URIRef

from kg.rdf import OA, ORG, PL, SCHEMA, Names, Triple
from kg.store.archive import Archive

COLLECTIONS = {
    PL.Party: "parties",
    ORG.Organization: "bodies",
    SCHEMA.Person: "people",
    PL.Negotiator: "negotiators",
    PL.Delegation: "negotiators",
    PL.Spokesperson: "spokespeople",
    PL.Agreement: "agreements",
    PL.Talks: "talks",
    PL.PrisonerExchange: "exchanges",
    PL.Release: "releases",
    PL.Captivity: "captivities",
    PL.Objection: "objections",
    PL.Role: "roles",
    PL.Statement: "statements",
    SCHEMA.NewsArticle: "articles",
}
_SEARCHED = (RDFS.label, SKOS.altLabel, SCHEMA.text, SCHEMA.articleBody, PL["title"], PL.captives)
_BELONGS_TO = (ORG.subOrganizationOf, SCHEMA.affiliation)
_ACTORS = ("party/", "body/", "person/", "delegation/", "source/")
_SCHEMA = (
    "DROP TABLE IF EXISTS items",
    "DROP TABLE IF EXISTS item_actors",
    "DROP TABLE IF EXISTS item_text",
    """CREATE TABLE items (
        number INTEGER PRIMARY KEY, owner TEXT, collection TEXT, id TEXT, label TEXT,
        status TEXT, earliest TEXT, latest TEXT)""",
    "CREATE UNIQUE INDEX items_by_id ON items (id, collection)",
    "CREATE INDEX items_by_owner ON items (owner)",
    "CREATE INDEX items_by_date ON items (collection, latest DESC, label, id)",
    "CREATE INDEX items_by_label ON items (collection, label COLLATE NOCASE, id)",
    "CREATE TABLE item_actors (owner TEXT, item TEXT, actor TEXT, belongs INTEGER)",
    "CREATE INDEX item_actors_by_owner ON item_actors (owner)",
    "CREATE INDEX item_actors_by_actor ON item_actors (actor, belongs, item)",
    "CREATE INDEX item_actors_by_item ON item_actors (item, actor)",
    "CREATE VIRTUAL TABLE item_text USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2')",
)


@dataclass(frozen=True, kw_only=True)
class Filters:
    party: str | None = None
    person: str | None = None
    article: str | None = None
    status: URIRef | None = None
    since: date | None = None
    until: date | None = None
    text: str | None = None


class Index:
    def __init__(self, archive: Archive, names: Names) -> None:
        self._archive, self._names = archive, names

    def reset(self) -> None:
        for statement in _SCHEMA:
            self._archive.rows(statement)

    def replace(self, owner: str, triples: Iterable[Triple], reported: tuple[date, date] | None) -> None:
        """Indexes the graphs of one article or thing. An item without a date is filed under the days `reported`."""
        run = self._archive.rows
        run("DELETE FROM item_text WHERE rowid IN (SELECT number FROM items WHERE owner = ?)", owner)
        run("DELETE FROM items WHERE owner = ?", owner)
        run("DELETE FROM item_actors WHERE owner = ?", owner)
        nodes: dict[URIRef, dict[URIRef, list[Any]]] = defaultdict(lambda: defaultdict(list))
        actors: set[tuple[str | None, str, bool]] = set()
        for subject, predicate, value in triples:
            nodes[subject][predicate].append(value)
            other = self._names.id(value) if isinstance(value, URIRef) else None
            if other and other.startswith(_ACTORS):
                actors |= {(self._names.id(subject), other, predicate in _BELONGS_TO), (owner, other, False)}
        for row in actors:
            run("INSERT INTO item_actors VALUES (?, ?, ?, ?)", owner, *row)
        for subject, node in nodes.items():
            days = [
                None if day is None else str(day)
                for day in (node[PL.earliest] + node[PL.latest]) or reported or (None, None)
            ]
            status = str(node[PL.status][0]) if node[PL.status] else None
            passages = [nodes[passage][OA.exact][0] for passage in node[PL.evidence] if passage in nodes]
            text = "\n".join([*(value for predicate in _SEARCHED for value in node[predicate]), *passages])
            for collection in {COLLECTIONS[kind] for kind in node[RDF.type] if kind in COLLECTIONS}:
                item = (owner, collection, self._names.id(subject), str(node[RDFS.label][0]), status, *days)
                run("INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *item)
                run("INSERT INTO item_text (rowid, text) VALUES (last_insert_rowid(), ?)", text)

    def holds(self, collection: str, item_id: str) -> bool:
        return bool(self._archive.value("SELECT 1 FROM items WHERE id = ? AND collection = ?", item_id, collection))

    def labelled(self, label: str) -> list[str]:
        collections = ", ".join(f"'{name}'" for name in sorted(set(COLLECTIONS.values())))
        sql = f"SELECT DISTINCT id FROM items WHERE collection IN ({collections}) AND label = ? COLLATE NOCASE"
        return sorted(self._archive.column(sql, label))

    def counts(self) -> dict[str, int]:
        counted = self._archive.rows("SELECT collection, count(*) FROM items GROUP BY collection")
        return dict.fromkeys(COLLECTIONS.values(), 0) | dict(counted)

    def page(
        self, collection: str, filters: Filters, *, by_name: bool, limit: int, offset: int
    ) -> tuple[list[str], int]:
        """The ids on one page, newest first unless by name, and the number of matches on all pages."""
        conditions = [("collection = ?", [collection]), *_conditions(filters)]
        where = " AND ".join(sql for sql, _ in conditions)
        values = [value for _, parameters in conditions for value in parameters]
        order = "label COLLATE NOCASE, id" if by_name else "latest DESC, label, id"
        page = f"SELECT id FROM items WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
        total = self._archive.value(f"SELECT count(*) FROM items WHERE {where}", *values)
        return self._archive.column(page, *values, limit, offset), total


def _conditions(filters: Filters) -> Iterable[tuple[str, list[str]]]:
    if filters.party:
        members = "SELECT ? UNION SELECT item FROM item_actors WHERE actor = ? AND belongs"
        involved = f"SELECT ? UNION SELECT item FROM item_actors WHERE actor IN ({members})"
        yield f"id IN ({involved})", [filters.party] * 3
    if filters.person:
        involved = "SELECT item FROM item_actors WHERE actor = ? UNION SELECT actor FROM item_actors WHERE item = ?"
        yield f"id IN (SELECT ? UNION {involved})", [filters.person] * 3
    if filters.article:
        mentioned = "SELECT thing FROM mentions WHERE article = ?"
        yield f"(owner = ? OR id IN ({mentioned}))", [f"article/{filters.article}", filters.article]
    if filters.status:
        yield "status = ?", [str(filters.status)]
    if filters.since:
        yield "latest >= ?", [filters.since.isoformat()]
    if filters.until:
        yield "earliest <= ?", [filters.until.isoformat()]
    if filters.text and filters.text.strip():
        # Quoted, the caller's words are never FTS5 operators.
        words = " ".join(f'"{word}"' for word in re.findall(r"\w+", filters.text)) or '""'
        yield "number IN (SELECT rowid FROM item_text WHERE item_text MATCH ?)", [words]
