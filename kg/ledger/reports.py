"""Which mentions a ledger reads, and in what order."""

from collections.abc import Sequence

from kg.records import Mention
from kg.records.days import span


def published_by(mentions: Sequence[Mention], as_of: str | None) -> list[Mention]:
    limit = span(as_of)
    if limit is None:
        return list(mentions)
    dated = ((mention, span(mention.published)) for mention in mentions)
    return [mention for mention, published in dated if published and published[1] <= limit[1]]


def in_order(mentions: Sequence[Mention]) -> list[Mention]:
    return sorted(mentions, key=_by_date_and_words)


def _by_date_and_words(mention: Mention) -> tuple[object, ...]:
    """So that no figure depends on an article's id."""
    return mention.published or "~", mention.where.story, mention.claim.evidence, mention.claim.words, mention.key
