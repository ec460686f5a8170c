"""The CSV tables. Their columns are a public contract."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from kg.export.claims import keys_of, plain_values
from kg.export.scope import Scope, batched
from kg.export.writers.spreadsheet import Cell
from kg.ledger.figures import figures
from kg.records import NODE_TYPES, Actor, Article, Claim, Release, Role, Statement, Tie, fields_of
from kg.records.ledger import Dispute, Figure, Handover, Use
from kg.store.index.catalogue import Ref
from kg.store.views.articles import LinkedArticle, claims_in_context, linked_article
from kg.store.views.summaries import summaries

Row = dict[str, Cell]

_SOURCE = "quote article headline publisher published url"
# These keep their places. The columns of a claim's other fields follow those of the source.
_FIRST_COLUMNS = {
    "releases": "id status kind count min max count_wording captives named released_by released_to inferred "
    "date date_wording condition exception according_to exchange exchange_id",
    "ledgers": "id exchange exchange_id released_by released_to figure min max date derived superseded claims",
    "roles": "id holder holder_id function title on_behalf_of former inferred",
    "agreements": "id agreement parties topic status date venues mediators articles",
    "statements": "id speaker speaker_id party text direct outlet",
}
_LAST_COLUMNS = {"ledgers": ["sources", "support"], "agreements": ["support"]}


def table(name: str, scope: Scope) -> tuple[list[str], Iterator[list[Cell]]]:
    columns = _columns(name)
    if name == "ledgers":
        rows = _ledgers(scope)
    elif name == "agreements":
        rows = _agreements(scope)
    else:
        rows = _claims(name, scope)
    return columns, ([row.get(column) for column in columns] for row in rows)


def _columns(name: str) -> list[str]:
    columns = f"{_FIRST_COLUMNS.get(name, 'id')} {_SOURCE}".split()
    for field in fields_of(NODE_TYPES[name]) if name in NODE_TYPES else ():
        if field.in_tables:
            columns += keys_of(field, field.column)
    return list(dict.fromkeys(columns + _LAST_COLUMNS.get(name, [])))


def _claims(collection: str, scope: Scope) -> Iterator[Row]:
    for ids in batched(scope.ids(collection), 1000):
        for claim, found in claims_in_context(scope.contents, ids):
            yield _claim(claim, found) | _links(claim, found) | _source(claim.evidence.text, found.article)


def _claim(claim: Claim, found: LinkedArticle) -> Row:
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
            return _named("exchange", found.things.get(claim.id))
        case Role():
            return _named("holder", found.who(claim.holder))
        case Statement():
            return _named("speaker", found.who(claim.speaker)) | {"party": _name(found, claim.speaker.side)}
    return {}


def _ledgers(scope: Scope) -> Iterator[Row]:
    source = _sources(scope)
    for exchange_id in scope.ids("exchanges"):
        ledger = scope.contents.projection.describe(exchange_id).ledger
        assert ledger is not None
        for each in figures(ledger):
            figure = each.figure
            cited = [citation for citation in figure.basis if citation.use is not Use.SET_ASIDE] or figure.basis
            row = _named("exchange", Ref(exchange_id, ledger.label)) | {
                "id": each.id,
                "released_by": each.direction.by,
                "released_to": each.direction.to,
                "figure": f"dispute over {figure.about}" if isinstance(figure, Dispute) else each.name,
                "min": figure.min,
                "max": figure.max,
                "derived": figure.derived if isinstance(figure, Figure) else None,
                "claims": len(cited),
                "sources": figure.sources,
                "support": None if isinstance(figure, Dispute) else figure.support,
            }
            if isinstance(figure, Handover):
                row |= {"date": figure.date, "superseded": figure.superseded}
            yield row | (source(each.leading.sentence, each.leading.article) if each.leading else {})


def _agreements(scope: Scope) -> Iterator[Row]:
    source = _sources(scope)
    for ids in batched(scope.ids("agreements")):
        for agreement in summaries(scope.contents, ids):
            mentions = scope.contents.projection.mentions.of_thing(agreement.id)
            # The quote has to bear out the row's status.
            first = min(
                mentions,
                key=lambda m: (not m.event or m.event.status != agreement.status, m.published or "~", m.key),
            )
            yield source(first.claim.evidence.text, first.article) | {
                "id": agreement.id,
                "agreement": agreement.label,
                "parties": _labels(agreement.ties[Tie.PARTY]),
                "topic": agreement.topic,
                "status": agreement.status,
                "date": agreement.date,
                "venues": "; ".join(agreement.venues),
                "mediators": _labels(agreement.ties[Tie.MEDIATOR]),
                "articles": agreement.articles,
                "support": agreement.support,
            }


def _sources(scope: Scope) -> Callable[[str, str], Row]:
    read = lru_cache(64)(partial(linked_article, scope.contents))
    return lambda quote, article_id: _source(quote, found.article) if (found := read(article_id)) else {}


def _source(quote: str, article: Article) -> Row:
    cells = (quote, article.id, article.title, article.publisher, article.date, article.url)
    return dict(zip(_SOURCE.split(), cells, strict=True))


def _named(column: str, ref: Ref | None) -> Row:
    return {column: ref.label, f"{column}_id": ref.id} if ref else {}


def _name(found: LinkedArticle, actor: Actor | None) -> str:
    ref = found.who(actor)
    return ref.label if ref else ""


def _labels(refs: Sequence[Ref]) -> str:
    return "; ".join(ref.label for ref in refs)
