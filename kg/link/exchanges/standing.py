"""Whether the reports of a deed are enough to put an exchange in the graph, and if not, why."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from kg.ledger.cues import MUTUAL
from kg.link.exchanges.episodes import Episode, Timing
from kg.link.exchanges.profiles import largest_by_camp
from kg.link.exchanges.swaps import Swap
from kg.records import Mention, Status
from kg.records.support import chance, is_guessed

ONE_WAY = "a release in one direction, which too few reports call part of an exchange"
OUTVOTED = "most reports of those days say that an exchange is still sought"
TOO_VAGUE = "too little is said of when it was, between whom, and who was freed"

# So many of the articles must tell of a swap, or of a deal.
_SHARE = 0.25
# A deed is outvoted if, for each article that tells of it, more than this many say that the swap is still to come.
_DOUBTERS = 2
_ENOUGH = 0.5
# What is left of a report's weight for each thing that it does not say.
_SIDES_INFERRED, _ONE_SIDE_INFERRED = 0.4, 0.75
_TIME_INFERRED, _NO_TIME = 0.6, 0.45
_NOBODY_COUNTED_OR_NAMED = 0.6


def weakness(swap: Swap) -> str | None:
    deeds = [episode for episode in swap.episodes if episode.timing is not Timing.PENDING]
    pending = [episode for episode in swap.episodes if episode.timing is Timing.PENDING]
    if not _is_under_a_deal(swap, pending):
        if not _is_two_way(swap, deeds):
            return ONE_WAY
        if _is_outvoted(swap, pending):
            return OUTVOTED
    weights: dict[str, float] = defaultdict(float)
    for episode in deeds:
        weights[episode.article] = max(weights[episode.article], _weight(episode))
    all_are_wrong = prod(1 - weight for weight in sorted(weights.values()))
    return None if 1 - all_are_wrong >= _ENOUGH else TOO_VAGUE


def is_a_proposal(swap: Swap) -> bool:
    """A call for one side to free somebody proposes no exchange."""
    return _is_mutual(swap.mentions)


def _is_under_a_deal(swap: Swap, pending: Sequence[Episode]) -> bool:
    has_terms = any(swap.profile.givers[camp] for camp in largest_by_camp(swap.profile.owed.standing()))
    agreed = sum(any(each.where.status is Status.AGREED for each in episode.mentions) for episode in pending)
    return has_terms and agreed > _SHARE * len(pending) and _is_mutual(swap.mentions)


def _is_two_way(swap: Swap, deeds: Sequence[Episode]) -> bool:
    """Enough of the articles that tell of a release tell of one in return, or call it a swap."""
    by_article: dict[str, list[Mention]] = defaultdict(list)
    for episode in deeds:
        by_article[episode.article] += episode.mentions
    accounts = [told for told in by_article.values() if any(mention.release for mention in told)]
    accounts = accounts or list(by_article.values())
    return sum(map(_is_mutual, accounts)) >= _SHARE * len(accounts) or len(swap.profile.givers.standing(2)) == 2


def _is_mutual(mentions: Sequence[Mention]) -> bool:
    givers = {mention.where.giver for mention in mentions if mention.release} - {None}
    return len(givers) > 1 or any(map(_calls_it_a_swap, mentions))


def _calls_it_a_swap(mention: Mention) -> bool:
    """A small reader finds its article's swap in any sentence on captives."""
    if mention.release:
        return mention.release.both_ways
    return bool(mention.event) and (not is_guessed(mention.claim) or bool(MUTUAL.search(mention.claim.evidence.text)))


def _is_outvoted(swap: Swap, pending: Sequence[Episode]) -> bool:
    if swap.happened is None:
        return False
    since = {episode.article for episode in pending if episode.days and episode.days[0] >= swap.happened[0]}
    return len(since - swap.witnesses) >= _DOUBTERS * len(swap.witnesses) + 1


def _weight(episode: Episode) -> float:
    releases = [mention.release for mention in episode.mentions if mention.release]
    is_specific = any(release.quantity or release.named for release in releases)
    claims = releases or (mention.claim for mention in episode.mentions)
    surest = max(map(chance, claims))
    return surest * _sides(episode) * _time(episode) * (1 if is_specific else _NOBODY_COUNTED_OR_NAMED)


def _sides(episode: Episode) -> float:
    """An article's news is about its own parties. A recollection may be of any others."""
    if episode.is_news and not _is_all_abroad(episode):
        return 1
    stated = [0]
    for mention in episode.mentions:
        if mention.release:
            release = mention.release
            is_to_a_side = release.to and not release.to_inferred and not _is_abroad(mention)
            stated.append(bool(release.by and not release.by_inferred) + bool(is_to_a_side))
        elif mention.event and not mention.event.inferred:
            stated.append(2)
    return (_SIDES_INFERRED, _ONE_SIDE_INFERRED, 1)[max(stated)]


def _is_all_abroad(episode: Episode) -> bool:
    releases = [mention for mention in episode.mentions if mention.release]
    return bool(releases) and all(map(_is_abroad, releases))


def _is_abroad(mention: Mention) -> bool:
    """The captives went to a third country, so the exchange may not be between these sides at all."""
    receiver = mention.release.to if mention.release else None
    sides = {*mention.where.camps, *(party.name for party in mention.where.parties)}
    return receiver is not None and receiver.name not in sides


def _time(episode: Episode) -> float:
    if episode.timing in (Timing.DAY, Timing.NEWS):
        return 1
    if episode.timing is Timing.ASIDE:
        # Two numbers tell a swap from others nearly as well as a time does.
        return _TIME_INFERRED if len(largest_by_camp(episode.profile.freed)) == 2 else _NO_TIME
    if episode.timing is Timing.UNDATED:
        return _TIME_INFERRED if any(mention.where.lead for mention in episode.mentions) else _NO_TIME
    return _TIME_INFERRED if all(mention.where.date_inferred for mention in episode.mentions) else 1
