"""Which mentions are one agreement. Those that found none join the one that fits, or the open proposal."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.link import testimony
from kg.link.agreements.founding import FIRST_WEEKS, SAME_SIGNING, Signing, contenders, is_told_as_reached, signings
from kg.link.agreements.reports import Report, report_of
from kg.link.corrections.groups import Group
from kg.link.parties import Parties
from kg.records import Mention, Stage, Status
from kg.records.days import gap

# Days for which an agreement may have been sought before it was reached.
_LEAD_UP = 180
# Days for which "the ceasefire" means the last one, unless the report is plainly looking back.
_IN_FORCE = 365
# Both are at most this many days for each founding article: what was hardly reported is soon forgotten.
_DAYS_PER_ARTICLE = 90
# An agreement with this many founding articles can be meant at any time, without its date or name.
_MEMORABLE = 3
# If others are on its topic, it also needs this many times the articles of any of them.
_FAR_BETTER_KNOWN = 3
# An agreement is faint beside another if it has under this share of its founding articles.
_FAINT = 1 / 8
# How many of the agreements before or after a report it can mean without a date or a name.
_NEAREST = 8
_OVERRULED = "other reports of that time speak against an agreement of this date"
_IN_DOUBT = "it may be of an old agreement that its article dates, or of a newer one"
_FITS_NONE = "it tells of an agreement as reached, but fits none that is known between these sides"


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    """The block is of two sides."""
    reports = [report_of(mention, parties) for mention in block]
    timeline = _Timeline(signings(reports))
    members: dict[Signing | None, list[Report]] = defaultdict(list)
    by_unknown_name: dict[str, list[Report]] = defaultdict(list)
    in_doubt: list[Report] = []
    for report in reports:
        home = timeline.named_by(report)
        if home and timeline.is_in_doubt(report, home):
            in_doubt.append(report)
        elif home is None and report.name_key and report.stage is not Stage.SOUGHT:
            by_unknown_name[report.name_key[0]].append(report)
        else:
            members[home or timeline.meant_by(report)].append(report)
    groups = [_no_thing(in_doubt, _IN_DOUBT)]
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
    yield _no_thing([report for report in reports if report in overruled], _OVERRULED)
    by_topic: dict[str | None, list[Report]] = defaultdict(list)
    for report in reports:
        if report not in overruled:
            by_topic[report.topic].append(report)
    reached: list[Report] = []
    rest: list[Report] = []
    for topic, on_topic in by_topic.items():
        # Reports with no clear topic may be of any deal, so all the others have a say.
        voters = reports if topic in (None, "other") else on_topic
        is_reached = timeline.lacks(topic) and is_told_as_reached(voters)
        (reached if is_reached else rest).extend(on_topic)
    yield _judged(reached)
    yield _judged([report for report in rest if report.stage is Stage.SOUGHT])
    yield _no_thing([report for report in rest if report.stage is not Stage.SOUGHT], _FITS_NONE)


def _no_thing(reports: Sequence[Report], reason: str) -> Group:
    return Group([report.mention for report in reports], is_a_thing=False, reason=reason)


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
        self._by_topic: dict[tuple[str, str | None], Signing] = {}
        for signing in sorted(in_order, key=lambda each: -len(each.articles)):
            for report in signing.founders:
                self._file(report, signing)
        on_topic: dict[str | None, list[Signing]] = defaultdict(list)
        for signing in in_order:
            for topic in (None, *signing.topics):
                on_topic[topic].append(signing)
        self._best_known_on = {topic: _best_known(each) for topic, each in on_topic.items()}

    def _file(self, founder: Report, signing: Signing) -> None:
        """The best attested is filed first, and keeps its place."""
        self._by_founder[founder] = signing
        if founder.name_key:
            self._named.add(signing)
            self._by_name.setdefault(founder.name_key, signing)
            self._by_name.setdefault(founder.name_key[:1], signing)
        for topic in (founder.topic, None):
            self._by_topic.setdefault((founder.mention.article, topic), signing)

    def lacks(self, topic: str | None) -> bool:
        """A report with no clear topic may be of any agreement."""
        return (None if topic == "other" else topic) not in self._best_known_on

    def named_by(self, report: Report) -> Signing | None:
        """The one that the report gives by its date or its name."""
        name = report.name_key
        return self._by_founder.get(report) or self._by_name.get(name) or self._by_name.get(name[:1])

    def shared_by(self, named: Sequence[Report]) -> Signing | None:
        """A name that no founder gives is of an agreement apart, unless all its reports point to one with no name."""
        homes = {self._in_force(report) for report in named if report.published} or set(map(self.meant_by, named))
        home = homes.pop() if len(homes) == 1 else None
        if home is None or home in self._named:
            return None
        return home if any(home.has_topic(report.topic) for report in named) else None

    def meant_by(self, report: Report) -> Signing | None:
        if report.stage is Stage.SOUGHT:
            return self._outcome(report)
        dated_in_its_article = self._by_topic.get((report.mention.article, report.topic))
        if report.published is None:
            meant = dated_in_its_article or self._best_known_on.get(report.topic)
        else:
            meant = self._in_force(report) or dated_in_its_article or self._recalled(report) or self._outcome(report)
        return None if meant and _gives_another_date(report, meant) else meant

    def is_in_doubt(self, report: Report, signing: Signing) -> bool:
        """Only another sentence dates it to an old agreement, while a newer one is in the news."""
        if report.name or not (report.signed and report.signed.is_borrowed and report.published):
            return False
        is_old = gap(report.published, signing.days) > _IN_FORCE
        return is_old and self._in_force(report, any_topic=True) is not None

    def _in_force(self, report: Report, any_topic: bool = False) -> Signing | None:
        """The latest, passing over any that is faint beside another of the same year."""
        assert report.published is not None
        today = report.published[1]
        recent = [each for each in self._earlier(report) if today - each.days[1] <= _reach(each, _IN_FORCE)]
        on_topic = [each for each in recent if any_topic or each.has_topic(report.topic)]
        fitting = on_topic or [each for each in recent if today - each.days[1] <= FIRST_WEEKS]
        most = max((len(each.articles) for each in fitting), default=0)
        return next((each for each in fitting if len(each.articles) >= _FAINT * most), None)

    def _recalled(self, report: Report) -> Signing | None:
        if not report.looks_back:
            return None
        return _best_known([each for each in self._earlier(report) if each.has_topic(report.topic)])

    def _earlier(self, report: Report) -> list[Signing]:
        """The latest comes first."""
        assert report.published is not None
        end = bisect_right(self._starts, report.published[1])
        return list(reversed(self._signings[max(0, end - _NEAREST) : end]))

    def _outcome(self, report: Report) -> Signing | None:
        """The agreement to which a proposal led. What was refused, or already reached, led to none."""
        if report.published is None:
            return None
        today = report.published[0]
        is_open = report.stage is Stage.SOUGHT and report.event.status is not Status.REFUSED
        lead_up = _LEAD_UP if is_open else SAME_SIGNING
        start = bisect_left(self._starts, today)
        coming = (each for each in self._signings[start : start + _NEAREST] if each.has_topic(report.topic))
        following = next(coming, None)
        return following if following and following.days[0] - today <= _reach(following, lead_up) else None


def _best_known(signings: Sequence[Signing]) -> Signing | None:
    """The one that "the deal" means where nothing else says. Among several of like renown there is none."""
    ranked = sorted(signings, key=lambda each: -len(each.articles))
    if len(ranked) > 1 and len(ranked[0].articles) < _FAR_BETTER_KNOWN * len(ranked[1].articles):
        return None
    return ranked[0] if ranked and len(ranked[0].articles) >= _MEMORABLE else None


def _reach(signing: Signing, at_most: int) -> int:
    return min(at_most, _DAYS_PER_ARTICLE * len(signing.articles))


def _gives_another_date(report: Report, signing: Signing) -> bool:
    """Its date founded nothing. One of the first weeks is more likely that of something under the agreement."""
    if not (report.signed and report.signed.is_credible):
        return False
    readings = (report.signed.days, *report.signed.other_years)
    return all(gap(days, signing.days) > FIRST_WEEKS for days in readings)
