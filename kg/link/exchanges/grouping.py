"""Gathers episodes into exchanges. Founding one takes more than joining one, so the surest episodes go first."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from kg.ledger import reprints
from kg.link.corrections.groups import Group
from kg.link.exchanges import batches, fit, proposals, standing
from kg.link.exchanges.episodes import Episode, Timing, episodes
from kg.link.exchanges.subject import subjects
from kg.link.exchanges.swaps import Swap, SwapIndex
from kg.records import Mention
from kg.records.days import Span, gap

_NO_SWAP_PROPOSED = "no report speaks of an exchange"


@dataclass
class Grouping:
    groups: list[Group] = field(default_factory=list)
    about: set[str] = field(default_factory=set)
    """The ids of the claims whose exchange is their article's subject."""


def group(block: Sequence[Mention]) -> Grouping:
    as_read = [mention.as_read or mention for mention in block]
    copies = reprints.find(as_read).originals
    found: dict[Timing, list[Episode]] = defaultdict(list)
    for episode in episodes([mention for mention in as_read if mention.local not in copies]):
        found[episode.timing].append(episode)
    deeds = _deeds(found)
    reasons = {swap: standing.weakness(swap) for swap in deeds}
    index = SwapIndex(swap for swap in deeds if not reasons[swap])
    # Those that went with a deed too weak to stand get a second chance, and so do the undated ones.
    waiting = [episode for episode in found[Timing.PENDING] if episode not in index.homes]
    for swap in proposals.still_open(proposals.join(waiting, index), index.swaps):
        reasons[swap] = None if standing.is_a_proposal(swap) else _NO_SWAP_PROPOSED
    for swap in deeds:
        if reasons[swap]:
            swap.episodes = [episode for episode in swap.episodes if episode.timing is not Timing.PENDING]
    return _grouping(reasons, block, copies)


def _deeds(found: dict[Timing, list[Episode]]) -> list[Swap]:
    index = SwapIndex(batches.joined(_by_day(found[Timing.DAY]), by_deal=False))
    for news in sorted(_by_day_and_number(found[Timing.NEWS]), key=lambda each: not each.is_established):
        _add_news(news, index)
    index = _without_retellings(index.swaps)
    # A proposal may hold the terms that tie two batches together.
    proposals.join([episode for episode in found[Timing.PENDING] if episode.days], index)
    index = SwapIndex(batches.joined(index.swaps, by_deal=True))
    _add_recollections(found[Timing.PERIOD], index)
    _add_recollections([*found[Timing.UNDATED], *found[Timing.ASIDE]], index)
    return _without_retellings(index.swaps).swaps


def _by_day(dated: Sequence[Episode]) -> list[Swap]:
    swaps: dict[Span | None, Swap] = {}
    for episode in dated:
        swaps.setdefault(episode.days, Swap()).absorb(Swap.of(episode))
    return list(swaps.values())


def _by_day_and_number(news: Sequence[Episode]) -> list[Swap]:
    """Articles of one day that give the same number tell of one swap, whichever that is."""
    swaps: dict[Hashable, Swap] = {}
    for episode in news:
        keys: list[Hashable] = [(episode.days, number) for number in episode.profile.freed] or [(episode.days, episode)]
        swap = next((swaps[key] for key in keys if key in swaps), None) or Swap()
        swap.absorb(Swap.of(episode))
        for key in keys:
            swaps.setdefault(key, swap)
    return sorted(dict.fromkeys(swaps.values()), key=lambda swap: swap.happened or (0, 0))


def _add_news(news: Swap, index: SwapIndex) -> None:
    """News that only follows a swap up must not stretch it towards the next one."""
    home = fit.best(news, index)
    if home is None:
        index.add(news)
        return
    assert home.happened and news.happened
    apart = gap(home.happened, news.happened)
    has_new_numbers = bool(set(news.profile.freed) - set(news.profile.totals) - set(home.profile.freed))
    is_better_attested = news.is_established and not home.is_established
    is_a_follow_up = apart > fit.FEW_DAYS or (apart > 0 and not has_new_numbers)
    index.add(news, home, retold=is_a_follow_up and not is_better_attested)


def _add_recollections(recalled: Sequence[Episode], index: SwapIndex) -> None:
    # All are matched before any joins, so that one misplaced number cannot draw others after it.
    matched = [(swap, fit.best(swap, index)) for swap in map(Swap.of, recalled)]
    for swap, home in matched:
        if home:
            index.add(swap, home, retold=True)
    # The time that most reports give founds the swap, and a misread one joins it.
    votes = Counter(episode.days for episode in recalled)
    unmatched = [swap for swap, home in matched if home is None]
    for swap in sorted(unmatched, key=lambda each: (-votes[each.happened], not each.profile.freed)):
        index.add(swap, fit.best(swap, index), retold=True)


def _without_retellings(swaps: Sequence[Swap]) -> SwapIndex:
    """A swap that turns out to fit a better reported one is that one, misdated."""
    index = SwapIndex()
    for swap in sorted(swaps, key=lambda each: (not each.is_established, -len(each.witnesses), each.timing)):
        home = fit.best(swap, index)
        index.add(swap, home, retold=not (home and _is_next_to(home, swap)))
    return index


def _is_next_to(swap: Swap, other: Swap) -> bool:
    if not swap.happened or not other.happened:
        return False
    return other.timing is Timing.DAY and gap(swap.happened, other.happened) <= fit.OVERNIGHT


def _grouping(reasons: dict[Swap, str | None], block: Sequence[Mention], copies: dict[str, Mention]) -> Grouping:
    """A copied claim goes where its original went."""
    groups = {swap: Group([], is_a_thing=reason is None, reason=reason or "") for swap, reason in reasons.items()}
    homes = {mention.local: group for swap, group in groups.items() for mention in swap.mentions}
    about = {mention.local for swap in groups for mention in subjects(swap)}
    for mention in block:
        original = copies.get(mention.local, mention).local
        homes[original].mentions.append(mention)
        if original in about:
            about.add(mention.local)
    return Grouping(list(groups.values()), about)
