"""Articles without their text, for lists and citations."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from kg.store.contents import Contents
from kg.store.index.catalogue import Catalogue

_OPENING_CHARACTERS = 200


@dataclass(frozen=True)
class Byline:
    id: str
    title: str
    """Its title, else its first words."""
    date: str | None
    publisher: str | None
    label: str
    """Its title, else its id. This is for a server that withholds the text."""


def headline(title: str | None, text: str) -> str:
    """An article without a title goes by its first words."""
    return title or textwrap.shorten(text[:_OPENING_CHARACTERS], 80, placeholder="…")


def bylines(contents: Contents, article_ids: Sequence[str]) -> dict[str, Byline]:
    """In the order given, without those that do not exist."""
    catalogue = Catalogue(contents.archive)
    refs = catalogue.refs(f"article/{each}" for each in article_ids)
    found = {}
    for article_id, title, opening, date, publisher in catalogue.openings(article_ids, _OPENING_CHARACTERS):
        ref = refs.get(f"article/{article_id}")
        label = ref.label if ref else article_id
        found[article_id] = Byline(article_id, headline(title, opening), date, publisher, label)
    # The source of an entered figure is not in the archive.
    for article_id in set(article_ids) - set(found):
        stored = contents.projection.stored(article_id)
        if stored:
            article, _ = stored
            title = article.title or article.id
            found[article.id] = Byline(article.id, title, article.date, article.publisher, title)
    return {each: found[each] for each in article_ids if each in found}
