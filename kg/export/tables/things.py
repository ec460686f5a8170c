"""The tables with a row for each agreement, round of talks or person."""

from collections.abc import Iterator

from kg.export.scope import Scope
from kg.export.tables.cells import Row, Sources, labels
from kg.records import Tie


def agreements(scope: Scope) -> Iterator[Row]:
    return _events(scope, "agreements", label_column="agreement")


def talks(scope: Scope) -> Iterator[Row]:
    return _events(scope, "talks", label_column="talks")


def _events(scope: Scope, collection: str, label_column: str) -> Iterator[Row]:
    sources = Sources(scope.contents)
    for event in scope.summaries(collection):
        mentions = scope.contents.projection.mentions.of_thing(event.id)
        yield sources.bearing_out(event.status, mentions) | {
            "id": event.id,
            label_column: event.label,
            "parties": labels(event.ties[Tie.PARTY]),
            "topic": event.topic,
            "status": event.status,
            "date": event.date,
            "venues": "; ".join(event.venues),
            "mediators": labels(event.ties[Tie.MEDIATOR]),
            "articles": event.articles,
            "support": event.support,
        }


def people(scope: Scope) -> Iterator[Row]:
    sources = Sources(scope.contents)
    for person in scope.summaries("people"):
        titles = {f"former {post.title}" if post.former else post.title for post in person.posts}
        yield sources.naming(scope.contents.projection.mentions.of_thing(person.id)) | {
            "id": person.id,
            "name": person.label,
            "aliases": "; ".join(person.aliases),
            "side": labels(person.ties[Tie.AFFILIATION]),
            "titles": "; ".join(sorted(titles)),
            "leads": labels(person.ties[Tie.LEADS]),
            "speaks_for": labels(person.ties[Tie.SPEAKS_FOR]),
            "negotiates_for": labels(person.ties[Tie.NEGOTIATES_FOR]),
            "articles": person.articles,
            "support": person.support,
        }
