"""An agreement as its reports sum it up: its names, its date and its life."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kg.link import dating, events
from kg.link.agreements.founding import is_told_as_reached, signings
from kg.link.agreements.reports import REACHED, Report, report_of
from kg.link.parties import Parties
from kg.records import Links, Mention, Stage, Status, Step, Thing, When
from kg.records.days import Span, gap, span
from kg.records.vote import commonest

_NOUNS = {"ceasefire": "ceasefire", "prisoner": "prisoner agreement", "peace": "peace agreement"}
# Extensions, or collapses, whose dates lie no more days apart than this are one.
_SAME_STEP = 1
# A name goes into the label if this share of the agreement's articles give it.
_WELL_KNOWN = 0.1


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    reports = [report_of(mention, parties) for mention in mentions]
    signing = max(signings(reports), key=lambda each: each.support, default=None)
    founders = signing.founders if signing else []
    is_reached = bool(founders) or is_told_as_reached(reports)
    # What was only sought along the way does not describe the agreement that came of it.
    telling = [report for report in reports if not is_reached or report.stage is not Stage.SOUGHT]
    topic = commonest(r.topic for r in founders) or commonest(r.topic for r in telling) or "other"
    when = _date(founders, telling) if is_reached else None
    thing = events.describe(thing_id, [report.mention for report in telling], links)
    description = f"{thing.label} {_NOUNS.get(topic, thing.kind)}"
    label = events.dated_label(description, when.value if when else None, [r.mention for r in founders or telling])
    names = _names(founders, telling)
    name = _usual_name(names, telling)
    return replace(
        thing,
        label=f"{name}: {label}" if name else label,
        aliases=names,
        status=Status.AGREED if is_reached else _open_status(reports),
        topic=topic,
        when=when,
        steps=tuple(_life(reports, founders, when) if is_reached else _sought(reports)),
    )


def _names(founders: Sequence[Report], telling: Sequence[Report]) -> tuple[str, ...]:
    """A name that one article gives in passing may be that of another agreement."""
    articles = {report.mention.article for report in telling}
    uses = _uses_of_names(telling)
    attested = [report for report in telling if uses[report.name_key[:1]] >= min(2, len(articles))]
    return tuple(sorted({report.name for report in (*founders, *attested) if report.name}))


def _uses_of_names(reports: Sequence[Report]) -> Counter[tuple[str, ...]]:
    return Counter(key for key, _ in {(report.name_key[:1], report.mention.article) for report in reports})


def _usual_name(names: Sequence[str], telling: Sequence[Report]) -> str | None:
    articles = len({report.mention.article for report in telling})
    least = max(_WELL_KNOWN * articles, min(2, articles / 2))
    uses = _uses_of_names(telling)
    named = (r for r in telling if r.name in names and r.name_key and uses[r.name_key[:1]] >= least)
    given = {(report.name or "", report.mention.article) for report in named}
    return commonest(name for name, _ in given if not name.islower())


def _open_status(reports: Sequence[Report]) -> Status:
    unmet = (report.event.status for report in reports if report.event.status not in REACHED)
    return Status(commonest(unmet) or Status.OFFERED)


def _date(founders: Sequence[Report], telling: Sequence[Report]) -> When | None:
    """Without founders there may still be words, such as "in February", that no calendar could place."""
    votes = [(r.signed.when, r.date_vote) for r in founders if r.signed and r.signed.when.value]
    reached = (report for report in founders or telling if report.stage is Stage.REACHED)
    return dating.voted(votes or [(r.event.when, r.vote) for r in reached if r.event.when and not r.dating])


def _life(reports: Sequence[Report], founders: Sequence[Report], when: When | None) -> Iterator[Step]:
    yield from _sought(reports)
    reached = founders or [report for report in reports if report.stage is Stage.REACHED]
    giving_the_date = [report for report in reached if when and _when(report) == when]
    if reached:
        yield _step(min(giving_the_date or reached, key=_earliest), when)
    signed = span(when.value) if when else None
    since = [report for report in reports if not _is_before(report, signed)]
    later = [*_occasions(since, Stage.EXTENDED), *_occasions(since, Stage.BROKEN)]
    for report in sorted(later, key=lambda each: each.stated.days if each.stated else _earliest(each)[1]):
        yield _step(report, _when(report))


def _is_before(report: Report, signed: Span | None) -> bool:
    """What was extended or broken before the signing was an earlier agreement."""
    days = report.stated.days if report.stated else report.published
    return bool(days and signed and days[1] < signed[0])


def _sought(reports: Sequence[Report]) -> Iterator[Step]:
    first = min((report for report in reports if report.stage is Stage.SOUGHT), key=_earliest, default=None)
    if first:
        yield _step(first, _when(first))


def _occasions(reports: Sequence[Report], stage: Stage) -> list[Report]:
    """One report for each stated date, the most precise first. If none states a date, the first to appear."""
    told = sorted((report for report in reports if report.stage is stage), key=_earliest)
    dated = [(report.stated.days, report) for report in told if report.stated]
    chosen: dict[Span, Report] = {}
    for days, report in sorted(dated, key=lambda pair: pair[0][1] - pair[0][0]):
        if all(gap(days, other) > _SAME_STEP for other in chosen):
            chosen[days] = report
    return list(chosen.values()) or told[:1]


def _when(report: Report) -> When | None:
    if report.dating is None:
        return report.event.when
    return report.stated.when if report.stated else None


def _earliest(report: Report) -> tuple[bool, Span, int]:
    return report.published is None, report.published or (0, 0), report.event.evidence.start


def _step(report: Report, when: When | None) -> Step:
    mention = report.mention
    return Step(
        stage=report.stage,
        when=when,
        article=mention.article,
        published=mention.published,
        claim=mention.local,
        evidence=report.event.evidence,
    )
