"""Writes up one direction of an exchange."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from kg.ledger.contest import Tally
from kg.ledger.entries import Entry, Range, basis, rule, sources
from kg.ledger.handovers import Occasion
from kg.ledger.totals import Balance
from kg.records import ReleaseKind, Status
from kg.records.ledger import Captive, Direction, Dispute, Exclusion, Figure, Handover, Proposal, Use

_CONFIRMATIONS: tuple[Literal["nobody", "one side", "both sides"], ...] = ("nobody", "one side", "both sides")


@dataclass(frozen=True)
class Side:
    camp: str
    id: str
    label: str
    members: frozenset[str]
    """The names of the parties that the reports put on this side."""


def direction(
    sides: tuple[Side, Side],
    entries: Sequence[Entry],
    held: Figure | None,
    captives: Sequence[Captive],
) -> Direction:
    """An entry that already has a reason was set aside before any counting."""
    barred = [entry for entry in entries if entry.reason]
    balance = Balance([entry for entry in entries if not entry.reason])
    for entry in balance.proposals:
        entry.rule(Use.SET_ASIDE, f"{entry.release.status}, which is no handover and no total of the deal")
    rule((entry for entry in entries if not entry.reason), Use.SET_ASIDE, "gives no number")
    barred_deeds = [entry for entry in barred if entry.release.status is Status.COMPLETED]
    deal = balance.deal.leader.entries if balance.deal else []
    counted = [entry for entry in balance.done if entry.use is Use.COUNTED]
    derivation = [*deal, *balance.remainders] if balance.rests_on_deal else []
    owed = [*balance.remainders, *([*deal, *counted] if balance.remaining_derived else [])]
    terms = [*balance.terms, *(entry for entry in barred if entry.release.status is Status.AGREED)]
    by, to = sides
    return Direction(
        by=by.label,
        to=to.label,
        by_id=by.id.partition("/")[2],
        to_id=to.id.partition("/")[2],
        agreed=_figure(balance.agreed, bool(balance.deal and balance.deal.leader.summed), terms),
        released=_figure(
            balance.released, balance.released_derived, [*balance.done, *derivation, *barred_deeds, *balance.proposals]
        ),
        remaining=_figure(balance.remaining, balance.remaining_derived, owed),
        held=held,
        handovers=tuple(_handover(occasion, sides) for occasion in balance.occasions),
        disputes=tuple(_disputes(balance)),
        proposals=tuple(_proposals(balance.proposals)),
        exceptions=tuple(_exceptions(balance.done, entries)),
        captives=tuple(captives),
        set_aside=basis(entry for entry in entries if entry.use is Use.SET_ASIDE and entry not in balance.proposals),
    )


def _figure(count: Range | None, derived: bool, entries: Sequence[Entry]) -> Figure | None:
    return Figure(min=count.low, max=count.high, derived=derived, basis=basis(entries)) if count else None


def _handover(occasion: Occasion, sides: tuple[Side, Side]) -> Handover:
    speakers = {side.name for e in occasion.entries if e.release.source and (side := e.release.source.side)}
    confirmed = tuple(side.label for side in sides if side.members & speakers)
    periods = (entry.mention.where.date for entry in occasion.entries if entry.mention.where.date)
    stated = date.fromordinal(occasion.day).isoformat() if occasion.stated and occasion.day else None
    return Handover(
        date=stated or min(periods, key=lambda period: (-len(period), period), default=None),
        reported=min((e.mention.published for e in occasion.entries if e.mention.published), default=None),
        min=occasion.count.low if occasion.count else None,
        max=occasion.count.high if occasion.count else None,
        superseded=occasion.superseded,
        confirmation=_CONFIRMATIONS[len(confirmed)],
        confirmed_by=confirmed,
        sources=sources(occasion.entries),
        basis=basis(occasion.entries),
    )


def _disputes(balance: Balance) -> Iterator[Dispute]:
    def each(about: Literal["agreed", "released", "remaining", "handover"], rivals: list[Tally]) -> Iterator[Dispute]:
        for count in sorted({rival.count for rival in rivals}, key=lambda count: (count.low, count.high or 0)):
            entries = [entry for rival in rivals if rival.count == count for entry in rival.entries]
            yield Dispute(about=about, min=count.low, max=count.high, sources=sources(entries), basis=basis(entries))

    yield from each("agreed", balance.deal.rivals if balance.deal else [])
    yield from each("released", balance.total.rivals if balance.total else [])
    yield from each("remaining", balance.remainder.rivals if balance.remainder else [])
    for occasion in balance.occasions:
        yield from each("handover", occasion.outcome.rivals if occasion.outcome else [])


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
