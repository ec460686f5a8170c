"""Which things fit a search best."""

from typing import NamedTuple

from kg.store.archive import Archive
from kg.store.index.paging import IS_A_PROPOSAL, text_query
from kg.store.index.rows import NUMBERS


class Match(NamedTuple):
    id: str
    named: bool
    """Its own names hold all the words, without help from its keywords."""
    weight: float
    """The number of articles that mention it. Those of a mere proposal count half."""


def best_matches(archive: Archive, collection: str, words: str, limit: int) -> list[Match]:
    """Those that the words name come first, and then the most reported."""
    first, last = NUMBERS[collection]
    matching = f"SELECT rowid FROM item_text WHERE item_text MATCH ? AND rowid BETWEEN {first} AND {last}"
    articles = "SELECT count(DISTINCT article) FROM mentions WHERE thing = items.id"
    sql = f"""SELECT id, number IN ({matching}) AS named, ({articles}) * iif({IS_A_PROPOSAL}, 0.5, 1) AS weight
        FROM items WHERE number IN ({matching}) ORDER BY named DESC, weight DESC, shown DESC, id LIMIT ?"""
    rows = archive.rows(sql, text_query(words, ["text"]), text_query(words, ["text", "keywords"]), limit)
    return [Match(thing_id, bool(named), weight) for thing_id, named, weight in rows]
