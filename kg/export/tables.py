"""The CSV tables. Their columns are a public contract."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from kg.export.scope import Scope, batched
from kg.export.writers.spreadsheet import Cell
from kg.ledger.figures import figures
from kg.records import Actor, Article, Release, Role, Statement, Tie
from kg.records.ledger import Dispute, Figure, Handover, Use
from kg.store.index.catalogue import Ref
from kg.store.views.articles import LinkedArticle, claims_in_context, linked_article
from kg.store.views.summaries import summaries

Row = dict[str, Cell]

_SOURCE = "quote article headline publisher published url"
_COLUMNS = {
    "releases": "id status kind count min max count_wording captives named released_by released_to inferred "
    "date date_wording condition exception according_to exchange exchange_id",
    "ledgers": "id exchange exchange_id released_by released_to figure min max date derived superseded claims",
    "roles": "id holder holder_id function title on_behalf_of former inferred",
    "agreements": "id agreement parties topic status date venues mediators articles",
    "statements": "id speaker speaker_id party text direct outlet",
}


def table(name: str, scope: Scope) -> tuple[list[str], Iterator[list[Cell]]]:
    columns = f"{_COLUMNS[name]} {_SOURCE}".split()
    rows = (
        _ledgers(scope) if name == "ledgers" else _agreements(scope) if name == "agreements" else _claims(name, scope)
    )
    return columns, ([row.get(column) for column in columns] for row in rows)


def _claims(collection: str, scope: Scope) -> Iterator[Row]:
    for ids in batched(scope.ids(collection), 1000):
        for claim, found in claims_in_context(scope.contents, ids):
            row = _source(claim.evidence.text, found.article) | {"id": f"{type(claim).__name__.lower()}/{claim.id}"}
            match claim:
                case Release():
                    yield row | _release(claim, found)
                case Role():
                    yield row | _role(claim, found)
                case Statement():
                    yield row | _statement(claim, found)


def _release(release: Release, found: LinkedArticle) -> Row:
    count, when, exchange = release.quantity, release.when, found.things.get(release.id)
    inferred = {"released_by": release.by_inferred, "released_to": release.to_inferred}
    row: Row = {
        "status": release.status,
        "kind": release.kind,
        "captives": release.captives,
        "named": _names(found, *release.named),
        "released_by": _names(found, release.by),
        "released_to": _names(found, release.to),
        "inferred": "; ".join(column for column, guessed in inferred.items() if guessed),
        "condition": release.condition,
        "exception": release.exception,
        "according_to": _names(found, release.source),
    }
    if count:
        row |= {"count": count.value, "min": count.minimum, "max": count.maximum, "count_wording": count.wording}
    if when:
        row |= {"date": when.value, "date_wording": when.wording}
    return row | _named("exchange", exchange)


def _role(role: Role, found: LinkedArticle) -> Row:
    return _named("holder", found.who(role.holder)) | {
        "function": role.function,
        "title": role.title,
        "on_behalf_of": _names(found, role.principal),
        "former": role.former,
        "inferred": "on_behalf_of" if role.inferred else None,
    }


def _statement(statement: Statement, found: LinkedArticle) -> Row:
    return _named("speaker", found.who(statement.speaker)) | {
        "party": _names(found, statement.speaker.side),
        "text": statement.text,
        "direct": statement.direct,
        "outlet": statement.outlet,
    }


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
            }


def _sources(scope: Scope) -> Callable[[str, str], Row]:
    read = lru_cache(64)(partial(linked_article, scope.contents))
    return lambda quote, article_id: _source(quote, found.article) if (found := read(article_id)) else {}


def _source(quote: str, article: Article) -> Row:
    cells = (quote, article.id, article.title, article.publisher, article.date, article.url)
    return dict(zip(_SOURCE.split(), cells, strict=True))


def _named(column: str, ref: Ref | None) -> Row:
    return {column: ref.label, f"{column}_id": ref.id} if ref else {}


def _names(found: LinkedArticle, *actors: Actor | None) -> str:
    return _labels([ref for actor in actors if (ref := found.who(actor))])


def _labels(refs: Sequence[Ref]) -> str:
    return "; ".join(ref.label for ref in refs)
