"""What the pages and the exports ask of the derived tables, beyond one page of one collection."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kg.store.archive import Archive
from kg.store.index import COLLECTIONS
from kg.store.index.paging import NEWEST_FIRST, PROPOSALS_LAST

_GIVEN = "(SELECT value FROM json_each(?))"
_NAMING = "SELECT item FROM item_actors WHERE actor = ?2"
# An event names its sides but seldom their people, so it also involves those in its articles.
_BESIDE = f"{_NAMING} UNION SELECT it.thing FROM mentions AS me JOIN mentions AS it USING (article) WHERE me.thing = ?2"
_INVOLVING = {
    "articles": "SELECT 'article/' || article FROM mentions WHERE thing = ?2",
    "exchanges": f"{_BESIDE} AND it.about IS NOT NULL",
    "talks": _BESIDE,
    "agreements": _BESIDE,
}


@dataclass(frozen=True)
class Ref:
    """Something that has an address: `party/afghanistan`, and its name."""

    id: str
    label: str

    @property
    def kind(self) -> str:
        return self.id.partition("/")[0]


class Catalogue:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def refs(self, ids: Iterable[str]) -> dict[str, Ref]:
        rows = self._archive.rows(f"SELECT id, label FROM items WHERE id IN {_GIVEN}", _array(ids))
        return {node_id: Ref(node_id, label) for node_id, label in rows}

    def named(self, labels: Iterable[str]) -> dict[str, str]:
        """For each label that belongs to exactly one item, that item's id."""
        sql = f"""SELECT label, min(id) FROM items WHERE collection IN {_GIVEN} AND label COLLATE NOCASE IN {_GIVEN}
            GROUP BY label HAVING count(DISTINCT id) = 1"""
        return dict(self._archive.rows(sql, _array(COLLECTIONS.values()), _array(labels)))

    def owners(self, ids: Iterable[str]) -> dict[str, str]:
        """The id of the article that makes each of these claims."""
        rows = self._archive.rows(f"SELECT id, owner FROM items WHERE id IN {_GIVEN}", _array(ids))
        return {node_id: owner.removeprefix("article/") for node_id, owner in rows}

    def coverage(self, thing_ids: Iterable[str]) -> dict[str, int]:
        """How many articles mention each thing."""
        sql = f"SELECT thing, count(DISTINCT article) FROM mentions WHERE thing IN {_GIVEN} GROUP BY thing"
        return dict(self._archive.rows(sql, _array(thing_ids)))

    def articles_on(self, thing_id: str) -> list[str]:
        return self._archive.column("SELECT DISTINCT article FROM mentions WHERE thing = ? ORDER BY article", thing_id)

    def openings(self, article_ids: Iterable[str], characters: int) -> list[Any]:
        """The id, title, first characters, date and publisher of each article."""
        sql = f"SELECT id, title, substr(text, 1, ?), date, publisher FROM articles WHERE id IN {_GIVEN}"
        return self._archive.rows(sql, characters, _array(article_ids))

    def representatives(self, actor_id: str, limit: int, offset: int) -> tuple[list[str], int]:
        """Those with a role for this actor, or for its bodies and people: the most reported first, and their number."""
        members = "SELECT ?1 UNION SELECT item FROM item_actors WHERE actor = ?1 AND belongs = 1"
        acting = f"SELECT DISTINCT owner FROM item_actors WHERE actor IN ({members}) AND belongs = 0"
        holders = f"{acting} AND item GLOB 'tenure/*' UNION {acting} AND item GLOB 'delegation/*' AND +item = +owner"
        ranked = f"""SELECT owner FROM ({holders})
            ORDER BY (SELECT count(*) FROM mentions WHERE thing = owner) DESC, owner LIMIT ?2 OFFSET ?3"""
        total = self._archive.value(f"SELECT count(*) FROM ({holders})", actor_id)
        return self._archive.column(ranked, actor_id, limit, offset), total

    def involving(self, thing_id: str, collection: str, limit: int, offset: int) -> tuple[list[str], int]:
        """The items that involve this very thing, newest first but proposed swaps last, and their number."""
        # The plus makes SQLite sort the few matches, and not walk the whole collection in order of
        # date.
        where = f"+collection = ?1 AND id IN ({_INVOLVING.get(collection, _NAMING)})"
        order = PROPOSALS_LAST if collection == "exchanges" else NEWEST_FIRST
        page = f"SELECT id FROM items WHERE {where} ORDER BY {order} LIMIT ?3 OFFSET ?4"
        total = self._archive.value(f"SELECT count(*) FROM items WHERE {where}", collection, thing_id)
        return self._archive.column(page, collection, thing_id, limit, offset), total


def _array(values: Iterable[str]) -> str:
    """One parameter for any number of values, since SQLite limits the number of parameters."""
    return json.dumps(sorted(set(values)))
