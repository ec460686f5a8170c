"""The tables with a row for each claim."""

from collections.abc import Iterator
from functools import partial

from kg.export.claims import plain_values
from kg.export.scope import Scope, batched
from kg.export.tables.cells import Row, named, source
from kg.records import Actor, Claim, Release, Role, Statement, fields_of
from kg.store.views.articles import LinkedArticle, claims_in_context


def rows(collection: str, scope: Scope) -> Iterator[Row]:
    for ids in batched(scope.ids(collection), 1000):
        for claim, found in claims_in_context(scope.contents, ids):
            yield _fields(claim, found) | _links(claim, found) | source(claim.evidence.text, found.article)


def _fields(claim: Claim, found: LinkedArticle) -> Row:
    fields = fields_of(type(claim))
    values = {"inferred": [field.column for field in fields if field.is_inferred(claim)]}
    for field in filter(lambda field: field.predicate, fields):
        values |= plain_values(field.column, field, claim, partial(_name, found))
    row = {name: "; ".join(map(str, value)) if isinstance(value, list) else value for name, value in values.items()}
    return {**row, "id": f"{claim.kind_name()}/{claim.id}"}


def _links(claim: Claim, found: LinkedArticle) -> Row:
    """The columns that come from linking, and not from the claim's own fields."""
    match claim:
        case Release():
            return named("exchange", found.things.get(claim.id))
        case Role():
            return named("holder", found.who(claim.holder))
        case Statement():
            return named("speaker", found.who(claim.speaker)) | {"party": _name(found, claim.speaker.side)}
    return {}


def _name(found: LinkedArticle, actor: Actor | None) -> str:
    ref = found.who(actor)
    return ref.label if ref else ""
