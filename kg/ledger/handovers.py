"""Sorts the reports of completed releases into handovers, so that each occasion is counted once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from kg.ledger.contest import Outcome, settle
from kg.ledger.entries import Entry, Range, rule
from kg.records import Evidence
from kg.records.ledger import Use

_OVERNIGHT = 1
# With no deal in view, news that comes later than this many days retells the handover.
_NEXT_BATCH = 3
# Two batches of one such size on neighbouring days are less likely than one handover that crossed midnight.
_DISTINCTIVE = 50


@dataclass(eq=False)
class Occasion:
    day: int | None
    """The stated day, else the day of the first report."""
    stated: bool
    entries: list[Entry] = field(default_factory=list)
    may_overlap: bool = False
    """Its captives may be among those of another occasion."""
    superseded: bool = False
    count: Range | None = None
    outcome: Outcome | None = None

    @property
    def counted(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.count]

    @property
    def size(self) -> int:
        return max((entry.value for entry in self.entries), default=0)

    def gives(self, entry: Entry) -> bool:
        """Whether a report here has this entry's number, alone or as one article's sum; else one of its names."""
        if entry.count is None:
            named = {person.name for other in self.entries for person in other.release.named}
            return any(person.name in named for person in entry.release.named)
        stories = {other.story for other in self.counted}
        sums = (sum({other.value for other in self.counted if other.story == story}) for story in stories)
        near = (o.count for o in self.counted if o.count and 2 * min(o.value, entry.value) > max(o.value, entry.value))
        return any(count.meets(entry.count) for count in near) or (entry.count.exact and entry.value in sums)


def occasions(entries: Sequence[Entry], running: Sequence[Entry], agreed: int) -> tuple[list[Occasion], list[Entry]]:
    """The handovers, and the entries that turn out to count several of them.

    `agreed` is 0 without a deal. `running` are the entries that call themselves totals.
    """
    found = _on_stated_days([entry for entry in entries if entry.day], agreed)
    totals = []
    # Once the deal is met, news of a release with no number or day is a retelling.
    met = any((entry.value or len(entry.release.named)) >= agreed for entry in (*entries, *running))

    def news_first(entry: Entry) -> tuple[bool, bool, int, bool, int]:
        lead = entry.mention.where.lead
        return entry.count is None, entry.published is None, entry.published or 0, not lead, -entry.value

    for entry in sorted((entry for entry in entries if not entry.day), key=news_first):
        if home := _reported_before(entry, found):
            home.entries.append(entry)
        elif _counts_several(entry, found, running, agreed):
            totals.append(entry)
        elif home := _same_occasion(entry, found, 0 if met and not entry.count else agreed):
            home.entries.append(entry)
        elif entry.count is None and not entry.news and found:
            entry.rule(Use.SET_ASIDE, "a passing remark, published before the first handover")
        else:
            found.append(_new_occasion(entry, found, agreed))
    return sorted(found, key=lambda occasion: (occasion.day is None, occasion.day or 0)), totals


def _on_stated_days(entries: Sequence[Entry], agreed: int) -> list[Occasion]:
    found: list[Occasion] = []
    for day in sorted({entry.day for entry in entries if entry.day}):
        today = [entry for entry in entries if entry.day == day]
        ruled = [entry for entry in today if entry.ruled("additional-to")]
        today = [entry for entry in today if entry not in ruled]
        last = found[-1] if found and found[-1].day == day - _OVERNIGHT else None
        if last and today and _crossed_midnight(last, today, agreed):
            last.entries += today
        elif today:
            found.append(Occasion(day, True, today))
        found += [Occasion(day, True, [entry]) for entry in ruled]
    return found


def _crossed_midnight(last: Occasion, today: Sequence[Entry], agreed: int) -> bool:
    """Whether two days' reports are of one handover. Outlets differ on the day, since they lie in different zones."""
    largest = max(today, key=lambda entry: entry.value)
    if any(entry.additional and entry.value == largest.value for entry in today):
        return False
    tells_of_both = {entry.story for entry in last.entries if entry.value == last.size}
    if any(entry.story in tells_of_both and entry.value == largest.value for entry in today):
        return False
    if not largest.count or not last.counted:
        return not agreed
    if agreed >= last.size + largest.value:
        return False
    if last.gives(largest) and agreed:
        return True
    if agreed:
        small, large = sorted((last.size, largest.value))
        return last.size >= agreed and 3 * small >= 2 * large
    is_distinctive = any(_is_distinctive(entry) for entry in (*last.counted, largest))
    day_is_a_guess = all(entry.release.when_inferred for entry in today if entry.value == largest.value)
    return last.gives(largest) and (is_distinctive or day_is_a_guess)


def _is_distinctive(entry: Entry) -> bool:
    return bool(entry.count and entry.count.exact and entry.value >= _DISTINCTIVE and entry.value % 10)


def _earlier(entry: Entry, found: Sequence[Occasion]) -> list[Occasion]:
    """The occasions that it could be reporting, latest last."""

    def by_then(occasion: Occasion) -> bool:
        limit = entry.until if occasion.stated else entry.published
        return not occasion.day or not limit or occasion.day <= limit + _OVERNIGHT

    possible = filter(by_then, found)
    return sorted(possible, key=lambda o: (bool(o.day and entry.published and o.day <= entry.published), o.day or 0))


