"""Which of several running totals, or remainders, stands: each holds up to a day, and a later one replaces it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.ledger.contest import Tally, settle
from kg.ledger.entries import Entry, Range, rule, sources
from kg.records import ReleaseKind
from kg.records.ledger import Use

_RETOLD = 14
# No loose recollection is this many times the figure that it recalls.
_LEAP = 1.25


@dataclass
class Standing:
    """The figure that holds at present."""

    count: Range
    day: int | None
    entries: list[Entry]
    rivals: list[Tally] = field(default_factory=list)


def latest_total(entries: Sequence[Entry], handover_days: Sequence[int], agreed: int) -> Standing | None:
    """A larger total is progress only if it refers to a later day. Any other competes with the one before it."""
    standing: Standing | None = None
    for day, reports in _by_day(entries):
        if standing is None:
            standing = _settled(reports, day)
            continue
        moved = any((standing.day or 0) < handed <= (day or 0) for handed in handover_days)
        since = (day or 0) - (standing.day or 0)
        later = _settled(reports, day)
        # A deal that is still being carried out moves on whether or not each batch is reported.
        moved |= _LEAP * standing.count.low <= later.count.low <= agreed
        current = day is not None and any(_is_current(entry, moved, since) for entry in later.entries)
        grown = later.count.low > standing.count.low or any(entry.entered for entry in later.entries)
        if (current or (day is None and _undated_progress(standing, later))) and grown:
            rule(standing.entries, Use.SUPERSEDED, f"an earlier total, replaced by {later.count}")
            standing = later
        else:
            first = later if _published(later) < _published(standing) and day else standing
            again = _settled([*standing.entries, *later.entries], first.day, prefer=first)
            again.rivals += standing.rivals + later.rivals
            # The same exact total on a later day also covers the handovers in between.
            again.day = day if current and later.count == again.count and later.count.exact else again.day
            standing = again
    if standing:
        # A figure that lost one contest may be the one that won the next.
        agreeing = [e for rival in standing.rivals if rival.count.meets(standing.count) for e in rival.entries]
        rule((e for e in agreeing if e.use is Use.DISPUTED), Use.CORROBORATES, f"agrees with {standing.count}")
        standing.rivals = [rival for rival in standing.rivals if not rival.count.meets(standing.count)]
    return standing


def latest_remainder(entries: Sequence[Entry]) -> Standing | None:
    standing = None
    for day, reports in _by_day(entries):
        if standing and day is None and not any(entry.entered for entry in reports):
            rule(reports, Use.SET_ASIDE, "undated, so it cannot be placed among the dated remainders")
            continue
        later = _settled(reports, day)
        if standing:
            rule(standing.entries, Use.SUPERSEDED, f"an earlier remainder, replaced by {later.count}")
        standing = later
    return standing


def _by_day(entries: Sequence[Entry]) -> list[tuple[int | None, list[Entry]]]:
    """By the day to which each refers, undated ones last."""
    days: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        stated = (entry.day or entry.until) if entry.release.status == "completed" else None
        days[stated or entry.published].append(entry)
    return sorted(days.items(), key=lambda item: (item[0] is None, item[0] or 0))


def _published(standing: Standing) -> int:
    return min(entry.published or 0 for entry in standing.entries)


def _is_current(entry: Entry, moved: bool, since: int) -> bool:
    if entry.day or entry.entered:
        return True
    if entry.mention.where.date:
        return moved
    exact = entry.count is not None and entry.count.exact
    so_far = entry.release.kind is ReleaseKind.RUNNING_TOTAL
    lead = entry.mention.where.lead
    return moved or (exact and (so_far or lead)) or ((lead or exact) and since <= _RETOLD)


def _undated_progress(standing: Standing, later: Standing) -> bool:
    """An undated total can only sharpen an open one: 105 after "more than 80"."""
    return not standing.count.exact and later.count.exact and later.count.meets(standing.count)


def _settled(entries: Sequence[Entry], day: int | None, prefer: Standing | None = None) -> Standing:
    outcome = settle(entries)
    if prefer and not outcome.leader.count.meets(prefer.count) and not outcome.leader.rank[0]:
        challengers = [entry for entry in outcome.leader.entries if entry not in prefer.entries]
        looser = prefer.count.exact and not outcome.leader.count.exact
        if looser or sources(challengers) <= sources(prefer.entries):
            others = [entry for entry in entries if entry not in prefer.entries]
            rival = settle(others).leader
            kept = _settled(prefer.entries, day)
            rule(rival.entries, Use.DISPUTED, f"a later telling that differs from {kept.count}, and is no progress")
            kept.rivals.append(rival)
            return kept
    return Standing(outcome.leader.count, day, outcome.leader.entries, outcome.rivals)
