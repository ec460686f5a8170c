"""Joins the handovers of one deal. Days or weeks apart, they are one exchange only if terms or a count tie them."""

from collections.abc import Iterable

from kg.link.exchanges.episodes import Timing
from kg.link.exchanges.fit import FEW_DAYS, MONTH, OVERNIGHT, WEEK
from kg.link.exchanges.profiles import Number, largest_by_camp
from kg.link.exchanges.swaps import Swap, SwapIndex, falls_short, other_groups, votes_needed
from kg.records.days import gap

DEAL_LAPSES, _FORTNIGHT = 90, 14  # days
# A total of more than this many batches is over a whole war.
_MOST_BATCHES = 8


def joined(swaps: Iterable[Swap], *, by_deal: bool) -> list[Swap]:
    """Those of neighbouring days are always one. Only swaps with a time are given."""
    given = list(swaps)
    index = SwapIndex()
    for swap in sorted(given, key=lambda each: each.happened or (0, 0)):
        latest_first = reversed(index.near(swap.happened, DEAL_LAPSES if by_deal else OVERNIGHT))
        earlier = next((each for each in latest_first if _are_one(each, swap, by_deal=by_deal)), None)
        index.add(swap, earlier)
    # Two parts of a deal may show that they are one only now that each is whole.
    return joined(index.swaps, by_deal=by_deal) if by_deal and len(index.swaps) < len(given) else index.swaps


def _are_one(earlier: Swap, later: Swap, *, by_deal: bool) -> bool:
    least = votes_needed(earlier, later)
    ours, theirs = earlier.attested_days(least), later.attested_days(least)
    assert ours and theirs
    apart = gap(ours, theirs)
    if apart <= OVERNIGHT:
        return True
    if not by_deal or other_groups(earlier, later):
        return False
    # Lone reports must not lead a well attested swap on, step by step, to the next one.
    attested = earlier.attested_days(2) or ours
    return gap(attested, theirs) <= _longest_pause(earlier, later, least)


def _longest_pause(earlier: Swap, later: Swap, least: int) -> int:
    """How many days may lie between them, by the strongest tie that they have."""
    terms = _open_terms(earlier, later, least)
    stated_before = [term for term in terms if earlier.profile.owed[term]]
    if any(later.profile.owed[term] for term in stated_before) or _carries_out(earlier, later, least):
        return DEAL_LAPSES
    if _counts_on(earlier, later, least):
        return MONTH
    if _is_under_a_truce(earlier, least) and _is_under_a_truce(later, least):
        return _FORTNIGHT
    keeps_a_count = earlier.profile.counting_on.together(later.profile.counting_on, True) >= least
    is_a_part = any(_is_a_part_of(later, term) for term in terms)
    if stated_before or is_a_part or (keeps_a_count and not all(map(_is_counted_both_ways, (earlier, later)))):
        return WEEK
    # One side frees its captives, and the other follows.
    ours, theirs = (each.profile.givers.standing() for each in (earlier, later))
    return FEW_DAYS if keeps_a_count or (least == 1 and not ours & theirs) else 0


def _open_terms(earlier: Swap, later: Swap, least: int) -> list[Number]:
    """Those that enough articles of either give, and that the earlier has not met."""
    ours, theirs = earlier.profile.owed, later.profile.owed
    freed = largest_by_camp(earlier.profile.freed.standing(least))
    given = [term for term in {*ours.standing(), *theirs.standing()} if ours.together(theirs, term) >= least]
    return [(camp, count) for camp, count in given if camp and falls_short(freed.get(camp, 0), count)]


def _is_a_part_of(swap: Swap, term: Number) -> bool:
    camp, count = term
    return any(giver == camp and 2 * freed <= count for giver, freed in swap.profile.freed.standing())


def _carries_out(earlier: Swap, later: Swap, least: int) -> bool:
    """The later has no terms of its own, and what is still owed has room for it: as a batch, or as the total."""
    owed = earlier.still_owed(least)
    if not owed or later.profile.owed.standing(least) or not later.profile.freed:
        return False
    room = owed if later.timing is Timing.DAY else largest_by_camp(earlier.profile.owed.standing(least))
    return all(count <= room.get(giver or "", count) for giver, count in later.profile.freed.standing())


def _counts_on(earlier: Swap, later: Swap, least: int) -> bool:
    """The later gives a total so far that its own handovers fall short of, and the two could add up to."""
    if not earlier.profile.owed and len(earlier.profile.givers) < 2:
        return False
    batches = largest_by_camp(set(later.profile.freed) - set(later.profile.totals))
    for giver, total in later.profile.totals.attested(least):
        batch = batches.get(giver or "")
        is_of_more = batch is None or batch * len(later.days) < total <= _MOST_BATCHES * batch
        before = [count for camp, count in earlier.profile.freed if camp == giver]
        if is_of_more and any(count <= total <= _MOST_BATCHES * count for count in before):
            return True
    return False


def _is_under_a_truce(swap: Swap, least: int) -> bool:
    news = [episode for episode in swap.episodes if episode.timing <= Timing.NEWS]
    saying = {episode.article for episode in news if episode.mentions[0].where.truce}
    return len(saying) >= least and 2 * len(saying) >= len({episode.article for episode in news})


def _is_counted_both_ways(swap: Swap) -> bool:
    return len(largest_by_camp(swap.profile.freed)) == 2
