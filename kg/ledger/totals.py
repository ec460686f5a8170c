"""The three headline figures of one direction: agreed, released and remaining, from handovers and stated totals."""

import re
from collections.abc import Sequence

from kg.ledger import handovers, standings
from kg.ledger.contest import Outcome, Tally, settle
from kg.ledger.entries import Entry, Range, rule, sources
from kg.ledger.handovers import Occasion
from kg.records import ReleaseKind, Status
from kg.records.ledger import Use

_FAR = 4
_SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


class Balance:
    """Works the figures out on construction, leaving a verdict on each entry."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.done = [entry for entry in entries if entry.release.status is Status.COMPLETED]
        self.done = [entry for entry in self.done if entry.release.kind is not ReleaseKind.REMAINING]
        self.remainders = [e for e in entries if e.release.kind is ReleaseKind.REMAINING and e.count]
        pending = [entry for entry in entries if entry not in self.done and entry not in self.remainders]
        self.terms = _terms(pending, entries)
        self.proposals = [entry for entry in pending if entry not in self.terms]
        for term in self.terms:
            if term.count and not term.count.low:
                term.count = Range(term.value, term.value)  # A deal for "up to 300" is a deal for 300.
        self.deal: Outcome | None = settle(self.terms) if self.terms else None
        self.agreed = self.deal.count if self.deal else None
        self.implausible = self._implausible()
        self.occasions, summing = self._occasions()
        self.total = self._total(summing)
        self.remainder = standings.latest_remainder(self.remainders)
        self.released: Range | None = None
        self.remaining: Range | None = None
        self.released_derived = self.remaining_derived = True
        self.rests_on_deal = False
        self._count_released()
        self._count_remaining()
        self._close()

    def _implausible(self) -> list[Entry]:
        """A lone remark that dwarfs both the deal and every other report recalls some other exchange."""
        agreed = self.deal.leader.value if self.deal else 0
        found = []
        for entry in self.done if agreed else ():
            if entry.value > _FAR * agreed and not (entry.mention.where.lead or entry.day or entry.entered):
                others = [other.value for other in self.done if other.story != entry.story]
                if others and entry.value > 2 * max(others):
                    found.append(entry)
        rule(found, Use.SET_ASIDE, f"far beyond the agreed {self.agreed} and every other report")
        return found

    def _occasions(self) -> tuple[list[Occasion], list[Entry]]:
        usable = [entry for entry in self.done if entry not in self.implausible]
        running = [e for e in usable if e.release.kind is ReleaseKind.RUNNING_TOTAL]
        rule(running, Use.SET_ASIDE, "part of a larger total, or a total without a number")
        groups = [entry for entry in usable if entry not in running]
        agreed = self.deal.leader.value if self.deal else 0
        found, summing = handovers.occasions(groups, running, agreed)
        for occasion in found:
            handovers.count(occasion, [entry for entry in self.done if entry.release.part])
        rule(summing, Use.SET_ASIDE, "part of a larger total")
        return found, [entry for entry in (*running, *summing) if entry.count and not entry.release.part]

    def _total(self, entries: Sequence[Entry]) -> standings.Standing | None:
        usable = []
        for entry in entries:
            known = [o.count.low for o in self.occasions if o.count and not _after(o, entry.day or entry.published)]
            if entry.entered:
                usable.append(entry)
            elif entry.count and entry.count.below(max(known, default=0)):
                entry.rule(Use.SET_ASIDE, "smaller than a single handover, so a total of some of the captives only")
            elif self._lone_guess(entry, entries):
                entry.rule(Use.SET_ASIDE, "its direction is a guess, and no other report knows of a second handover")
            else:
                usable.append(entry)
        days = [occasion.day for occasion in self.occasions if occasion.day]
        return standings.latest_total(usable, days, self.deal.leader.value if self.deal else 0)

    def _lone_guess(self, total: Entry, every: Sequence[Entry]) -> bool:
        """Whether one unsure remark would replace a single handover that several sources agree on."""
        if len(self.occasions) != 1 or sources(self.occasions[0].counted) < 2 or sources(every) > 1:
            return False
        owes_more = self.agreed is not None and self.agreed.low > self.occasions[0].size
        return total.release.by_inferred and not total.mention.where.lead and not owes_more

    def _count_released(self) -> None:
        total, remainder = self.total, self.remainder
        base, day = (total.count, total.day) if total else (None, None)
        if self.agreed and remainder:
            derived = self.agreed - remainder.count
            later = (remainder.day or 0) > (day or 0)
            better = not base or (later and derived.low > base.low) or (derived.exact and not base.exact and not day)
            # A remainder that leaves no room for the handovers before it is not what this deal still owes.
            if better and not derived.below(max(1, _surely_freed(self._up_to(remainder.day)))):
                rule(total.entries if total else (), Use.SUPERSEDED, f"an earlier total, replaced by {derived}")
                base, day, total, self.rests_on_deal = derived, remainder.day, None, True
        if base is None:
            self.released = handovers.add_up(self.occasions)
            only = self.occasions[0].outcome if len(self.occasions) == 1 else None
            self.released_derived = not only or only.leader.summed or only.count != only.leader.count
            return
        covered = _within(total, self._up_to(day)) if total else self._up_to(day)
        after = [occasion for occasion in self.occasions if occasion not in covered]
        self.released_derived = total is None or bool(after)
        # "More than 80" so far, after handovers that add up to 85, is 85 or more.
        if not base.exact and (summed := handovers.add_up(covered)) and summed.meets(base) and summed.low > base.low:
            base, self.released_derived = Range(summed.low, base.high), True
        counted = [entry for occasion in covered for entry in occasion.entries if entry.use is Use.COUNTED]
        rule(counted, Use.SUPERSEDED, f"within the total of {base}, so not added to it")
        for occasion in covered:
            occasion.superseded = True
        if total and day and base.below(least := _surely_freed(covered)):
            rule(counted, Use.DISPUTED, f"the dated handovers add up to {least:,}, more than the total of {base}")
            total.rivals.append(Tally(Range(least, least), least, counted, summed=True))
        self.released = handovers.add_up([Occasion(day, True, count=base), *after])
        dated = handovers.add_up([occasion for occasion in covered if occasion.count and occasion.day])
        entered = total and any(entry.entered for entry in total.entries)
        # A total without a date may be older than the dated handovers, unless it is their sum.
        if self.released and day is None and dated and dated != base and not entered:
            self.released, self.released_derived = self.released.overlapping(dated), True

    def _up_to(self, day: int | None) -> list[Occasion]:
        return [occasion for occasion in self.occasions if not _after(occasion, day)]

    def _count_remaining(self) -> None:
        remainder = self.remainder
        if remainder:
            since = [occasion for occasion in self.occasions if _after(occasion, remainder.day)]
            newer_total = self.total and not self.rests_on_deal and (self.total.day or 0) > (remainder.day or 0)
            if not since and not newer_total:
                self.remaining, self.remaining_derived = remainder.count, False
                return
            if not self.agreed and not newer_total:
                self.remaining = remainder.count - (handovers.add_up(since) or Range(0, None))
            elif not self.rests_on_deal:
                rule(remainder.entries, Use.SUPERSEDED, "more were released after this was reported")
        if self.agreed and self.released:
            # "At least 50" is met by 50.
            self.remaining = Range(self.agreed.low, self.agreed.high or self.agreed.low) - self.released

    def _close(self) -> None:
        """A final tranche closes the total, less its exceptions; unless some were reported as owed after it."""
        closing = [e for o in self.occasions for e in o.entries if e.release.final and not e.release.part]
        owed_on = self.remainder.day if self.remainder else None
        owed_in = {entry.story for entry in self.remainder.entries} if self.remainder else set()
        closing = [
            entry
            for entry in closing
            if entry.story not in owed_in and not (owed_on and entry.published and entry.published < owed_on)
        ]
        if not closing or not self.agreed or not self.agreed.exact or self._entered_since(closing):
            return
        before = self._before(closing)
        if before >= self.agreed.low:
            return
        exceptions = [entry.release.exception for entry in closing if entry.release.exception]
        left = Range(0, 0)
        if exceptions:
            stated, most = max(map(_stated_number, exceptions)), self.agreed.low - before
            left = Range(stated, stated) if 0 < stated <= most else Range(1, most)
        self.released, self.remaining = self.agreed - left, left
        self.released_derived = self.remaining_derived = self.rests_on_deal = True
        again = [e for o in self.occasions for e in o.entries if e.use is Use.COUNTED and e not in closing]
        sizes = {entry.value for entry in closing}
        rule((e for e in again if e.value in sizes), Use.CORROBORATES, "another report of the final tranche")
        less = ", less its exceptions" if exceptions else ""
        rule(closing, Use.COUNTED, f"the final tranche: it closes the agreed {self.agreed}{less}, and is not added")

    def _entered_since(self, closing: Sequence[Entry]) -> bool:
        """Whether a correction gives the total or the remainder as it stood after the final tranche."""
        closed = min(entry.day or entry.published or 0 for entry in closing)
        standing = (each for each in (self.total, self.remainder) if each)
        return any(e.entered and (e.day or e.published or closed) >= closed for each in standing for e in each.entries)

    def _before(self, closing: Sequence[Entry]) -> int:
        """How many are sure to be free, leaving aside a final tranche from which some were kept back."""
        last = [occasion for occasion in self.occasions if any(entry in closing for entry in occasion.entries)]
        if not any(entry.release.exception for entry in closing):
            return self.released.low if self.released else 0
        known = [self.total.count.low if self.total else 0]
        if self.agreed and self.remainder:
            known.append((self.agreed - self.remainder.count).low)
        if self.agreed and (size := max(occasion.size for occasion in last)):
            known.append(self.agreed.low - size)
        others = handovers.add_up([occasion for occasion in self.occasions if occasion not in last])
        return max(*known, others.low if others else 0)


def _after(occasion: Occasion, day: int | None) -> bool:
    return bool(day and occasion.day and occasion.day > day)


def _surely_freed(occasions: Sequence[Occasion]) -> int:
    """Only handovers on stated days are sure to be different people."""
    total = handovers.add_up([occasion for occasion in occasions if occasion.stated])
    return total.low if total else 0


def _within(total: standings.Standing, by_then: list[Occasion]) -> list[Occasion]:
    """A total that was published on the day of a handover, and has no room for it, was written before it."""
    stories = {entry.story for entry in total.entries}
    same_day = [o for o in by_then if o.day == total.day and not stories & {entry.story for entry in o.entries}]
    before = [occasion for occasion in by_then if occasion not in same_day]
    outgrown = total.count.below(_surely_freed(by_then)) and not total.count.below(_surely_freed(before))
    return before if outgrown and not any(entry.day or entry.entered for entry in total.entries) else by_then


def _terms(pending: Sequence[Entry], every: Sequence[Entry]) -> list[Entry]:
    """The entries that state the deal's total. A number that is only expected does so where a deal is in view."""

    batches = [e.value for e in every if (e.release.status, e.release.kind) == (Status.COMPLETED, ReleaseKind.GROUP)]
    # A figure that is a fraction of what several reports give as one handover was the term for some of the captives.
    least = sorted(batches)[-2] / _FAR if len(batches) > 1 else 0

    def whole(entry: Entry) -> bool:
        release = entry.release
        alone = sources(o for o in pending if (o.value, o.release.status) == (entry.value, release.status)) == 1
        if entry.value < least and alone and not entry.entered:
            return False
        return bool(entry.count) and not (release.part or release.final or entry.additional or entry.abroad)

    def in_a_deal(entry: Entry) -> bool:
        beside = (other for other in every if other.story == entry.story and other is not entry)
        counted_down = any(other.release.kind is not ReleaseKind.GROUP for other in beside)
        return (entry.mention.where.deal or counted_down) and not entry.mention.where.date

    agreed = [entry for entry in pending if entry.release.status is Status.AGREED and whole(entry)]
    expected = [e for e in pending if e.release.status is Status.PLANNED and whole(e)]
    if agreed:
        return agreed + [e for e in expected if any(e.value == other.value for other in agreed)]
    largest = max((entry.value for entry in expected if in_a_deal(entry)), default=0)
    return [entry for entry in expected if largest and entry.value == largest]


def _stated_number(exception: str) -> int:
    for word in re.findall(r"\w+", exception.lower())[:4]:
        if word.isdecimal() or word in _SMALL_NUMBERS:
            return int(word) if word.isdecimal() else _SMALL_NUMBERS.index(word) + 1
    return 0
