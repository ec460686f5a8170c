"""The CSV tables. Their columns are a public contract."""

from collections.abc import Iterator

from kg.export.claims import keys_of
from kg.export.scope import Scope
from kg.export.tables import claims, exchanges, things
from kg.export.tables.cells import SOURCE
from kg.export.writers.spreadsheet import Cell
from kg.records import NODE_TYPES, fields_of

# These keep their places. The columns of a claim's other fields follow those of the source.
_FIRST_COLUMNS = {
    "exchanges": "id exchange date reported status first_side second_side first_released second_released "
    "first_agreed second_agreed first_named second_named mediators negotiators agreements sources support",
    "captives": "id name state held_by released_to date exchange exchange_id articles",
    "releases": "id status kind count min max count_wording captives named released_by released_to inferred "
    "date date_wording condition exception according_to exchange exchange_id",
    "ledgers": "id exchange exchange_id released_by released_to figure min max date derived superseded claims",
    "roles": "id holder holder_id function title on_behalf_of former inferred",
    "agreements": "id agreement parties topic status date venues mediators articles",
    "talks": "id talks parties status date venues mediators articles",
    "people": "id name aliases side titles leads speaks_for negotiates_for articles",
    "statements": "id speaker speaker_id party text direct outlet",
}
_LAST_COLUMNS = {
    "exchanges": "first_min first_max first_support first_quote first_url "
    "second_min second_max second_support second_quote second_url",
    "ledgers": "sources support",
    "agreements": "support",
    "talks": "support",
    "people": "support",
}
_ROWS_OF_THINGS = {
    "exchanges": exchanges.swaps,
    "ledgers": exchanges.ledgers,
    "captives": exchanges.captives,
    "agreements": things.agreements,
    "talks": things.talks,
    "people": things.people,
}


def table(name: str, scope: Scope) -> tuple[list[str], Iterator[list[Cell]]]:
    columns = _columns(name)
    rows = claims.rows(name, scope) if name in NODE_TYPES else _ROWS_OF_THINGS[name](scope)
    return columns, ([row.get(column) for column in columns] for row in rows)


def _columns(name: str) -> list[str]:
    columns = [*_FIRST_COLUMNS.get(name, "id").split(), *SOURCE]
    for field in fields_of(NODE_TYPES[name]) if name in NODE_TYPES else ():
        if field.in_tables:
            columns += keys_of(field, field.column)
    return list(dict.fromkeys(columns + _LAST_COLUMNS.get(name, "").split()))
