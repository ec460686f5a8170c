"""Decides which mentions, in different articles, are one thing. Pure: the result never depends on order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from kg.link import actors, agreements, eras, events, exchanges, talks
from kg.link.corrections import ActiveCorrections, corrected, regroup
from kg.link.corrections.active import lone_key
from kg.link.corrections.entered import captivity_mentions
from kg.link.corrections.groups import Group
from kg.records import Article, Claims, EventKind, Links, Mention, Placement, Thing
from kg.records.progress import Progress

__all__ = ["ActiveCorrections", "describe", "mentions_in", "place", "progress"]


def mentions_in(article: Article, claims: Claims, corrections: ActiveCorrections) -> list[Mention]:
    """`claims` are as they were read."""
    as_placed = corrected(claims, corrections, as_placed=True)
    claims = corrected(claims, corrections)
    named = (
        replace(mention, key=lone_key(mention.key, article.id))
        if (mention.key, article.id) in corrections.lone
        else mention
        for mention in actors.mentions_in(article, claims, corrections.parties)
    )
    return [
        *named,
        *events.mentions_in(article, claims, corrections.parties),
        *exchanges.amended_mentions(article, claims, as_placed, corrections.parties),
        *captivity_mentions(article, claims, corrections.figures.get(article.id), corrections.parties),
    ]


def place(
    mentions: Iterable[Mention], corrections: ActiveCorrections, cuts: Mapping[str, eras.Cuts] | None = None
) -> Iterator[Placement]:
    """Places the mentions of whole blocks. Given each block's `cuts`, whole eras will do.

    Those that corrections tie together must come together.
    """
    groups: list[Group] = []
    about: set[str] = set()
    for block in eras.divided(_ordered(mentions), cuts):
        if block[0].actor:
            groups += actors.group(block, corrections.parties)
        elif block[0].setting:
            # An entered figure goes where its correction says, and must not sway the linking of the articles.
            found = exchanges.group([mention for mention in block if mention.article not in corrections.figures])
            groups += found.groups
            groups += (
                Group([mention], is_a_thing=False) for mention in block if mention.article in corrections.figures
            )
            about |= found.about
        elif _is_of_talks(block[0]):
            groups += talks.group(block, corrections.parties)
        else:
            groups += agreements.group(block, corrections.parties)
    for group in regroup(groups, corrections):
        thing_id = _id(group, corrections)
        for mention in group.mentions:
            yield Placement(mention, thing_id, bool(thing_id) and mention.local in about, group.reason)


def _id(group: Group, corrections: ActiveCorrections) -> str | None:
    """The key of one of its own mentions: for an event, the smallest."""
    naming = [mention for mention in group.mentions if not mention.captivity]
    if not group.is_a_thing or not naming:
        return None
    own = [mention for mention in naming if mention.key not in group.moved_in] or naming
    if own[0].actor:
        return actors.naming_key(own, corrections.parties)
    return min(mention.key for mention in own)


def describe(
    thing_id: str,
    mentions: Sequence[Mention],
    links: Callable[[str], Links],
    corrections: ActiveCorrections,
    as_of: str | None = None,
) -> Thing:
    """Sums up a thing's mentions. `links` gives an article's links, and `as_of` limits an exchange's ledger."""
    ordered = _ordered(mentions)
    if ordered[0].setting:
        return exchanges.describe(thing_id, ordered, links, corrections.relations, as_of)
    if ordered[0].actor:
        thing = actors.describe(thing_id, ordered, links, corrections.parties)
    elif _is_of_talks(ordered[0]):
        thing = talks.describe(thing_id, ordered, links, corrections.parties)
    else:
        thing = agreements.describe(thing_id, ordered, links, corrections.parties)
    return thing if thing.known else replace(thing, sources=len({mention.article for mention in ordered}))


def progress(
    mentions: Sequence[Mention], links: Callable[[str], Links], corrections: ActiveCorrections, days: Sequence[str]
) -> list[Progress]:
    """An exchange's released and agreed figures as of each day."""
    return exchanges.progress(_ordered(mentions), links, corrections.relations, days)


def _is_of_talks(mention: Mention) -> bool:
    return events.event_of(mention).kind is EventKind.TALKS


def _ordered(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda mention: (mention.key, mention.article))
