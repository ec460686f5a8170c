"""One node for each dated round of talks, and one standing node for all other talk of them between two sides."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from kg.link import dating, events, testimony
from kg.link.corrections.groups import Group
from kg.link.dating import Dating
from kg.link.events import event_of
from kg.link.parties import Parties
from kg.link.postings import Postings
from kg.records import Links, Mention, Thing, When
from kg.records.days import Span, day, gap, span, stretches
from kg.records.vote import commonest

# Stated dates further apart than this are two rounds.
_SAME_ROUND = 7
# An article that appears within this many days of a round means that round.
_NEWS_DAYS = 3
_HALF_A_MONTH = 15
# Talks are often in the news for days, so the day of an article that states none counts less.
_DAY_OF_THE_NEWS = 0.85
# A round has one place, so a second venue needs this share of the articles that give the first.
_VENUE_SHARE = 0.6
_UNCLEAR = "its date does not show which round is meant"
_MISDATED = "its date has no year, and other reports give a round on that day of another year"


class _Rounds:
    """A stated day or month founds a round, the best supported first. A round keeps that date, so none form a chain."""

    def __init__(self, mentions: Sequence[Mention], parties: Parties) -> None:
        self._days: list[Span] = []
        self._calendar = Postings()
        self._in_the_wrong_year: set[Span] = set()
        self._dates = {mention.local: _round_date(mention) for mention in mentions}
        self._votes: dict[Span, list[testimony.Vote]] = defaultdict(list)
        self._datings: dict[Span, list[Dating]] = defaultdict(list)
        for mention in mentions:
            stated = self._dates[mention.local]
            if stated and stated.is_credible:
                self._votes[stated.days].append(_date_vote(mention, stated, parties))
                self._datings[stated.days].append(stated)
        self._support = {days: testimony.support(given) for days, given in self._votes.items()}
        self._ordinals = {days: _usual_ordinal(given) for days, given in self._votes.items()}
        for days in sorted(self._votes, key=self._surest_first):
            self._found(days)

    def _surest_first(self, days: Span) -> tuple[int, float, Span]:
        """Days come before weeks, and those before months."""
        return ceil((days[1] - days[0]) / _HALF_A_MONTH), -self._support[days], days

    def _found(self, days: Span) -> None:
        support = self._support[days]
        if support < testimony.ENOUGH:
            return
        if any(not self._are_numbered_apart(days, other) for other in self._near(days, _reach(days))):
            return
        if support <= 1 and self._shares_its_month(days):
            return
        if support <= 1 and all(map(self._fits_another_year, self._datings[days])):
            self._in_the_wrong_year.add(days)
        else:
            self._calendar.file(len(self._days), stretches(days))
            self._days.append(days)

    def _shares_its_month(self, days: Span) -> bool:
        """One source's "last week" may be a loose date for another round of that month."""
        month = span(self._datings[days][0].when.value)
        return month is not None and month != days and bool(self._near(month, 0))

    def _are_numbered_apart(self, days: Span, other: Span) -> bool:
        """The second round can follow the first within days."""
        ordinals = {self._ordinals[days], self._ordinals[other]} - {None}
        return len(ordinals) == 2 and gap(days, other) > 1

    def doubt_about(self, mention: Mention) -> str | None:
        """Why it belongs neither to a round nor to the standing node."""
        stated = self._dates[mention.local]
        if stated is None:
            return None
        if stated.days in self._in_the_wrong_year:
            return _MISDATED
        is_of_a_round = stated.is_credible and self._support[stated.days] >= testimony.ENOUGH
        return _UNCLEAR if is_of_a_round and self.of(mention) is None else None

    def of(self, mention: Mention) -> Span | None:
        stated = self._dates[mention.local]
        event, published = event_of(mention), day(mention.published)
        if stated and stated.is_credible:
            return self._dated(stated, mention)
        if stated is None and event.when and event.when.value:
            return None
        if published is None:
            return self._dated(stated, mention) if stated else None
        # A date of something else, or from another sentence, holds only while the round is news.
        dated = self._dated(stated, mention) if stated else None
        if dated and gap(dated, (published, published)) <= _NEWS_DAYS:
            return dated
        if event.recalled:
            return None
        in_the_news = _single_days(self._near((published, published), _NEWS_DAYS))
        return next((days for days in in_the_news if self._has_the_number(days, mention)), None)

    def _dated(self, stated: Dating, mention: Mention) -> Span | None:
        near = self._near(stated.days, _reach(stated.days))
        if stated.days in near:
            return stated.days
        fitting = [days for days in near if self._has_the_number(days, mention)]
        if _single_days([stated.days]):
            return next(iter(fitting), None)
        # A week or a month does not say which of its rounds is meant.
        return fitting[0] if len(fitting) == 1 else None

    def _has_the_number(self, days: Span, mention: Mention) -> bool:
        ordinal = dating.ordinal_of(event_of(mention))
        return ordinal is None or self._ordinals[days] in (None, ordinal)

    def _fits_another_year(self, stated: Dating) -> bool:
        return any(_single_days(self._near(days, _NEWS_DAYS)) for days in _single_days(stated.other_years))

    def _near(self, days: Span, reach: int) -> list[Span]:
        """The nearest comes first."""
        filed = (self._days[n] for n in self._calendar.under(stretches(days, reach)))
        return sorted((each for each in filed if gap(each, days) <= reach), key=lambda each: gap(each, days))


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    rounds = _Rounds(block, parties)
    members: dict[Span | None, list[testimony.Vote]] = defaultdict(list)
    doubtful: dict[str, list[Mention]] = defaultdict(list)
    for mention in block:
        doubt = rounds.doubt_about(mention)
        if doubt:
            doubtful[doubt].append(mention)
        else:
            members[rounds.of(mention)].append((mention, testimony.weight(event_of(mention), parties)))
    unplaced = [Group(mentions, is_a_thing=False, reason=doubt) for doubt, mentions in doubtful.items()]
    return [*map(testimony.judged, members.values()), *unplaced]


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    thing = events.describe(thing_id, mentions, links)
    when = _date(mentions, parties)
    if when is None:
        return replace(thing, label=f"{thing.label} talks")
    # The other reports of those days may name the place of the last round, or of the next.
    dated = [mention for mention in mentions if _round_date(mention)]
    venues = events.voted_venues(mentions, dated, _VENUE_SHARE)
    # That talks go on does not show that a planned round was held.
    sure = (mention for mention in mentions if testimony.is_beyond_doubt(event_of(mention)))
    status = events.furthest_status([*filter(_gives_a_date, dated), *sure])
    return replace(thing, label=f"{thing.label} talks, {when.value}", when=when, venues=venues, status=status)


