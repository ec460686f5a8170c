"""One handover for each day that reports state, unless a day's reports are of the handover before."""

from collections import defaultdict
from collections.abc import Sequence

from kg.ledger.entries import Entry, sources
from kg.ledger.handovers.occasions import OVERNIGHT, Occasion
from kg.ledger.handovers.scale import Scale
from kg.ledger.tallies import SIMILAR

# Two batches of one odd size of at least this, on neighbouring days, are less likely than one that crossed midnight.
_DISTINCTIVE = 50


def occasions(entries: Sequence[Entry], scale: Scale) -> list[Occasion]:
    by_day: dict[int, list[Entry]] = defaultdict(list)
    apart = []
    for entry in entries:
        assert entry.day is not None
        if entry.ruled("additional-to"):
            apart.append(Occasion(entry.day, True, [entry]))
        else:
            by_day[entry.day].append(entry)
    found: list[Occasion] = []
    for day, today in sorted(by_day.items()):
        last = found[-1] if found else None
        if last and _is_the_same(last, day, today, scale):
            last.day = day if _stating(today) > _stating(last.entries) else last.day
            last.entries += today
        else:
            found.append(Occasion(day, True, today))
    return found + apart


def _is_the_same(last: Occasion, day: int, today: Sequence[Entry], scale: Scale) -> bool:
    if last.day == day - OVERNIGHT:
        return _crossed_midnight(last, today, scale)
    # Nobody is freed twice. The same number is a sign too, unless there were several batches.
    telling = [entry for entry in today if entry.count is None] if scale.is_more_than(last.size) else today
    return 2 * sources(filter(last.gives, telling)) > sources(today)


def _crossed_midnight(last: Occasion, today: Sequence[Entry], scale: Scale) -> bool:
    """Outlets in different time zones differ on the day."""
    largest = max(today, key=lambda entry: entry.value)
    if not largest.count or not last.counted:
        return not scale.agreed or any(map(last.gives, today))
    leading = [entry for entry in today if entry.value == largest.value]
    if any(entry.additional or _states_both_days(entry, last) for entry in leading):
        return False
    is_the_same_number = last.gives(largest)
    if is_the_same_number and any(map(_is_distinctive, (*last.counted, largest))):
        return True
    if scale.calendar.in_batches or scale.has_room_for(last.size, largest.value):
        # Equal batches are to be expected, so only one story that wavers between the days shows otherwise.
        return is_the_same_number and last.sources == 1 and last.stories <= {entry.story for entry in leading}
    is_alike = is_the_same_number or min(last.size, largest.value) >= SIMILAR * max(last.size, largest.value)
    if scale.agreed:
        return is_the_same_number or (is_alike and last.size >= scale.agreed)
    are_both_sure = _stating(leading) and _stating(last.giving(last.size)) and largest.count.exact
    return last.has_the_people_of(today) or (is_alike and not are_both_sure)


def _states_both_days(entry: Entry, last: Occasion) -> bool:
    own = (other for other in last.giving(entry.value) if other.story == entry.story)
    return entry.day_is_stated and any(other.day_is_stated for other in own)


def _stating(entries: Sequence[Entry]) -> int:
    return sources(entry for entry in entries if entry.day_is_stated)


def _is_distinctive(entry: Entry) -> bool:
    return bool(entry.count and entry.count.exact and entry.value >= _DISTINCTIVE and entry.value % 10)
