"""Gathers episodes into exchanges. The surest episodes found them, and each vaguer one joins where it fits best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from kg.link import reprints
from kg.link.days import gap
from kg.link.exchanges import fit
from kg.link.exchanges.episodes import Episode, Timing, episodes, named_in
from kg.link.exchanges.fit import Swap
from kg.records import Mention, Status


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

    def place(timing: Timing, score: Callable[[Swap, Swap], float], among: list[Swap]) -> None:
        for episode in found:
            if episode.timing is timing:
                _join(Swap.of(episode), score, among)

    place(Timing.DAY, fit.same_day, swaps)
    place(Timing.NEWS, fit.follow_up, swaps)
    proposals: list[Swap] = []
    place(Timing.PENDING, fit.same_proposal, proposals)
    done = _in_order(swaps)
    # Before and after the proposals join, since one of them may hold the deal that ties two batches together.
    swaps = _series(done)
    place(Timing.PERIOD, fit.recollection, swaps)
    for proposal in proposals:
        _join(proposal, fit.outcome, swaps)
    swaps = _series(_in_order(swaps))
    _place_asides([episode for episode in found if episode.timing is Timing.ASIDE], swaps)
    place(Timing.UNDATED, fit.by_marks, swaps)
    return _grouping([swap for swap in swaps if swap.is_an_exchange], block, copied)


def _join(newcomer: Swap, score: Callable[[Swap, Swap], float], swaps: list[Swap]) -> None:
    if best := _best(newcomer, score, swaps):
        best.absorb(newcomer)
    else:
        swaps.append(newcomer)


def _best(newcomer: Swap, score: Callable[[Swap, Swap], float], swaps: Sequence[Swap]) -> Swap | None:
    scored = [(score(swap, newcomer), -n) for n, swap in enumerate(swaps) if not fit.other_parties(swap, newcomer)]
    points, position = max(scored, default=(0, 0))
    return swaps[-position] if points > 0 else None


def _in_order(swaps: list[Swap]) -> list[Swap]:
    return sorted(swaps, key=lambda swap: swap.happened or swap.discussed or (0, 0))


def _series(swaps: list[Swap]) -> list[Swap]:
    merged: list[Swap] = []
    for swap in swaps:
        _join(swap, fit.next_batch, merged)
    return merged


def _place_asides(asides: Sequence[Episode], swaps: list[Swap]) -> None:
    homes = {episode: swap for swap in swaps for episode in swap.episodes}
    for aside in asides:
        newcomer, home = Swap.of(aside), homes.get(aside.home) if aside.home else None
        published = aside.published
        assert published is not None
        past = [swap for swap in swaps if swap.began_by(published[1])]
        uncounted = not aside.marks.numbers
        if home and (home in past or aside.marks.serial) and fit.by_marks(home, newcomer, enough=0.1):
            chosen: Swap | None = home
        elif not (chosen := _best(newcomer, fit.by_marks, past)):
            underway = home and (home in past or aside.marks.serial or home.marks.serial)
            recent = [swap for swap in past if swap.happened and gap(swap.happened, published) <= fit.FOLLOW_UP]
            same_article = [swap for swap in past if swap.only_from(aside.mentions[0].article)]
            chosen = home if underway or (home and uncounted) else next(iter(recent[::-1] + same_article), None)
        if chosen:
            chosen.absorb(newcomer)
        else:
            swaps.append(newcomer)


def _grouping(swaps: Sequence[Swap], block: Sequence[Mention], copied: dict[str, Mention]) -> Grouping:
    grouping = Grouping()
    groups: dict[str, list[Mention]] = {}
    for swap in swaps:
        members = [mention for episode in swap.episodes for mention in episode.mentions]
        grouping.groups.append(members)
        groups |= dict.fromkeys((mention.local for mention in members), members)
        for episode in swap.episodes:
            if episode.news:
                grouping.about |= {m.local for m in episode.mentions if _is_the_subject(m, swap)}
    for mention in block:
        if (original := copied.get(mention.local)) and original.local in groups:
            groups[original.local].append(mention)
            if original.local in grouping.about:
                grouping.about.add(mention.local)
    return grouping


def _is_the_subject(mention: Mention, swap: Swap) -> bool:
    """The opening reports the exchange or one of its handovers, or the headline names one of its captives."""
    if mention.captivity:
        return False
    if mention.event and mention.event.main:
        return True
    firm = mention.where.status in (Status.COMPLETED, Status.AGREED)
    named = mention.release and mention.release.named
    return bool((mention.where.lead and (firm or named)) or named_in(mention.where.headline, swap.marks.captives))
