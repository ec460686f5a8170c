"""Places what was offered, demanded or agreed: under the swap that it led to, or under an open proposal."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from kg.link.exchanges.batches import DEAL_LAPSES
from kg.link.exchanges.episodes import Episode
from kg.link.exchanges.fit import FEW_DAYS, FEW_WEEKS, MONTH, OVERNIGHT, WEEK, YEAR
from kg.link.exchanges.profiles import largest_by_camp, shared_numbers, shared_people
from kg.link.exchanges.swaps import FEW, Swap, SwapIndex, other_groups
from kg.records import Status
from kg.records.days import Span, gap

# Days after which the next swap is no longer the outcome of a proposal that shares nothing with it.
_LEAD_UP = 183
_SAME_PEOPLE = 0.5


def join(proposals: Sequence[Episode], index: SwapIndex) -> list[Episode]:
    """Gives back those that led to no swap."""
    # All are matched before any joins, so that one misplaced proposal cannot draw others after it.
    refusals = sorted(episode.days[0] for episode in proposals if episode.days and _is_a_refusal(episode))
    matched = [(episode, _outcome(episode, index, refusals)) for episode in proposals]
    for episode, swap in matched:
        if swap:
            index.add(Swap.of(episode), swap)
    return [episode for episode, swap in matched if swap is None]


def still_open(proposals: Sequence[Episode], swaps: Sequence[Swap]) -> list[Swap]:
    """One for the time between two swaps. A year's silence ends it, and undated talk joins the largest."""
    starts = sorted(swap.happened[0] for swap in swaps if swap.happened)
    found: list[Swap] = []
    last = 0
    for episode in sorted(proposals, key=lambda each: (each.days is None, each.days)):
        if episode.days:
            today = episode.days[0]
            goes_on = today - last <= YEAR and bisect_right(starts, last) == bisect_right(starts, today)
            home, last = found[-1] if goes_on else None, today
        else:
            home = max(found, key=lambda each: len(each.episodes), default=None)
        if home:
            home.absorb(Swap.of(episode))
        else:
            found.append(Swap.of(episode))
    return found


def _is_a_refusal(episode: Episode) -> bool:
    return any(mention.where.lead and mention.where.status is Status.REFUSED for mention in episode.mentions)


def _outcome(episode: Episode, index: SwapIndex, refusals: Sequence[int]) -> Swap | None:
    own_news = index.home_of(episode.news)
    if own_news:
        return own_news
    proposal = Swap.of(episode)
    if episode.days is None:
        scores = {swap: _likeness(swap, proposal) for swap in index.alike(proposal)}
    else:
        nearby = index.near(episode.days, YEAR)
        scores = {swap: _score(swap, swap.happened, proposal, episode.days) for swap in nearby if swap.happened}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or not scores[best]:
        return None
    # Terms that were refused since are not those of whichever swap comes next.
    if scores[best] < 1 and episode.days and best.happened and proposal.profile.numbers:
        refused = bisect_left(refusals, best.happened[0] - WEEK) - bisect_left(refusals, episode.days[0])
        return None if refused > 0 else best
    return best


def _likeness(swap: Swap, proposal: Swap) -> float:
    """0 unless it is beyond chance."""
    numbers = shared_numbers(swap.profile.numbers, proposal.profile.numbers)
    people = shared_people(swap.profile.people_freed, proposal.profile.people_sought, len(swap.witnesses))
    people = people if swap.profile.size <= FEW else 0
    return numbers + people if numbers >= 1 or people >= _SAME_PEOPLE else 0


def _score(swap: Swap, happened: Span, proposal: Swap, today: Span) -> float:
    """From 3: it is under way. From 1: it came later, and is alike. Below that: it is merely the next."""
    apart = gap(happened, today)
    likeness = _likeness(swap, proposal)
    if other_groups(swap, proposal) and not likeness:
        return 0
    if happened[0] <= today[1]:
        return _under_way(swap, proposal, apart, likeness)
    nearness = 1 / (2 + apart)
    if apart <= OVERNIGHT:
        return 3 + likeness + nearness
    if likeness and apart <= YEAR:
        return 1 + likeness + nearness
    if proposal.profile.people_sought and apart > FEW_WEEKS:
        return 0
    return nearness if apart <= (DEAL_LAPSES if proposal.profile.owed else _LEAD_UP) else 0


def _under_way(swap: Swap, proposal: Swap, apart: int, likeness: float) -> float:
    in_batches = bool(swap.still_owed() or swap.profile.counting_on)
    if apart <= FEW_DAYS:
        has_other_terms = proposal.profile.owed and not likeness and not in_batches
        return 0.5 if has_other_terms else 3 + likeness
    goes_on = (likeness and apart <= (DEAL_LAPSES if in_batches else WEEK)) or (
        apart <= MONTH and _revises(swap, proposal)
    )
    return 0.4 / apart if goes_on else 0


def _revises(swap: Swap, proposal: Swap) -> bool:
    """Terms of a like size, agreed while a deal is being carried out, are that deal's."""
    old, new = (largest_by_camp(each.profile.owed.standing()) for each in (swap, proposal))
    sizes = [sorted((count, old.get(camp, 0))) for camp, count in new.items()]
    return bool(sizes and swap.still_owed()) and all(3 * smaller >= 2 * larger for smaller, larger in sizes)
