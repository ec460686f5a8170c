"""How much reports of agreements and talks count for. A sure report from one source counts 1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from kg.link.corrections.groups import Group
from kg.link.parties import Parties
from kg.records import Actor, Event, Mention

ENOUGH = 0.5
"""The support that a thing, or its date, needs in order to stand."""
_INFERRED_SIDES = 0.85
_UNLISTED_SIDE = 0.8
_NO_ADVERSARIES = 0.7
_ONE_CAMP = _BROKERS = 0.45
# Two articles that share a sentence of this length did not write it apart.
_LONG_SENTENCE = 120

Vote = tuple[Mention, float]


def is_beyond_doubt(event: Event) -> bool:
    """A claim has no confidence where a language model read it, or a person amended it."""
    return event.confidence is None


def weight(event: Event, parties: Parties) -> float:
    """The chance that there was such an event between these sides."""
    if event.confidence is None:
        return 1
    if _has_adversaries(event.parties, parties):
        return event.confidence * (_INFERRED_SIDES if event.inferred else 1)
    named = parties.named_in(event.evidence.text)
    is_inferred = event.inferred or not _names_the_sides(event, named)
    return event.confidence * _plausibility(event, named, parties) * (_INFERRED_SIDES if is_inferred else 1)


def _has_adversaries(among: Sequence[Actor], parties: Parties) -> bool:
    return any(parties.enmity(*pair) for pair in combinations(among, 2))


def _names_the_sides(event: Event, named: Sequence[Actor]) -> bool:
    names = {party.name for party in named}
    return all(side.name in names or side.label in event.evidence.text for side in event.parties)


def _plausibility(event: Event, named: Sequence[Actor], parties: Parties) -> float:
    """Allies and mediators are often misread as the sides. But any two states may bargain over a captive."""
    camps = set(map(parties.camp, event.parties))
    if len(camps) == 1:
        return _ONE_CAMP
    others = [party for party in named if parties.camp(party) not in camps]
    if _has_adversaries(others, parties):
        return _BROKERS
    if event.topic == "prisoner" or any(party.name not in parties.known for party in event.parties):
        return _UNLISTED_SIDE
    return _NO_ADVERSARIES


def support(votes: Iterable[Vote]) -> float:
    """Each source counts once, by its surest report."""
    by_article: dict[str, list[Vote]] = defaultdict(list)
    for vote in votes:
        by_article[vote[0].article].append(vote)
    source_of: dict[str, str] = {}
    surest: dict[str, float] = defaultdict(float)
    for article, own in sorted(by_article.items()):
        sentences = [mention.claim.evidence.text for mention, _ in own]
        source = min((source_of[each] for each in sentences if each in source_of), default=article)
        source_of |= {each: source for each in sentences if len(each) > _LONG_SENTENCE}
        surest[source] = max(surest[source], *(value for _, value in own))
    # Rounded, so that the order of adding cannot decide a tie.
    return round(sum(surest.values()), 3)


def judged(votes: Sequence[Vote]) -> Group:
    """These mentions as a thing, if they have enough support."""
    mentions = [mention for mention, _ in votes]
    if support(votes) >= ENOUGH:
        return Group(mentions)
    return Group(mentions, is_a_thing=False, reason="no second source bears out an unsure report of these sides")
