"""Writes up one direction of an exchange."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from kg.ledger import sums
from kg.ledger.balance import Balance, Reckoning
from kg.ledger.corroboration import balance
from kg.ledger.entries import Entry, basis, rule, sources
from kg.ledger.handovers.calendar import Calendar
from kg.ledger.handovers.occasions import Occasion
from kg.ledger.sides import Sides
from kg.ledger.tallies import Tally
from kg.records import ReleaseKind, Status
from kg.records.ledger import Captive, Direction, Dispute, Exclusion, Figure, Handover, Proposal, Use
from kg.records.support import Support
from kg.records.vote import commonest

_CONFIRMATIONS: tuple[Literal["nobody", "one side", "both sides"], ...] = ("nobody", "one side", "both sides")


class Weighed(NamedTuple):
    living: Balance
    bodies: Balance
    dead: list[Entry]


def weigh(entries: Sequence[Entry], calendar: Calendar) -> Weighed:
    """Works out the figures of one direction, and leaves a verdict on each entry that bears on them."""
    living = [entry for entry in entries if not entry.reason and not entry.release.bodies]
    dead = [_as_a_whole(entry) for entry in entries if not entry.reason and entry.release.bodies]
    rule((entry for entry in dead if not entry.is_a_deed), Use.SET_ASIDE, "bodies that are still to be handed over")
    bodies = balance([entry for entry in dead if entry.is_a_deed], calendar)
    _set_aside_totals_with_the_dead(living, bodies.released.count.low if bodies.released else 0)
    return Weighed(balance([entry for entry in living if not entry.reason], calendar), bodies, dead)


def direction(
    sides: Sides,
    entries: Sequence[Entry],
    calendar: Calendar,
    held: Figure | None,
    captives: Sequence[Captive],
) -> Direction:
    """An entry that already has a reason was set aside before any counting."""
    barred = [entry for entry in entries if entry.reason]
    living = [entry for entry in entries if not entry.reason and not entry.release.bodies]
    found, bodies, dead = weigh(entries, calendar)
    for entry in found.proposals:
        entry.rule(Use.SET_ASIDE, f"{entry.release.status}, which is no handover and no total of the deal")
    rule((entry for entry in (*living, *dead) if not entry.reason), Use.SET_ASIDE, "gives no number")
    barred_deeds = [entry for entry in barred if entry.release.status is Status.COMPLETED]
    barred_terms = [entry for entry in barred if entry.release.status is Status.AGREED]
    set_aside = [entry for entry in (*barred, *living, *dead) if entry.use is Use.SET_ASIDE]
    about_releases = [*found.done, *barred_deeds, *found.proposals]
    by, to = sides
    return Direction(
        by=by.label,
        to=to.label,
        by_id=by.id.partition("/")[2],
        to_id=to.id.partition("/")[2],
        agreed=_figure(found.agreed, [*found.terms, *barred_terms]),
        released=_figure(found.released, about_releases, _rivals_in_batches(found), found.occasions),
        remaining=_figure(found.remaining, found.remainders, handovers=found.occasions),
        held=held,
        bodies=_figure(bodies.released, bodies.done, _rivals_in_batches(bodies)),
        handovers=tuple(_handover(occasion, sides) for occasion in found.occasions),
        disputes=tuple(_disputes(found)),
        proposals=tuple(_proposals(found.proposals)),
        exceptions=tuple(_exceptions(found.done, entries)),
        captives=tuple(captives),
        set_aside=basis(entry for entry in set_aside if entry not in found.proposals),
    )


def _as_a_whole(bodies: Entry) -> Entry:
    """The dead among a group of captives are all the dead of that group."""
    return replace(bodies, release=replace(bodies.release, part=False))


def _set_aside_totals_with_the_dead(living: Sequence[Entry], dead: int) -> None:
    deeds = [entry for entry in living if entry.release.status is Status.COMPLETED and entry.count]
    totals = [entry for entry in deeds if entry.release.kind is ReleaseKind.RUNNING_TOTAL]
    for entry in deeds if dead else ():
        if sources(total for total in totals if total.value + dead == entry.value) > 1 and not entry.is_corrected:
            entry.rule(Use.SET_ASIDE, f"counts the {dead} dead with the {entry.value - dead} living")


def _figure(
    found: Reckoning | None,
    weighed: Sequence[Entry],
    more_rivals: Sequence[Tally] = (),
    handovers: Sequence[Occasion] = (),
) -> Figure | None:
    if found is None:
        return None
    return Figure(
        min=found.count.low,
        max=found.count.high,
        derived=found.derived,
        sources=found.sources,
        support=_support(found.sources, [*found.rivals, *more_rivals]),
        basis=basis([*found.entries, *weighed]),
        sum=sums.parts(found.operands, handovers) if found.derived else (),
    )


def _rivals_in_batches(found: Balance) -> list[Tally]:
    """Those of the handovers that are added up."""
    outcomes = (occasion.outcome for occasion in found.occasions if not occasion.superseded)
    return [rival for outcome in outcomes if outcome for rival in outcome.rivals]


def _support(backing: int, rivals: Sequence[Tally]) -> Support:
    return Support.of(backing, against=max((rival.sources for rival in rivals if not rival.summed), default=0))


def _handover(occasion: Occasion, sides: Sides) -> Handover:
    speaking = {party for entry in occasion.entries for party in entry.confirmed_by}
    confirmed = tuple(side.label for side in sides if side.members & speaking)
    # The day on which somebody recalls it says nothing of when it was.
    published = (entry.mention.published for entry in occasion.entries if entry.news or entry.period)
    return Handover(
        date=_date(occasion),
        reported=min(filter(None, published), default=None),
        min=occasion.count.low if occasion.count else None,
        max=occasion.count.high if occasion.count else None,
        superseded=occasion.superseded,
        confirmation=_CONFIRMATIONS[len(confirmed)],
        confirmed_by=confirmed,
        sources=occasion.sources,
        support=_support(sources(occasion.backers), occasion.outcome.rivals if occasion.outcome else ()),
        basis=basis(occasion.entries),
        sum=sums.parts(sums.within(occasion)),
    )


def _date(occasion: Occasion) -> str | None:
    """Its day, else the commonest of the months, or of the years, that its reports give."""
    if occasion.is_dated and occasion.day:
        return date.fromordinal(occasion.day).isoformat()
    undated = (entry for entry in occasion.entries if entry.period and not entry.day)
    periods = [entry.mention.where.date or "" for entry in undated]
    period = commonest(periods)
    return commonest(each for each in periods if period and each != period and each.startswith(period)) or period


def _disputes(found: Balance) -> Iterator[Dispute]:
    yield from _against("agreed", found.agreed.rivals if found.agreed else [])
    yield from _against("released", found.released.rivals if found.released else [])
    yield from _against("remaining", found.remaining.rivals if found.remaining else [])
    for occasion in found.occasions:
        yield from _against("handover", occasion.outcome.rivals if occasion.outcome else [])


def _against(about: Literal["agreed", "released", "remaining", "handover"], rivals: list[Tally]) -> Iterator[Dispute]:
    for count in sorted({rival.count for rival in rivals}, key=lambda count: (count.low, count.high or 0)):
        entries = [entry for rival in rivals if rival.count == count for entry in rival.entries]
        yield Dispute(about=about, min=count.low, max=count.high, sources=sources(entries), basis=basis(entries))


def _proposals(entries: Sequence[Entry]) -> Iterator[Proposal]:
    """Reports of the same position on one day are one."""
    alike: dict[tuple[str, Status, int, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        alike[entry.mention.published or "~", entry.release.status, entry.value, str(entry.count)].append(entry)
    for _, reports in sorted(alike.items()):
        first = reports[0]
        yield Proposal(
            status=first.release.status,
            reported=first.mention.published,
            min=first.count.low if first.count else None,
            max=first.count.high if first.count else None,
            condition=min((entry.release.condition for entry in reports if entry.release.condition), default=None),
            basis=basis(reports),
        )


def _exceptions(done: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[Exclusion]:
    """One for each story, in its first wording, with those who opposed a release in this direction."""
    by_story: dict[str, list[Entry]] = defaultdict(list)
    for entry in done:
        if entry.release.exception and entry.release.kind is not ReleaseKind.RATE:
            by_story[entry.story].append(entry)
    objectors = tuple(sorted({o.objector.label for entry in entries for o in entry.mention.objections}))
    for reports in by_story.values():
        yield Exclusion(text=reports[0].release.exception or "", objectors=objectors, basis=basis(reports))
