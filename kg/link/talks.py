"""One node for each dated round of talks, and one standing node for all other talk of them between two sides."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from kg.link import events
from kg.link.events import event_of
from kg.link.postings import Postings
from kg.records import Links, Mention, Thing
from kg.records.days import Span, day, gap, span, stretches

# Stated dates further apart than this are two rounds.
_SAME_ROUND = 7
# An article that appears within this many days of a round means that round.
_NEWS_DAYS = 3


class _Rounds:
    def __init__(self) -> None:
        self._days: list[Span] = []
        self._calendar = Postings()

    def add(self, days: Span) -> None:
        self._calendar.file(len(self._days), stretches(days))
        self._days.append(days)

    def near(self, days: Span, reach: int) -> list[Span]:
        """The nearest comes first."""
        filed = (self._days[n] for n in self._calendar.under(stretches(days, reach)))
        return sorted((each for each in filed if gap(each, days) <= reach), key=lambda each: gap(each, days))


def group(block: Sequence[Mention]) -> list[list[Mention]]:
    """A stated day or month founds a round, the best attested first. A round keeps that date, so none form a chain."""
    votes = Counter(filter(None, map(_round_date, block)))
    rounds = _Rounds()
    for days in sorted(votes, key=lambda days: (days[1] > days[0], -votes[days], days)):
        if not rounds.near(days, _reach(days)):
            rounds.add(days)
    members: dict[Span | None, list[Mention]] = defaultdict(list)
    for mention in block:
        members[_round_of(mention, rounds)].append(mention)
    return list(members.values())


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links]) -> Thing:
    thing = events.describe(thing_id, mentions, links)
    when = events.voted_date([mention for mention in mentions if _round_date(mention)])
    label = f"{thing.label} talks, {when.value}" if when else f"{thing.label} talks"
    return replace(thing, label=label, when=when)


def _round_date(mention: Mention) -> Span | None:
    """A year is too vague to date a round."""
    when = event_of(mention).when
    return span(when.value) if when and when.value and len(when.value) > len("YYYY") else None


def _reach(days: Span) -> int:
    return _SAME_ROUND if days[0] == days[1] else 0


def _round_of(mention: Mention, rounds: _Rounds) -> Span | None:
    stated = _round_date(mention)
    if stated:
        return rounds.near(stated, _reach(stated))[0]
    event, published = event_of(mention), day(mention.published)
    if published is None or event.recalled or (event.when and event.when.value):
        return None
    current = (days for days in rounds.near((published, published), _NEWS_DAYS) if days[0] == days[1])
    return next(current, None)
