"""Which agreements were reached: only a date for the signing, or fresh news of it, founds one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kg.link import testimony
from kg.link.agreements.reports import Report
from kg.link.postings import Postings
from kg.records import Stage
from kg.records.days import Span, gap, stretches

# Days between a signing and its entry into force, or the last news of it.
SAME_SIGNING = 5
_MONTH = 31
# A lone source is outvoted if this many articles of the following days say that the agreement is still sought.
_DOUBTERS, _DOUBT_DAYS = 5, 14
# Of the reports of an agreement, about this share give it the date of some event in its first weeks.
_STRAY_DATES, FIRST_WEEKS = 0.04, 45
# It needs this share of the support of one with its name or, if its date has no year, with that date in another year.
_LOOKALIKE = 0.25
# Dates that are each likely to be of something else count only once they add up to this.
_NO_COINCIDENCE = 1


@dataclass(eq=False)
class Signing:
    days: Span
    founders: list[Report] = field(default_factory=list)
    articles: set[str] = field(default_factory=set)
    topics: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)

    def add(self, report: Report) -> None:
        self.founders.append(report)
        self.articles.add(report.mention.article)
        if report.name_key:
            self.names.add("-".join(report.name_key))
        if report.topic:
            self.topics.add(report.topic)

    def has_topic(self, topic: str | None) -> bool:
        return topic is None or not self.topics or topic in self.topics

    @cached_property
    def support(self) -> float:
        """For use once all its founders are in."""
        support = testimony.support(report.date_vote for report in self.founders)
        is_dated = any(report.signed and report.signed.is_credible for report in self.founders)
        return support if is_dated or support >= _NO_COINCIDENCE else 0


class _Calendar:
    def __init__(self) -> None:
        self.signings: list[Signing] = []
        self._postings = Postings()

    def add(self, signing: Signing) -> Signing:
        self._postings.file(len(self.signings), stretches(signing.days))
        self.signings.append(signing)
        return signing

    def near(self, days: Span, reach: int) -> list[Signing]:
        filed = (self.signings[n] for n in self._postings.under(stretches(days, reach)))
        return [each for each in filed if gap(each.days, days) <= reach]


def signings(reports: Sequence[Report]) -> list[Signing]:
    """Those that stand, in order of time."""
    sought = {(r.published[0], r.mention.article) for r in reports if r.stage is Stage.SOUGHT and r.published}
    sought_on = sorted(day for day, _ in sought)
    calendar = _gathered(reports)
    weakest_first = sorted(calendar.signings, key=lambda each: each.support)
    by_name = {name: each for each in weakest_first for name in each.names}
    supported = (each for each in calendar.signings if each.support >= max(_bars(each, calendar, by_name)))
    standing = (each for each in supported if not _is_a_guess(each) and not _is_outvoted(each, sought_on))
    return sorted(standing, key=lambda each: each.days)


def contenders(reports: Sequence[Report]) -> list[Signing]:
    """Those that would stand if no other report spoke against them."""
    return [each for each in _gathered(reports).signings if each.support >= testimony.ENOUGH and not _is_a_guess(each)]


def is_told_as_reached(reports: Sequence[Report]) -> bool:
    """For an agreement with no date."""
    sought = testimony.support(report.vote for report in reports if report.stage is Stage.SOUGHT)
    reached = testimony.support(report.vote for report in reports if report.stage is not Stage.SOUGHT)
    return reached >= sought + testimony.ENOUGH


def _gathered(reports: Sequence[Report]) -> _Calendar:
    """The most precise and best supported dates come first. A signing keeps its first date, so none form a chain."""
    by_date: dict[Span, list[Report]] = defaultdict(list)
    for report in reports:
        if report.signed:
            by_date[report.signed.days].append(report)

    def surest_first(days: Span) -> tuple[bool, int, float, Span]:
        support = testimony.support(report.date_vote for report in by_date[days])
        return support < testimony.ENOUGH, (days[1] - days[0]) // 27, -support, days

    calendar = _Calendar()
    for days in sorted(by_date, key=surest_first):
        for report in by_date[days]:
            nearby = calendar.near(days, SAME_SIGNING)
            fitting = [each for each in nearby if _fits(each, days, report.topic)] or [calendar.add(Signing(days))]
            max(fitting, key=lambda each: (each.has_topic(report.topic), len(each.articles))).add(report)
    return calendar


def _bars(signing: Signing, calendar: _Calendar, by_name: Mapping[str, Signing]) -> Iterator[float]:
    """The support that it needs: the more an agreement is reported, the more often it is misdated."""
    yield testimony.ENOUGH
    for other in calendar.near(signing.days, FIRST_WEEKS):
        if other.days[1] < signing.days[0]:
            yield testimony.ENOUGH + _STRAY_DATES * other.support
    yield from (_LOOKALIKE * by_name[name].support for name in signing.names)
    other_years = [report.signed.other_years for report in signing.founders if report.signed]
    for days in other_years[0] if all(other_years) else ():
        yield from (_LOOKALIKE * other.support for other in calendar.near(days, 1))


def _fits(signing: Signing, days: Span, topic: str | None) -> bool:
    """One deal is called a truce, a peace deal and a deal on captives. Only a bare year is too little to say so."""
    if days[1] - days[0] <= _MONTH:
        return gap(signing.days, days) <= SAME_SIGNING
    return gap(signing.days, days) == 0 and (topic != "prisoner" or signing.has_topic(topic))


def _is_a_guess(signing: Signing) -> bool:
    """One article tells of some deal, and says neither between whom nor about what."""
    sides_are_inferred = all(report.event.inferred for report in signing.founders)
    is_named = any(report.name for report in signing.founders)
    return len(signing.articles) == 1 and sides_are_inferred and not (signing.topics or is_named)


def _is_outvoted(signing: Signing, sought_on: Sequence[int]) -> bool:
    last = signing.days[1]
    doubters = bisect_right(sought_on, last + _DOUBT_DAYS) - bisect_right(sought_on, last)
    return signing.support <= 1 and doubters >= _DOUBTERS
