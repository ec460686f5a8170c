"""One node for each dated round of talks, and one standing node for all other talk of them between two sides."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from kg.link import dating, events, testimony
from kg.link.corrections.groups import Group
from kg.link.dating import Dating
from kg.link.events import event_of
from kg.link.parties import Parties
from kg.link.postings import Postings
from kg.records import Links, Mention, Thing, When
from kg.records.days import Span, day, gap, stretches

# Stated dates further apart than this are two rounds.
_SAME_ROUND = 7
# An article that appears within this many days of a round means that round.
_NEWS_DAYS = 3
_MISDATED = "its date has no year, and other reports give a round on that day of another year"


class _Rounds:
    """A stated day or month founds a round, the best supported first. A round keeps that date, so none form a chain."""

    def __init__(self, mentions: Sequence[Mention], parties: Parties) -> None:
        self._days: list[Span] = []
        self._calendar = Postings()
        self._in_the_wrong_year: set[Span] = set()
        self._dates = {mention.local: _round_date(mention) for mention in mentions}
        votes: dict[Span, list[testimony.Vote]] = defaultdict(list)
        datings: dict[Span, list[Dating]] = defaultdict(list)
        for mention in mentions:
            stated = self._dates[mention.local]
            if stated and stated.is_credible:
                votes[stated.days].append(_date_vote(mention, stated, parties))
                datings[stated.days].append(stated)
        support = {days: testimony.support(given) for days, given in votes.items()}
        for days in sorted(votes, key=lambda days: (days[1] > days[0], -support[days], days)):
            self._found(days, support[days], datings[days])

    def _found(self, days: Span, support: float, datings: Sequence[Dating]) -> None:
        if support < testimony.ENOUGH or self._near(days, _reach(days)):
            return
        if support <= 1 and all(map(self._fits_another_year, datings)):
            self._in_the_wrong_year.add(days)
        else:
            self._calendar.file(len(self._days), stretches(days))
            self._days.append(days)

    def has_the_wrong_year(self, mention: Mention) -> bool:
        stated = self._dates[mention.local]
        return stated is not None and stated.days in self._in_the_wrong_year

    def of(self, mention: Mention) -> Span | None:
        stated = self._dates[mention.local]
        event, published = event_of(mention), day(mention.published)
        if stated:
            dated = self._near(stated.days, _reach(stated.days))
            if dated or stated.is_credible:
                return next(iter(dated), None)
        elif event.when and event.when.value:
            return None
        if published is None or event.recalled:
            return None
        return next(iter(_single_days(self._near((published, published), _NEWS_DAYS))), None)

    def _fits_another_year(self, stated: Dating) -> bool:
        return any(_single_days(self._near(days, _NEWS_DAYS)) for days in _single_days(stated.other_years))

    def _near(self, days: Span, reach: int) -> list[Span]:
        """The nearest comes first."""
        filed = (self._days[n] for n in self._calendar.under(stretches(days, reach)))
        return sorted((each for each in filed if gap(each, days) <= reach), key=lambda each: gap(each, days))


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    rounds = _Rounds(block, parties)
    members: dict[Span | None, list[testimony.Vote]] = defaultdict(list)
    misdated = []
    for mention in block:
        if rounds.has_the_wrong_year(mention):
            misdated.append(mention)
        else:
            members[rounds.of(mention)].append((mention, testimony.weight(event_of(mention), parties)))
    groups = [testimony.judged(votes) for votes in members.values()]
    return [*groups, Group(misdated, is_a_thing=False, reason=_MISDATED)] if misdated else groups


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    thing = events.describe(thing_id, mentions, links)
    when = _date(mentions, parties)
    if when is None:
        return replace(thing, label=f"{thing.label} talks")
    # The other articles of those days may name the place of the last round, or of the next.
    dating_it = {mention.article for mention in mentions if _round_date(mention)}
    venues = events.voted_venues([mention for mention in mentions if mention.article in dating_it])
    return replace(thing, label=f"{thing.label} talks, {when.value}", when=when, venues=venues)


def _date(mentions: Sequence[Mention], parties: Parties) -> When | None:
    """None for the standing node, where no date has enough support."""
    dated = [(stated, mention) for mention in mentions if (stated := _round_date(mention)) and stated.is_credible]
    votes = [(stated.when, _date_vote(mention, stated, parties)) for stated, mention in dated]
    when = dating.voted(votes)
    support = testimony.support(vote for given, vote in votes if when and given.value == when.value)
    return when if support >= testimony.ENOUGH else None


def _date_vote(mention: Mention, stated: Dating, parties: Parties) -> testimony.Vote:
    return mention, stated.chance * testimony.weight(event_of(mention), parties)


def _round_date(mention: Mention) -> Dating | None:
    """A year is too vague to date a round."""
    stated = dating.dating_of(mention)
    return stated if stated and len(stated.when.value or "") > len("YYYY") else None


def _reach(days: Span) -> int:
    return _SAME_ROUND if days[0] == days[1] else 0


def _single_days(spans: Sequence[Span]) -> list[Span]:
    return [days for days in spans if days[0] == days[1]]
