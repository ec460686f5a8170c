"""Keeps reports with no second source from overturning a figure that several agree on."""

from collections.abc import Sequence

from kg.ledger.balance import Balance
from kg.ledger.entries import Entry, rule, sources
from kg.ledger.handovers.calendar import Calendar
from kg.ledger.ranges import Range
from kg.ledger.tallies import Tally
from kg.records.ledger import Use
from kg.records.support import STRONG

# A lone figure of this many times what the other reports allow is misread, or of something else.
_FAR = 10
# One lone report may hide another.
_ROUNDS = 3


def balance(entries: Sequence[Entry], calendar: Calendar) -> Balance:
    """Where `released` rests on lone reports, it is worked out without their stories too, and the surer one stands."""
    found = with_all = Balance(entries, calendar)
    if with_all.released is None or not _lone_reports(with_all):
        return with_all
    count = with_all.released.count
    lone: list[Entry] = []
    for _ in range(_ROUNDS):
        lone += _lone_reports(found)
        stories = {entry.story for entry in lone}
        theirs = [entry for entry in (*with_all.done, *with_all.remainders) if entry.story in stories]
        found = _afresh([entry for entry in entries if entry not in theirs], calendar)
        if found.released and _withstands(found, count, lone):
            rule(theirs, Use.SET_ASIDE, "its article is alone in contradicting the others")
            rule(lone, Use.DISPUTED, f"with no second source, it would make {count} of the {found.released.count}")
            found.done += theirs
            found.released.rivals.append(Tally(count, count.low, lone))
            return found
        if not _lone_reports(found):
            break
    return _afresh(entries, calendar)


def _afresh(entries: Sequence[Entry], calendar: Calendar) -> Balance:
    rule(entries, Use.SET_ASIDE, "")
    return Balance(entries, calendar)


def _lone_reports(found: Balance) -> list[Entry]:
    """Those on which `released` rests, and for which no other source vouches."""
    grounds = found.released.grounds if found.released else []
    lone = [entry for group in grounds if sources(group) == 1 for entry in group if entry not in found.terms]
    return [] if any(entry.entered or entry.relation for entry in lone) else lone


def _withstands(found: Balance, count: Range, lone: Sequence[Entry]) -> bool:
    """Whether its `released` is to stay, although the lone reports would make it `count`."""
    assert found.released is not None
    ours = found.released.count
    are_batches = all(entry.is_a_batch and not entry.release.final for entry in lone)
    if count == ours or (are_batches and count.meets(ours) and not ours.exact):
        return False
    if ours.high and count.low > _FAR * max(ours.low, found.owed // 3) and sources(found.done) > 1:
        return not are_batches or found.owed > 0 or found.released.sources >= STRONG
    # While another source's deal owes more, further batches are to be expected.
    is_open = ours.low < found.owed and sources([*lone, *found.terms]) > 1
    if is_open and ((are_batches and count.low <= found.owed) or sources(lone) > 1):
        return False
    if found.total:
        # A stated total with several sources beats a sum.
        return found.released.sources >= (2 if are_batches else STRONG)
    is_one_known_handover = len(found.occasions) == 1 and found.occasions[0].sources >= STRONG
    return found.released.sources >= STRONG or (is_one_known_handover and not are_batches)
