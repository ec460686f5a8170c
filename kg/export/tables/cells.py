"""Cells that several tables have."""

from collections.abc import Sequence
from functools import lru_cache, partial

from kg.export.writers.spreadsheet import Cell
from kg.records import Article, Mention, Status
from kg.records.ledger import Citation
from kg.store.contents import Contents
from kg.store.index.catalogue import Ref
from kg.store.views.articles import linked_article

Row = dict[str, Cell]

SOURCE = ("quote", "article", "headline", "publisher", "published", "url")


class Sources:
    """Gives a thing's row the sentence that it quotes, and that sentence's article."""

    def __init__(self, contents: Contents) -> None:
        self._read = lru_cache(64)(partial(linked_article, contents))

    def citing(self, citation: Citation | None) -> Row:
        return self._quoting(citation.sentence, citation.article) if citation else {}

    def bearing_out(self, status: Status | None, mentions: Sequence[Mention]) -> Row:
        """The earliest report of an event that gives it this status."""
        first = min(mentions, key=lambda each: (_status(each) != status, each.published or "~", each.key))
        return self._quoting(first.claim.evidence.text, first.article)

    def naming(self, mentions: Sequence[Mention]) -> Row:
        """The latest report of a person, at best one that gives their role."""
        last = max(mentions, key=lambda each: (bool(each.roles), each.published or "", each.article, each.local))
        if last.roles:
            return self._quoting(last.roles[0].evidence.text, last.article)
        found = self._read(last.article)
        claims = found.claims if found else ()
        passages = (claim.evidence for claim in claims if any(each.key == last.local for each in claim.actors()))
        first = min(passages, default=None)
        return self._quoting(first.text if first else "", last.article)

    def _quoting(self, quote: str, article_id: str) -> Row:
        found = self._read(article_id)
        return source(quote, found.article) if found else {}


def _status(mention: Mention) -> Status | None:
    claim = mention.event or mention.release
    return claim.status if claim else None


def source(quote: str, article: Article) -> Row:
    cells = (quote, article.id, article.title, article.publisher, article.date, article.url)
    return dict(zip(SOURCE, cells, strict=True))


def named(column: str, ref: Ref | None) -> Row:
    return {column: ref.label, f"{column}_id": ref.id} if ref else {}


def labels(refs: Sequence[Ref]) -> str:
    return "; ".join(ref.label for ref in refs)