def _date(mentions: Sequence[Mention], parties: Parties) -> When | None:
    """None for the standing node, where no date has enough support."""
    by_days: dict[Span, list[tuple[When, testimony.Vote]]] = defaultdict(list)
    for mention in mentions:
        stated = _round_date(mention)
        if stated and stated.is_credible:
            by_days[stated.days].append((stated.when, _date_vote(mention, stated, parties)))
    enough = (given for given in by_days.values() if testimony.support(vote for _, vote in given) >= testimony.ENOUGH)
    return dating.voted(each for given in enough for each in given)


def _date_vote(mention: Mention, stated: Dating, parties: Parties) -> testimony.Vote:
    event = event_of(mention)
    is_unstated = stated.when.wording == dating.noun_of(event) and not testimony.is_beyond_doubt(event)
    return mention, stated.chance * testimony.weight(event, parties) * (_DAY_OF_THE_NEWS if is_unstated else 1)


def _round_date(mention: Mention) -> Dating | None:
    """A year is too vague to date a round."""
    stated = dating.dating_of(mention)
    return stated if stated and len(stated.when.value or "") > len("YYYY") else None


def _gives_a_date(mention: Mention) -> bool:
    stated = _round_date(mention)
    return stated is not None and stated.is_credible


def _usual_ordinal(votes: Sequence[testimony.Vote]) -> str | None:
    return commonest(dating.ordinal_of(event_of(mention)) for mention, _ in votes)


def _reach(days: Span) -> int:
    if days[0] == days[1]:
        return _SAME_ROUND
    return _NEWS_DAYS if days[1] - days[0] < _HALF_A_MONTH else 0


def _single_days(spans: Sequence[Span]) -> list[Span]:
    return [days for days in spans if days[0] == days[1]]
