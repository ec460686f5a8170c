"""Which exchange an article is mainly about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.ledger.cues import HEADLINE, SWAP
from kg.link.exchanges.episodes import Timing
from kg.link.exchanges.profiles import named_in, surnames_in
from kg.link.exchanges.swaps import Swap
from kg.records import Mention, Status

# An article that gives an exchange fewer sentences than this mentions it in passing, unless it is a brief.
_SENTENCES, _BRIEF = 3, 6


def subjects(swap: Swap) -> Iterator[Mention]:
    """Its mentions in the articles that are about it."""
    by_article: dict[str, list[Mention]] = defaultdict(list)
    for mention in swap.mentions:
        if not mention.captivity:
            by_article[mention.article].append(mention)
    captives = surnames_in(swap.mentions)
    for episode in swap.episodes:
        if not episode.is_news and (episode.timing is not Timing.ASIDE or episode.news):
            continue
        told = by_article[episode.article]
        for mention in episode.mentions:
            if not mention.captivity and (_is_announced(mention, captives) or _is_dwelt_on(mention, swap, told)):
                yield mention


def _is_announced(mention: Mention, captives: set[str]) -> bool:
    headline = mention.where.headline
    if (mention.event and mention.event.main) or SWAP.search(headline):
        return True
    return bool(HEADLINE.search(headline) and named_in(headline, captives))


def _is_dwelt_on(mention: Mention, swap: Swap, told: Sequence[Mention]) -> bool:
    where = mention.where
    if not where.lead:
        return False
    if mention.release and mention.release.named and where.status is not Status.DEMANDED:
        return True
    dwells = len({each.claim.evidence for each in told}) >= _SENTENCES or len(where.story) <= _BRIEF
    is_two_way = any(each.event for each in told) or len({each.where.giver for each in told} - {None}) > 1
    return where.status in (Status.COMPLETED, Status.AGREED) and dwells and (is_two_way or bool(swap.profile.owed))
