"""Gathers episodes into exchanges. The surest episodes found them, and each vaguer one joins where it fits best."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kg.ledger import reprints
from kg.ledger.cues import HEADLINE, SWAP
from kg.link.exchanges import fit, recollections
from kg.link.exchanges.blocking import Score, SwapIndex
from kg.link.exchanges.episodes import Timing, episodes, named_in
from kg.link.exchanges.fit import Swap
from kg.records import Mention, Status

# An article that gives an exchange fewer sentences than this mentions it in passing, unless it is a brief.
_SENTENCES, _BRIEF = 3, 6


@dataclass
class Grouping:
    groups: list[list[Mention]] = field(default_factory=list)
    about: set[str] = field(default_factory=set)
    """The ids of the claims whose exchange is their article's subject."""


def group(block: Sequence[Mention]) -> Grouping:
    """A release that belongs to no exchange is in no group."""
    copied = reprints.find(block).originals
    found = episodes([mention for mention in block if mention.local not in copied])
    swaps: list[Swap] = []

    def place(timing: Timing, score: Score, among: list[Swap], step: int = 1) -> None:
        _merged((Swap.of(episode) for episode in found[::step] if episode.timing is timing), score, among)

    place(Timing.DAY, fit.same_day, swaps)
    place(Timing.NEWS, fit.follow_up, swaps)
    # Before and after the proposals join, since one of them may hold the deal that ties two batches together.
    swaps = _merged(_in_order(swaps), fit.next_batch)
    # Latest first, so that each proposal can follow a later one to the swap that came of it.
    place(Timing.PENDING, fit.outcome, swaps, step=-1)
    swaps = _merged(_in_order(swaps), fit.next_batch)
    swaps = _merged(sorted(swaps, key=lambda swap: (swap.episodes[0].timing, swap.happened or (0, 0))), fit.retelling)
    recollections.place(found, swaps)
    return _grouping([swap for swap in swaps if swap.is_an_exchange], block, copied)


def _in_order(swaps: list[Swap]) -> list[Swap]:
    return sorted(swaps, key=lambda swap: swap.happened or swap.discussed or (0, 0))


def _merged(newcomers: Iterable[Swap], score: Score, among: list[Swap] | None = None) -> list[Swap]:
    index = SwapIndex([] if among is None else among)
    for newcomer in newcomers:
        index.join(newcomer, score)
    return index.swaps


def _grouping(swaps: Sequence[Swap], block: Sequence[Mention], copied: dict[str, Mention]) -> Grouping:
    grouping = Grouping()
    groups: dict[str, list[Mention]] = {}
    for swap in swaps:
        members = [mention for episode in swap.episodes for mention in episode.mentions]
        grouping.groups.append(members)
        groups |= dict.fromkeys((mention.local for mention in members), members)
        told: dict[str, list[Mention]] = defaultdict(list)
        for mention in members:
            told[mention.article] += [] if mention.captivity else [mention]
        for episode in swap.episodes:
            if episode.news or (episode.timing is Timing.ASIDE and not episode.home):
                grouping.about |= {m.local for m in episode.mentions if _is_the_subject(m, swap, told[m.article])}
    for mention in block:
        if (original := copied.get(mention.local)) and original.local in groups:
            groups[original.local].append(mention)
            if original.local in grouping.about:
                grouping.about.add(mention.local)
    return grouping


def _is_the_subject(mention: Mention, swap: Swap, told: Sequence[Mention]) -> bool:
    """The opening or the headline reports the exchange; or the opening has a release that the article dwells on."""
    where, release = mention.where, mention.release
    if mention.captivity:
        return False
    if (mention.event and mention.event.main) or SWAP.search(where.headline):
        return True
    if HEADLINE.search(where.headline) and named_in(where.headline, set(swap.features.captives)):
        return True
    if not where.lead:
        return False
    if release and release.named and where.status is not Status.DEMANDED:
        return True
    dwells = len({each.claim.evidence for each in told}) >= _SENTENCES or len(where.story) <= _BRIEF
    two_way = any(each.event for each in told) or len({each.where.giver for each in told} - {None}) > 1
    return where.status in (Status.COMPLETED, Status.AGREED) and dwells and (two_way or bool(swap.features.owed))