def _reported_before(entry: Entry, found: Sequence[Occasion]) -> Occasion | None:
    if entry.ruled("additional-to"):
        return None
    for occasion in reversed(_earlier(entry, found)):
        fresh = not occasion.day or not entry.published or entry.published - occasion.day <= _OVERNIGHT
        # "Another 20" is a new batch, unless that is how the earlier report put it too.
        repeats = not entry.additional or (
            (fresh or not entry.mention.where.lead) and any(other.additional for other in occasion.entries)
        )
        repeats |= fresh and all(other.story != entry.story for other in occasion.entries)
        if repeats and occasion.gives(entry):
            return occasion
    return None


def _counts_several(entry: Entry, found: Sequence[Occasion], running: Sequence[Entry], agreed: int) -> bool:
    """A number with no day, well above any batch so far, sums them up, unless the deal has room for it as news."""
    sizes = [occasion.size for occasion in _earlier(entry, found) if occasion.size]
    before = [total.value for total in running if total.value and 0 < (total.published or 0) < (entry.published or 0)]
    sizes = sizes or sorted(before)[-1:]
    if entry.additional or entry.release.final or not sizes or (len(sizes) == 1 and agreed <= sizes[0]):
        return False
    if entry.news and entry.value + max([sum(sizes), *before]) <= agreed:
        return False
    same_day = any(o.day and entry.published and entry.published - o.day <= _OVERNIGHT for o in found if o.size)
    if len(sizes) == 1 and same_day and entry.value <= agreed:
        return False
    return entry.value >= 1.5 * max(sizes) or entry.value == sum(sizes)


def _same_occasion(entry: Entry, found: Sequence[Occasion], agreed: int) -> Occasion | None:
    earlier = _earlier(entry, found)
    if not earlier or entry.ruled("additional-to"):
        return None
    own = [occasion for occasion in earlier if any(other.story == entry.story for other in occasion.entries)]
    latest = earlier[-1]
    apart = entry.published - latest.day if entry.published and latest.day else None
    if entry.count is None:
        return own[-1] if own else None if entry.news and agreed > latest.size and (apart or 0) > _OVERNIGHT else latest
    if entry.additional or entry.release.final:
        together = [o for o in own if o.day == entry.published or not o.stated or entry.abroad]
        return together[-1] if together and not entry.release.final else None
    if entry.news and not own and apart is not None:
        in_batches = agreed > max(latest.size, entry.value) or len(earlier) > 1
        if not in_batches:
            return None if _OVERNIGHT < apart <= _NEXT_BATCH else latest
        return None if apart > _OVERNIGHT or (apart == _OVERNIGHT and not latest.stated) else latest
    if apart is None and not own and (agreed or len(earlier) > 1 or latest.entries[0].additional):
        return None
    # A remark further down is about a handover that is big enough to hold it.
    return next((o for o in reversed(earlier + own) if o.size >= entry.value), latest)


def _new_occasion(entry: Entry, found: Sequence[Occasion], agreed: int) -> Occasion:
    """With no day of its own, it is surely another batch only if it says so, or comes under a deal."""
    earlier = [occasion for occasion in _earlier(entry, found) if occasion.counted]
    if entry.ruled("additional-to"):
        unsure = False
    elif entry.published is None or entry.release.final:
        unsure = True
    else:
        overnight = any(o.day and entry.published - o.day <= _OVERNIGHT for o in earlier)
        unsure = not entry.additional and (overnight or bool(earlier and not agreed))
    return Occasion(entry.until, False, [entry], may_overlap=unsure)


def count(occasion: Occasion, parts: Sequence[Entry]) -> None:
    """Gives the occasion its figure, and its entries their verdicts."""
    wholes = [entry for entry in occasion.counted if not entry.release.part]
    pieces = [entry for entry in occasion.counted if entry.release.part]
    uncounted = [entry for entry in occasion.entries if not entry.count]
    rule(pieces, Use.SET_ASIDE, "part of a larger number")
    rule(uncounted, Use.CORROBORATES, "reports the handover without a number")
    if wholes:
        occasion.outcome = settle(wholes, parts=frozenset(part.value for part in parts), widen=True)
        occasion.count = occasion.outcome.count
    elif pieces:
        least = max(pieces, key=lambda entry: entry.value)
        least.rule(Use.COUNTED, "part of a group that nobody counted, so the least that it can be")
        occasion.count = Range(least.count.low if least.count else 0, None)
    else:
        rule(uncounted, Use.COUNTED, "a handover that nobody counted")
        if least_named := _number_named(uncounted):
            # The same people may be named on another occasion, and others may have gone unnamed.
            occasion.count, occasion.may_overlap = Range(least_named, None), True


def _number_named(entries: Sequence[Entry]) -> int:
    """How many a typical sentence names. Over all sentences, spellings and relatives would inflate the count."""
    names: dict[Evidence, set[str]] = defaultdict(set)
    for entry in entries:
        if not (entry.release.by_inferred and entry.release.to_inferred):
            names[entry.release.evidence] |= {person.name for person in entry.release.named}
    return median_low([len(each) for each in names.values() if each] or [0])


def add_up(found: Sequence[Occasion]) -> Range | None:
    """None where none was counted. An uncounted handover leaves the sum open above."""
    if not any(occasion.count for occasion in found):
        return None
    total = Range(0, 0)
    for occasion in sorted(found, key=lambda occasion: occasion.may_overlap):
        count = occasion.count or Range(0, None)
        total = total.overlapping(count) if occasion.may_overlap else total + count
    return total
