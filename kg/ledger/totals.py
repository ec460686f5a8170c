"""Which of several running totals, or remainders, stands. Each holds up to a day, and a later one may replace it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from kg.ledger.contest import settle
from kg.ledger.entries import Entry, rule, sources, weight
from kg.ledger.ranges import Range
from kg.ledger.tallies import SIMILAR, Tally, tallies
from kg.records import ReleaseKind, Status
from kg.records.ledger import Use
from kg.records.support import STRONG

_RETOLD = 14  # days
# No loose recollection is this many times the figure that it recalls.
_LEAP = 1.25
# With no handover in between, a total does not give way to one with this many times less weight.
_OUTWEIGHED = 3
# A total under this share of one with several sources is of some of its people.
_FRACTION = 1 / 3


@dataclass
class Standing:
    """The figure that holds at present."""

    leader: Tally
    day: int | None
    """The day up to which it counts."""
    rivals: list[Tally] = field(default_factory=list)

    @property
    def count(self) -> Range:
        return self.leader.count

    @property
    def entries(self) -> list[Entry]:
        return self.leader.entries


def latest_total(entries: Sequence[Entry], handover_days: Sequence[int], agreed: int) -> Standing | None:
    """A total gives way to a larger one that is progress. Any other competes with it."""
    in_order = sorted(tallies(entries), key=lambda tally: (_first_day(tally) is None, _first_day(tally), -tally.value))
    if not in_order:
        return None
    leader = in_order[0]
    replaced = []
    for later in in_order[1:]:
        if _is_progress(leader, later, handover_days, agreed):
            replaced.append(leader)
            leader = later
        else:
            leader = _winner(leader, later)
    leader.lead()
    standing = Standing(leader, _usual_day(leader))
    for tally in in_order:
        if tally is leader:
            continue
        if tally.value < leader.value and (tally in replaced or (_usual_day(tally) or 0) < (standing.day or 0)):
            rule(tally.entries, Use.SUPERSEDED, f"an earlier total, replaced by {leader.count}")
        elif tally.value < SIMILAR * leader.value:
            rule(tally.entries, Use.SET_ASIDE, f"a smaller total, taken to be of some of the {leader.count}")
        else:
            tally.lose_to(leader)
            standing.rivals.append(tally)
    return standing


def latest_remainder(entries: Sequence[Entry]) -> Standing | None:
    by_day: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_day[_day(entry)].append(entry)
    standing = None
    for day in sorted(by_day, key=lambda each: (each is None, each)):
        reports = by_day[day]
        if standing and day is None and not any(entry.entered for entry in reports):
            rule(reports, Use.SET_ASIDE, "undated, so it cannot be placed among the dated remainders")
            continue
        outcome = settle(reports)
        is_lone = outcome.leader.sources == 1 and not outcome.leader.entered
        if standing and standing.leader.sources >= STRONG and is_lone:
            if not outcome.count.meets(standing.count):
                outcome.leader.lose_to(standing.leader)
                standing.rivals.append(outcome.leader)
            continue
        if standing:
            rule(standing.entries, Use.SUPERSEDED, f"an earlier remainder, replaced by {outcome.count}")
        standing = Standing(outcome.leader, day, outcome.rivals)
    return standing


def _is_progress(total: Tally, later: Tally, handover_days: Sequence[int], agreed: int) -> bool:
    since, day = _first_day(total), _first_day(later)
    if later.count.low <= total.count.low or since is None or day is None or day <= since:
        return False
    repeated_after = [entry for entry in total.entries if (_day(entry) or 0) > day]
    if weight(repeated_after) >= later.weight:
        return False
    # A deal that is still being carried out moves on whether or not each batch is reported.
    if any(since < handed <= day for handed in handover_days) or _LEAP * total.count.low <= later.count.low <= agreed:
        return True
    if total.weight >= _OUTWEIGHED * later.weight:
        return False
    return any(_is_current(entry, day - since) for entry in later.entries)


def _is_current(entry: Entry, age: int) -> bool:
    """Whether it says how things stand, as a recollection of an earlier total does not."""
    if entry.day_is_stated or entry.entered:
        return True
    if entry.mention.where.date and not entry.day:
        return False
    is_exact = entry.count is not None and entry.count.exact
    is_news = entry.mention.where.lead
    if is_exact and (is_news or entry.release.kind is ReleaseKind.RUNNING_TOTAL):
        return True
    return (is_news or is_exact) and age <= _RETOLD


def _winner(one: Tally, other: Tally) -> Tally:
    smaller, larger = sorted((one, other), key=lambda tally: tally.value)
    is_borne_out = larger.sources > 1 and _OUTWEIGHED * larger.weight > smaller.weight
    is_a_part = smaller.value < _FRACTION * larger.value and is_borne_out and not smaller.entered
    return larger if is_a_part else max(one, other, key=_rank)


def _rank(tally: Tally) -> tuple[object, ...]:
    """Of two that are as well supported, the later is a retelling."""
    first_published = min(entry.published or 10**7 for entry in tally.entries)
    return tally.entered, min(tally.sources, 2), round(tally.weight), tally.count.exact, -first_published, tally.value


def _day(entry: Entry) -> int | None:
    """The day to which it refers."""
    return entry.until if entry.release.status is Status.COMPLETED and entry.until else entry.day or entry.published


def _stating(tally: Tally) -> list[Entry]:
    """A loose figure that merely fits this one may be of an earlier day."""
    close = [entry for entry in tally.entries if entry.count == tally.count] or tally.entries
    return [entry for entry in close if entry.entered] or close


def _days(tally: Tally) -> list[int]:
    return [day for day in map(_day, _stating(tally)) if day]


def _first_day(tally: Tally) -> int | None:
    return min(_days(tally), default=None)


def _usual_day(tally: Tally) -> int | None:
    """Some reports repeat a total that is out of date, and some date it by the start of the deal."""
    close = _stating(tally)
    is_repeated = sources(close) > 1 and not tally.entered
    days = [entry.published for entry in close if entry.published] if is_repeated else _days(tally)
    return median_low(days) if days else None
