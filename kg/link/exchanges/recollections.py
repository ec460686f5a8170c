"""Places what articles recall: episodes with a month, a year or no time at all.

One score says how well such an episode fits an exchange that has happened. Every report is a vote, so a number weighs
more with the exchange for which many sources give it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log2

from kg.link.exchanges import fit
from kg.link.exchanges.blocking import SwapIndex
from kg.link.exchanges.episodes import Episode, Timing, rarity
from kg.link.exchanges.fit import Swap
from kg.records.days import gap

# Chosen on the half of the worked answers that is for tuning.
_WEIGHTS = {
    "numbers": 1.0,
    "captives": 0.8,
    "the article's own news": 0.7,
    "the sentence before": 0.8,
    "that month": 0.7,
    "that year": 0.5,
    "just happened": 0.5,
    "an earlier batch of its deal": 0.5,
    "well reported": 0.1,
    "much reported in the past year": 0.42,
    "another time": -1.2,
    "another size": -0.45,
    "far too large": -1.0,
}
_ENOUGH = 0.5
_MANY = 5  # episodes
# "More than 100" is a quarter of a vote for 105.
_NEARLY = 0.1


def place(episodes: Sequence[Episode], swaps: list[Swap]) -> None:
    """Adds each episode to the swap that it fits. Those that fit none found new ones."""
    homes = {episode: swap for swap in swaps for episode in swap.episodes}
    # Those with a time go first, since the others repeat their numbers.
    for timings in ((Timing.PERIOD,), (Timing.ASIDE, Timing.UNDATED)):
        waiting = [episode for episode in episodes if episode.timing in timings]
        index = SwapIndex(swaps)
        # All are matched before any joins, so that one misplaced number cannot draw others after it.
        matched = [(episode, _best(episode, index, homes)) for episode in waiting]
        for episode, swap in matched:
            if swap:
                homes[episode] = index.add(Swap.of(episode), swap)
        for episode in _best_attested_first([episode for episode, swap in matched if swap is None]):
            homes[episode] = index.add(Swap.of(episode), _best(episode, index, homes))


def _best_attested_first(episodes: Sequence[Episode]) -> list[Episode]:
    """So that the time which most reports give founds the swap, and a misread one joins it."""
    reports = Counter(episode.days for episode in episodes)
    return sorted(episodes, key=lambda episode: (not episode.features.freed, -reports[episode.days]))


def _best(episode: Episode, index: SwapIndex, homes: Mapping[Episode, Swap]) -> Swap | None:
    newcomer, days = Swap.of(episode), episode.days or episode.published
    candidates = [
        *(homes[other] for other in (episode.home, episode.recalls) if other and other in homes),
        *index.alike(newcomer),
        *(index.near(days, fit.FOLLOW_UP if episode.days else fit.YEAR) if days else ()),
    ]
    possible = [
        swap for swap in dict.fromkeys(candidates) if _could_be(swap, episode) and not fit.other_parties(swap, newcomer)
    ]
    scores = {swap: _score(_features(swap, episode, homes)) for swap in possible}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _ENOUGH else None


def _could_be(swap: Swap, episode: Episode) -> bool:
    """A deed is never one that was only proposed, or that came after the report."""
    if episode.timing is Timing.UNDATED:
        return swap.is_done or not episode.is_done or swap.features.shared_numbers(episode.features) >= 1
    if swap.happened is None:
        return swap.is_done or (episode.features.tallied and swap.has_room_for(Swap.of(episode)))
    return episode.published is None or swap.began_by(episode.published[1] + fit.FOLLOW_UP * (episode.home is None))


def _score(features: Mapping[str, float]) -> float:
    return sum(_WEIGHTS[name] * value for name, value in features.items())


def _features(swap: Swap, episode: Episode, homes: Mapping[Episode, Swap]) -> dict[str, float]:
    ours, period, published = episode.features, episode.days, episode.published
    numbers = sum(_vote(swap, giver, count) for giver, count in ours.numbers)
    then = swap.happened or swap.discussed
    is_then = bool(period and then and gap(then, period) <= fit.BETWEEN_BATCHES)
    is_a_month = bool(period and period[1] - period[0] <= fit.PROPOSAL_LAPSES)
    is_its_news = episode.home is not None and homes.get(episode.home) is swap
    is_recent = bool(published and swap.happened and gap(swap.happened, published) <= fit.FOLLOW_UP)
    is_of_the_past_year = bool(published and swap.happened and gap(swap.happened, published) <= fit.YEAR)
    is_a_bare_remark = not (period or ours.numbers or is_recent or is_its_news)
    is_under_its_deal = bool(period and swap.in_batches_since(period))
    small, large = sorted((swap.features.size, ours.size))
    return {
        "numbers": numbers,
        "captives": min(swap.features.shared_captives(ours), 1.5),
        "the article's own news": is_its_news,
        "the sentence before": episode.recalls is not None and homes.get(episode.recalls) is swap,
        "that month": is_then and is_a_month,
        "that year": is_then and not is_a_month,
        "just happened": is_recent and not (period or is_its_news),
        "an earlier batch of its deal": is_under_its_deal and not is_then and swap.has_room_for(Swap.of(episode)),
        "well reported": 1 - 1 / len(swap.episodes),
        "much reported in the past year": is_a_bare_remark and is_of_the_past_year and len(swap.episodes) >= _MANY,
        "another time": bool(period and swap.happened and not is_then and not is_under_its_deal),
        "another size": bool(period and small and 3 * small < 2 * large and not numbers and not swap.in_batches),
        "far too large": fit.dwarfs(Swap.of(episode), swap),
    }


def _vote(swap: Swap, giver: str | None, count: int) -> float:
    """How much it says that the swap has this number: more if the number is rare, and if many give it."""
    votes = 0.0
    for (their_giver, theirs), reports in swap.features.numbers.items():
        if giver == their_giver or None in (giver, their_giver):
            votes += reports if theirs == count else reports / 4 if abs(theirs - count) <= _NEARLY * count else 0
    return rarity(count) * min(votes, 1 + log2(max(votes, 1)) / 2)
