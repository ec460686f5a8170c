"""Which of the releases that are still to come state the total of a deal."""

from collections.abc import Sequence

from kg.ledger.entries import Entry, sources
from kg.ledger.ranges import Range
from kg.records import ReleaseKind, Status

# A lone figure under this share of one handover was the term for some of the captives.
_FRACTION = 1 / 4


def terms(pending: Sequence[Entry], every: Sequence[Entry]) -> list[Entry]:
    """A number that is only expected is a term where a deal is in view."""
    deeds = [entry for entry in every if entry.release.status is Status.COMPLETED]
    batches = sorted(entry.value for entry in deeds if entry.release.kind is ReleaseKind.GROUP)
    least = _FRACTION * batches[-2] if len(batches) > 1 else 0
    wholes = [entry for entry in pending if _is_whole(entry) and (entry.value >= least or _is_backed(entry, pending))]
    agreed = [entry for entry in wholes if entry.release.status is Status.AGREED]
    expected = [entry for entry in wholes if entry.release.status is Status.PLANNED]
    if agreed:
        values = {entry.value for entry in agreed}
    else:
        counting = {entry.story for entry in every if entry.release.kind is not ReleaseKind.GROUP}
        in_a_deal = [entry for entry in expected if entry.mention.where.deal or entry.story in counting]
        values = {max((entry.value for entry in in_a_deal if not entry.mention.where.date), default=0)}
    found = agreed + [entry for entry in expected if entry.value in values]
    for entry in found:
        if entry.count and not entry.count.low:
            entry.count = Range.exactly(entry.value)  # A deal for "up to 300" is a deal for 300.
    return found


def _is_whole(entry: Entry) -> bool:
    release = entry.release
    return bool(entry.value) and not (release.part or release.final or entry.additional or entry.abroad)


def _is_backed(entry: Entry, pending: Sequence[Entry]) -> bool:
    alike = (other for other in pending if (other.value, other.release.status) == (entry.value, entry.release.status))
    return entry.entered or sources(alike) > 1
