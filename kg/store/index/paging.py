"""One page of a collection, and its total. The total has to count every match, so it reads as little as it can."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from rdflib import URIRef

from kg.rdf.terms import concept
from kg.records import NODE_TYPES, Status
from kg.store.archive import Archive
from kg.store.index.rows import NUMBERS

# The collections that hold every node of one kind, and no other.
_KINDS = {
    **{f"{kind}s": kind for kind in ("agreement", "exchange", "article")},
    **{name: claim_type.kind_name() for name, claim_type in NODE_TYPES.items()},
    **{"parties": "party", "bodies": "body", "people": "person", "talks": "talks"},
}
_MEMBERS_OF = "SELECT :{0} UNION SELECT item FROM item_actors WHERE actor = :{0} AND belongs = 1"
_MEMBERS = _MEMBERS_OF.format("party")
_PROPOSALS = ", ".join(f"'{concept(status)}'" for status in (Status.OFFERED, Status.DEMANDED, Status.REFUSED))

IS_A_PROPOSAL = f"coalesce(status, '') IN ({_PROPOSALS})"
BY_NAME = "label COLLATE NOCASE, id"
NEWEST_FIRST = "shown DESC, label, id"
PROPOSALS_LAST = f"{IS_A_PROPOSAL}, {NEWEST_FIRST}"


@dataclass(frozen=True, kw_only=True)
class Filters:
    party: str | None = None
    person: str | None = None
    article: str | None = None
    status: URIRef | None = None
    since: date | None = None
    until: date | None = None
    text: str | None = None
    other_side: str | None = None
    """A party that is a side. `party` then has to be a side too."""
    mediator: str | None = None
    keywords: bool = False
    """Whether `text` may match a thing's keywords, and not only its own names."""
    full_text: bool = True
    """Whether `text` may match an article's whole text, and not only its title and passages."""


@dataclass(frozen=True)
class _Condition:
    finds: str
    """SQL that lets SQLite start from the matches."""
    tests: str | None = None
    """The same condition, as SQL that tests each item while the collection is read in order."""
    counts: str | None = None
    """A query for the total, where this is the only condition."""


def page(
    archive: Archive, collection: str, size: int, filters: Filters, order: str, limit: int, offset: int
) -> tuple[list[str], int]:
    """`size` is the number of items in the whole collection."""
    conditions = list(_conditions(collection, filters))
    columns = {"text": True, "body": filters.full_text, "keywords": filters.keywords}
    values = {name: None if value is None else str(value) for name, value in vars(filters).items()} | {
        "collection": collection,
        "text": text_query(filters.text or "", [name for name, is_read in columns.items() if is_read]),
    }
    # A + keeps SQLite from using an index for that term. It cannot know how many items a subquery
    # will give.
    from_matches = any(each.tests for each in conditions)
    found = " AND ".join([f"{'+' * from_matches}collection = :collection", *(each.finds for each in conditions)])
    counts = conditions[0].counts if len(conditions) == 1 else None
    total = size
    if conditions:
        (total,) = archive.named(counts or f"SELECT count(*) FROM items WHERE {found}", values)
    if offset >= total:
        return [], total
    # Among many matches, walking in order fills a page sooner than sorting them all.
    if limit >= 0 and total * total > (limit + offset) * size:
        found = " AND ".join(["collection = :collection", *(each.tests or each.finds for each in conditions)])
    sql = f"SELECT id FROM items WHERE {found} ORDER BY {order} LIMIT {limit:d} OFFSET {offset:d}"
    return archive.named(sql, values), total


def text_query(words: str, columns: Iterable[str]) -> str:
    """Asks the text index for all the words, each in any of these columns."""
    # Quoted, the caller's words are never FTS5 operators.
    quoted = " ".join(f'"{word}"' for word in re.findall(r"\w+", words)) or '""'
    return f"{{{' '.join(columns)}}} : ({quoted})"


def _taking_part(field: str, part: str) -> _Condition:
    """The actor in this field of the filters, or one of its bodies or people, has this part."""
    items = f"SELECT item FROM item_parts WHERE actor IN ({_MEMBERS_OF.format(field)}) AND part = '{part}'"
    return _Condition(f"id IN ({items})", f"+id IN ({items})")


def _conditions(collection: str, filters: Filters) -> Iterator[_Condition]:
    if filters.party:
        kind = _KINDS.get(collection)
        # "0" sorts just after "/", so this range holds the ids of one kind.
        low, high = (f"{kind}/", f"{kind}0") if kind else ("delegation/", "person0")
        involved = f"""FROM item_actors WHERE actor IN ({_MEMBERS})
            AND belongs IN (0, 1) AND item > '{low}' AND item < '{high}'"""
        spoken = f"SELECT coalesce(sum(statements), 0) FROM spoken WHERE speaker IN ({_MEMBERS})"
        counted = spoken if kind == "statement" else f"SELECT count(DISTINCT item) {involved}"
        yield _Condition(
            f"id IN (SELECT :party UNION ALL SELECT item {involved})",
            f"(id = :party OR EXISTS (SELECT 1 FROM item_actors WHERE item = id AND +actor IN ({_MEMBERS})))",
            counted if kind not in (None, "party") else None,
        )
    if filters.other_side:
        yield _taking_part("other_side", "side")
        if filters.party:
            yield _taking_part("party", "side")
    if filters.mediator:
        yield _taking_part("mediator", "mediator")
    if filters.person:
        involved = """SELECT :person UNION SELECT item FROM item_actors WHERE actor = :person
            UNION SELECT actor FROM item_actors WHERE item = :person"""
        yield _Condition(f"id IN ({involved})", f"+id IN ({involved})")
    if filters.article:
        involved = """SELECT id FROM items WHERE owner = 'article/' || :article
            UNION SELECT thing FROM mentions WHERE article = :article"""
        yield _Condition(f"id IN ({involved})", f"+id IN ({involved})")
    if filters.status:
        yield _Condition("status = :status")
    if filters.since:
        yield _Condition("latest >= :since")
    if filters.until:
        yield _Condition("earliest <= :until")
    if filters.text and filters.text.strip():
        first, last = NUMBERS[collection]
        matching = f"FROM item_text WHERE item_text MATCH :text AND rowid BETWEEN {first} AND {last}"
        yield _Condition(
            f"number IN (SELECT rowid {matching})",
            f"+number IN (SELECT rowid {matching})",
            f"SELECT count(*) {matching}",
        )
