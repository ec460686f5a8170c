"""Decides which mentions, in different articles, are one thing. Pure: the result never depends on order."""

from collections.abc import Mapping, Sequence

from kg.link import actors, events
from kg.records import Article, Claims, Links, Mention, Thing

__all__ = ["describe", "group", "mentions_in"]


def mentions_in(article: Article, claims: Claims) -> list[Mention]:
    return [*actors.mentions_in(article, claims), *events.mentions_in(article, claims)]


def group(block: Sequence[Mention]) -> dict[str, list[Mention]]:
    """The things among all the mentions of one block, each under its id: the smallest key of its mentions."""
    ordered = sorted(block, key=lambda mention: (mention.key, mention.article))
    groups = actors.group(ordered) if ordered and ordered[0].actor else events.group(ordered)
    return {min(mention.key for mention in mentions): mentions for mentions in groups if mentions}


def describe(thing_id: str, mentions: Sequence[Mention], links: Mapping[str, Links]) -> Thing:
    """Sums up a thing's mentions. `links` holds those of each article that mentions it."""
    ordered = sorted(mentions, key=lambda mention: (mention.key, mention.article))
    return (actors.describe if ordered[0].actor else events.describe)(thing_id, ordered, links)
