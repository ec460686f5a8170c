"""Which mentions are one agreement. Those that found none join the one that fits, or the open proposal."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.link import testimony
from kg.link.agreements.founding import Signing, contenders, is_told_as_reached, signings
from kg.link.agreements.reports import Report, report_of
from kg.link.corrections.groups import Group
from kg.link.parties import Parties
from kg.records import Mention, Stage

# Days for which an agreement may have been sought before it was reached.
_LEAD_UP = 180
# Days for which "the ceasefire" means the last one, unless the report is plainly looking back.
_IN_FORCE = 365
# An agreement is faint beside another if it has under this share of its founding articles.
_FAINT = 1 / 8
# How many of the agreements before or after a report it can mean without a date or a name.
_NEAREST = 8
_OVERRULED = "other reports of that time speak against an agreement of this date"


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    """The block is of two sides."""
    reports = [report_of(mention, parties) for mention in block]
    timeline = _Timeline(signings(reports))
    members: dict[Signing | None, list[Report]] = defaultdict(list)
    by_unknown_name: dict[str, list[Report]] = defaultdict(list)
    for report in reports:
        home = timeline.named_by(report)
        if home is None and report.name_key and report.stage is not Stage.SOUGHT:
            by_unknown_name[report.name_key[0]].append(report)
        else:
            members[home or timeline.meant_by(report)].append(report)
    groups: list[Group] = []
    for named in by_unknown_name.values():
        home = timeline.shared_by(named)
        if home:
            members[home] += named
        else:
            groups.append(_judged(named))
    groups += _undated(members.pop(None, []), timeline)
    groups += (Group([report.mention for report in each]) for each in members.values())
    return [each for each in groups if each.mentions]


def _undated(reports: Sequence[Report], timeline: "_Timeline") -> Iterator[Group]:
    """The open proposal, and an undated agreement for any topic on which these sides have no dated one."""
    overruled = {report for signing in contenders(reports) for report in signing.founders}
    yield Group([report.mention for report in reports if report in overruled], is_a_thing=False, reason=_OVERRULED)
    by_topic: dict[str | None, list[Report]] = defaultdict(list)
    for report in reports:
        if report not in overruled:
            by_topic[report.topic].append(report)
    reached: list[Report] = []
    rest: list[Report] = []
    for topic, on_topic in by_topic.items():
        is_new = topic not in (None, "other") and not timeline.has_topic(topic)
        is_reached = is_new and is_told_as_reached(on_topic)
        (reached if is_reached else rest).extend(on_topic)
    yield _judged(reached)
    yield _judged(rest)


def _judged(reports: Sequence[Report]) -> Group:
    return testimony.judged([report.vote for report in reports])


class _Timeline:
    """The agreements that two sides have reached."""

    def __init__(self, in_order: Sequence[Signing]) -> None:
        self._signings = in_order
        self._starts = [each.days[0] for each in in_order]
        self._by_founder: dict[Report, Signing] = {}
        self._by_name: dict[tuple[str, ...], Signing] = {}
        self._named: set[Signing] = set()
        self._by_topic: dict[tuple[str | None, str | None], Signing] = {}
        for signing in sorted(in_order, key=lambda each: -len(each.articles)):
            for report in signing.founders:
                self._file(report, signing)

    def _file(self, founder: Report, signing: Signing) -> None:
        """The best attested is filed first, and keeps its place."""
        self._by_founder[founder] = signing
        if founder.name_key:
            self._named.add(signing)
            self._by_name.setdefault(founder.name_key, signing)
            self._by_name.setdefault(founder.name_key[:1], signing)
        for article in (founder.mention.article, None):
            self._by_topic.setdefault((article, founder.topic), signing)
            self._by_topic.setdefault((article, None), signing)

    def has_topic(self, topic: str | None) -> bool:
        return (None, topic) in self._by_topic

    def named_by(self, report: Report) -> Signing | None:
        """The one that the report gives by its date or its name."""
        name = report.name_key
        return self._by_founder.get(report) or self._by_name.get(name) or self._by_name.get(name[:1])

    def shared_by(self, named: Sequence[Report]) -> Signing | None:
        """A name that no founder gives is of an agreement apart, unless all its reports point to one with no name."""
        homes = {self._in_force(report) for report in named if report.published} or set(map(self.meant_by, named))
        home = homes.pop() if len(homes) == 1 else None
        return None if home in self._named else home

    def meant_by(self, report: Report) -> Signing | None:
        if report.stage is Stage.SOUGHT:
            return self._outcome(report)
        if _recalls_another_time(report):
            return None
        dated_in_its_article = self._by_topic.get((report.mention.article, report.topic))
        if report.published is None:
            return dated_in_its_article or self._by_topic.get((None, report.topic))
        recalled = next(iter(self._earlier(report)), None) if report.looks_back else None
        return self._in_force(report) or dated_in_its_article or recalled or self._outcome(report)

    def _in_force(self, report: Report) -> Signing | None:
        """The latest, passing over any that is faint beside another of the same year."""
        assert report.published is not None
        today = report.published[1]
        recent = [each for each in self._earlier(report) if today - each.days[1] <= _IN_FORCE]
        most = max((len(each.articles) for each in recent), default=0)
        return next((each for each in recent if len(each.articles) >= _FAINT * most), None)

    def _earlier(self, report: Report) -> list[Signing]:
        """The latest comes first. If any are on the report's topic, only those."""
        assert report.published is not None
        end = bisect_right(self._starts, report.published[1])
        latest_first = list(reversed(self._signings[max(0, end - _NEAREST) : end]))
        return [each for each in latest_first if each.has_topic(report.topic)] or latest_first

    def _outcome(self, report: Report) -> Signing | None:
        """The agreement to which a proposal led."""
        if report.published is None:
            return None
        today = report.published[0]
        start = bisect_left(self._starts, today)
        coming = (each for each in self._signings[start : start + _NEAREST] if each.days[0] - today <= _LEAD_UP)
        return next((each for each in coming if each.has_topic(report.topic)), None)


def _recalls_another_time(report: Report) -> bool:
    """Its date founded nothing, and is too long ago to be that of the agreement in force."""
    if not (report.signed and report.signed.is_credible and report.published):
        return False
    return report.published[0] - report.signed.days[1] > _IN_FORCE
