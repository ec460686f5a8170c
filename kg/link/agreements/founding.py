"""Which agreements were reached: only a date for the signing, or fresh news of it, founds one."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.link.agreements.reports import Report
from kg.link.postings import Postings
from kg.records import Stage
from kg.records.days import Span, gap, stretches

# Days between a signing and its entry into force, or the last news of it.
_SAME_SIGNING = 5
_MONTH = 31
# A lone report is outvoted if this many articles of the following days say that the agreement is still sought.
_DOUBTERS, _DOUBT_DAYS = 5, 14


@dataclass(eq=False)
class Signing:
    days: Span
    founders: list[Report] = field(default_factory=list)
    articles: set[str] = field(default_factory=set)
    topics: set[str] = field(default_factory=set)

    def add(self, report: Report) -> None:
        self.founders.append(report)
        self.articles.add(report.mention.article)
        if report.topic:
            self.topics.add(report.topic)

    def has_topic(self, topic: str | None) -> bool:
        return topic is None or not self.topics or topic in self.topics


def signings(reports: Sequence[Report]) -> list[Signing]:
    """Those that stand, in order of time."""
    sought = {(r.published[0], r.mention.article) for r in reports if r.stage is Stage.SOUGHT and r.published}
    sought_on = sorted(day for day, _ in sought)
    standing = (each for each in _gathered(reports) if not _is_a_guess(each) and not _is_outvoted(each, sought_on))
    return sorted(standing, key=lambda each: each.days)


def _gathered(reports: Sequence[Report]) -> list[Signing]:
    """The most precise and best attested dates come first. A signing keeps its first date, so none form a chain."""
    dated = [(report.signed, report) for report in reports if report.signed]
    votes = Counter(days for days, _ in {(days, report.mention.article) for days, report in dated})

    def surest_first(pair: tuple[Span, Report]) -> tuple[int, bool, int, Span]:
        days, report = pair
        return (days[1] - days[0]) // 27, report.is_news, -votes[days], days

    found: list[Signing] = []
    calendar = Postings()
    for days, report in sorted(dated, key=surest_first):
        nearby = (found[n] for n in calendar.under(stretches(days, _SAME_SIGNING)))
        fitting = [each for each in nearby if _fits(each, days, report.topic)]
        if not fitting:
            fitting = [Signing(days)]
            calendar.file(len(found), stretches(days))
            found += fitting
        max(fitting, key=lambda each: (each.has_topic(report.topic), len(each.articles))).add(report)
    return found


def _fits(signing: Signing, days: Span, topic: str | None) -> bool:
    """One deal is called a truce, a peace deal and a deal on captives. Only a bare year is too little to say so."""
    if days[1] - days[0] <= _MONTH:
        return gap(signing.days, days) <= _SAME_SIGNING
    return gap(signing.days, days) == 0 and (topic != "prisoner" or signing.has_topic(topic))


def _is_a_guess(signing: Signing) -> bool:
    """One article tells of some deal, and says neither between whom nor about what."""
    sides_are_inferred = all(report.event.inferred for report in signing.founders)
    is_named = any(report.name for report in signing.founders)
    return len(signing.articles) == 1 and sides_are_inferred and not (signing.topics or is_named)


def _is_outvoted(signing: Signing, sought_on: Sequence[int]) -> bool:
    last = signing.days[1]
    doubters = bisect_right(sought_on, last + _DOUBT_DAYS) - bisect_right(sought_on, last)
    return len(signing.articles) == 1 and doubters >= _DOUBTERS
