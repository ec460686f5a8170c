"""The three headline figures of one direction: agreed, released and remaining, from handovers and stated totals."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.ledger import closing, handovers, sums
from kg.ledger.contest import settle
from kg.ledger.entries import Entry, rule, sources
from kg.ledger.handovers.calendar import Calendar
from kg.ledger.handovers.occasions import Occasion, add_up, surely_freed
from kg.ledger.handovers.scale import Scale
from kg.ledger.ranges import Range
from kg.ledger.sums import Operand
from kg.ledger.tallies import Tally, tallies
from kg.ledger.terms import terms
from kg.ledger.totals import Standing, latest_remainder, latest_total
from kg.records import ReleaseKind
from kg.records.ledger import PartKind, Use


@dataclass
class Reckoning:
    """A figure, and the groups of reports on which it rests: one if it is stated, several if it is worked out."""

    count: Range
    grounds: list[list[Entry]]
    operands: list[Operand]
    derived: bool = True
    rivals: list[Tally] = field(default_factory=list)

    @classmethod
    def stated(cls, leader: Tally, rivals: Sequence[Tally], kind: PartKind) -> "Reckoning":
        operands = sums.stated(leader, kind)
        return cls(leader.count, [leader.entries], operands, derived=leader.summed, rivals=list(rivals))

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.grounds for entry in group]

    @property
    def sources(self) -> int:
        """A sum is no surer than its weakest part."""
        return min(map(sources, self.grounds), default=0)


class Balance:
    """Works the figures out on construction, leaving a verdict on each entry."""

    def __init__(self, entries: Sequence[Entry], calendar: Calendar) -> None:
        self.remainders = [entry for entry in entries if entry.release.kind is ReleaseKind.REMAINING and entry.count]
        self.done = [entry for entry in entries if entry.is_a_deed]
        pending = [entry for entry in entries if not entry.is_a_deed and entry not in self.remainders]
        self.terms = terms(pending, entries)
        self.proposals = [entry for entry in pending if entry not in self.terms]
        deal = settle(self.terms) if self.terms else None
        self.agreed = Reckoning.stated(deal.leader, deal.rivals, "agreed") if deal else None
        self.owed = deal.leader.value if deal else 0
        self.occasions, totals = self._handovers(calendar)
        self.total = self._stated_total(totals)
        self._remainder = latest_remainder(self.remainders)
        self.released = self._released()
        self.remaining = self._remaining()
        self._close()

    def _handovers(self, calendar: Calendar) -> tuple[list[Occasion], list[Entry]]:
        totals = [entry for entry in self.done if entry.release.kind is ReleaseKind.RUNNING_TOTAL]
        batches = [entry for entry in self.done if entry not in totals]
        occasions, of_several = handovers.sort(batches, Scale(self.owed, batches, totals, calendar))
        parts = frozenset(entry.value for entry in self.done if entry.release.part)
        has_batches = sum(occasion.size > 1 for occasion in occasions) > 1
        for occasion in occasions:
            occasion.settle(parts, is_one_of_several=has_batches)
        totals += of_several
        rule(totals, Use.SET_ASIDE, "part of a larger total, or a total without a number")
        return occasions, [entry for entry in totals if entry.count and not entry.release.part]

    def _stated_total(self, entries: Sequence[Entry]) -> Standing | None:
        totals = {tally: tally.sources for tally in tallies(entries)}
        backed = {occasion: sources(occasion.backers) for occasion in self.occasions}
        usable = []
        for entry in entries:
            backing = max(count for tally, count in totals.items() if entry in tally.entries)
            as_sure = [each for each in self._up_to(entry.day or entry.published) if backed[each] >= backing]
            batch = max((each.count.low for each in as_sure if each.count), default=0)
            if entry.count and entry.count.below(batch) and not entry.entered:
                entry.rule(Use.SET_ASIDE, "smaller than a single handover, so a total of some of the captives only")
            else:
                usable.append(entry)
        return latest_total(usable, [occasion.day for occasion in self.occasions if occasion.day], self.owed)

    def _released(self) -> Reckoning | None:
        by_remainder = self._agreed_less_remainder()
        if by_remainder and self._remainder:
            if self.total:
                rule(self.total.entries, Use.SUPERSEDED, f"an earlier total, replaced by {by_remainder.count}")
            return self._with_later_handovers(by_remainder, self._up_to(self._remainder.day))
        if self.total is None:
            return self._sum_of_handovers()
        if self._is_behind_the_handovers(self.total):
            rule(self.total.entries, Use.DISPUTED, "less than the handovers, which have more sources, add up to")
            summed = self._sum_of_handovers()
            assert summed is not None
            summed.rivals.append(self.total.leader)
            return summed
        return self._from_the_total(self.total)

    def _agreed_less_remainder(self) -> Reckoning | None:
        """Where that says more than any stated total does."""
        total, remainder = self.total, self._remainder
        if not self.agreed or not remainder:
            return None
        count = self.agreed.count - remainder.count
        if total:
            is_progress = (remainder.day or 0) > (total.day or 0) and count.low > total.count.low
            is_sharper = count.exact and not total.count.exact and not total.day
            if not (is_progress or is_sharper):
                return None
        # A remainder that leaves no room for the handovers before it is not what this deal still owes.
        if count.below(max(1, surely_freed(self._up_to(remainder.day)))):
            return None
        still_owed = Operand("less", "remainder", remainder.count, sums.giving(remainder.entries, remainder.count))
        operands = [Operand("plus", "agreed", self.agreed.count), still_owed]
        return Reckoning(count, [self.agreed.entries, remainder.entries], operands)

    def _sum_of_handovers(self) -> Reckoning | None:
        count = add_up(self.occasions)
        if count is None:
            return None
        only = self.occasions[0].outcome if len(self.occasions) == 1 else None
        derived = not only or only.leader.summed or only.count != only.leader.count
        groups = sums.within(self.occasions[0]) if only else []
        operands = groups or sums.added(self.occasions)
        return Reckoning(count, [occasion.backers for occasion in self.occasions], operands, derived)

    def _is_behind_the_handovers(self, total: Standing) -> bool:
        by_then = self._up_to(total.day)
        is_lone = total.leader.sources == 1 and not total.leader.entered
        return is_lone and total.count.below(surely_freed(by_then)) and any(each.sources > 1 for each in by_then)

    def _from_the_total(self, total: Standing) -> Reckoning:
        base = Reckoning.stated(total.leader, total.rivals, "total")
        covered = _within(total, self._up_to(total.day))
        counted = [entry for occasion in covered for entry in occasion.entries if entry.use is Use.COUNTED]
        released = self._with_later_handovers(base, covered)
        least = surely_freed(covered)
        if total.day and total.count.below(least):
            reason = f"the dated handovers add up to {least:,}, more than the total of {total.count}"
            rule(counted, Use.DISPUTED, reason)
            released.rivals.append(Tally(Range.exactly(least), least, counted, summed=True))
        # A total without a date may be older than the dated handovers, unless it is their sum.
        dated = add_up([occasion for occasion in covered if occasion.count and occasion.day])
        is_lone = total.leader.sources == 1 and not total.leader.entered
        if total.day is None and is_lone and dated and dated != total.count:
            released.count, released.derived = released.count.overlapping(dated), True
            released.operands.append(Operand("overlapping", "handovers", dated))
        return released

    def _with_later_handovers(self, base: Reckoning, covered: Sequence[Occasion]) -> Reckoning:
        count, operands = base.count, list(base.operands)
        # "More than 80" so far, after handovers that add up to 85, is 85 or more.
        summed = add_up(covered)
        if not count.exact and summed and summed.meets(count) and summed.low > count.low:
            count = Range(summed.low, count.high)
            operands.append(Operand("at least", "handovers", Range.exactly(summed.low)))
        for occasion in covered:
            occasion.superseded = True
            counted = [entry for entry in occasion.entries if entry.use is Use.COUNTED]
            rule(counted, Use.SUPERSEDED, f"within the total of {count}, so not added to it")
        later = [occasion for occasion in self.occasions if occasion not in covered]
        count = add_up([Occasion(None, True, count=count), *later]) or count
        grounds = base.grounds + [occasion.backers for occasion in later]
        return Reckoning(count, grounds, operands + sums.added(later), base.derived or count != base.count, base.rivals)

    def _up_to(self, day: int | None) -> list[Occasion]:
        return [occasion for occasion in self.occasions if not occasion.is_after(day)]

    def _remaining(self) -> Reckoning | None:
        remainder, released = self._remainder, self.released
        if remainder:
            is_its_ground = bool(released and remainder.entries in released.grounds)
            since = [occasion for occasion in self.occasions if occasion.is_after(remainder.day)]
            has_a_newer_total = self.total and not is_its_ground and (self.total.day or 0) > (remainder.day or 0)
            if not since and not has_a_newer_total:
                return Reckoning.stated(remainder.leader, remainder.rivals, "remainder")
            if not self.agreed and not has_a_newer_total:
                count = remainder.count - (add_up(since) or Range(0, None))
                operands = sums.stated(remainder.leader, "remainder") + sums.taken_off(since)
                return Reckoning(count, [remainder.entries, *(occasion.backers for occasion in since)], operands)
            if not is_its_ground:
                rule(remainder.entries, Use.SUPERSEDED, "more were released after this was reported")
        if not self.agreed or not released:
            return None
        # "At least 50" is met by 50.
        owed = Range(self.agreed.count.low, self.agreed.count.high or self.agreed.count.low)
        operands = [Operand("plus", "agreed", owed), Operand("less", "released", released.count)]
        return Reckoning(owed - released.count, self.agreed.grounds + released.grounds, operands)

    def _close(self) -> None:
        reports = closing.final_tranche(self.occasions, self.total, self._remainder)
        if not reports or not self.agreed or not self.agreed.count.exact:
            return
        agreed = self.agreed.count.low
        by_total = self.total.count.low if self.total else 0
        by_remainder = (self.agreed.count - self._remainder.count).low if self._remainder else 0
        left = closing.left_out(reports, self.occasions, agreed, max(by_total, by_remainder))
        if left.high == 0 and self.released and self.released.count.low >= agreed:
            return
        grounds = [self.agreed.entries, reports]
        report = min(reports, key=lambda entry: not entry.release.exception)
        operands = [Operand("plus", "agreed", self.agreed.count), Operand("less", "left out", left, report)]
        self.released = Reckoning(self.agreed.count - left, grounds, operands)
        self.remaining = Reckoning(left, grounds, [Operand("plus", "left out", left, report)])
        closing.count_as_closing(reports, self.occasions, agreed)


def _within(total: Standing, by_then: list[Occasion]) -> list[Occasion]:
    """A total that has no room for the handover of its own last days was written before it."""
    if total.leader.entered or total.day is None or not total.count.below(surely_freed(by_then)):
        return by_then
    for last_day in (total.day - 1, total.day - 2):
        before = [occasion for occasion in by_then if not occasion.is_after(last_day)]
        freed = surely_freed(before)
        has_room = total.leader.sources == 1 and last_day == total.day - 1 and not total.count.below(freed)
        is_stated = any(entry.day_is_stated for entry in total.entries)
        if (has_room and not is_stated) or total.count.meets(Range.exactly(freed)):
            return before
    return by_then
