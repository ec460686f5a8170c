"""Sorts the reports of completed releases into handovers, so that each occasion is counted once.

A stated day founds a handover. A report without one joins the handover that it fits, and founds one only as news.
"""

from collections import defaultdict
from collections.abc import Sequence

from kg.ledger.calendar import Calendar
from kg.ledger.entries import Entry, sources
from kg.ledger.occasions import Occasion
from kg.ledger.tallies import SIMILAR
from kg.records.ledger import Use

# All in days.
_OVERNIGHT = 1
_NEXT_BATCH = 3
_RETOLD = 7
# Two batches of one such size on neighbouring days are less likely than one handover that crossed midnight.
_DISTINCTIVE = 50
# A number of this many times the largest batch sums several up.
_SEVERAL = 1.5
_FAR = 2


class Handovers:
    def __init__(self, entries: Sequence[Entry], totals: Sequence[Entry], agreed: int, calendar: Calendar) -> None:
        """`totals` call themselves so. `agreed` is 0 without a deal."""
        self._totals, self._agreed, self._calendar = totals, agreed, calendar
        self.occasions: list[Occasion] = []
        self.sums: list[Entry] = []
        """The entries that turn out to count several handovers."""
        self._is_met = any((entry.value or len(entry.release.named)) >= agreed for entry in (*entries, *totals))
        by_day: dict[int, list[Entry]] = defaultdict(list)
        undated = []
        for entry in entries:
            if self._repeats_the_terms(entry, entries):
                self.sums.append(entry)
            elif self._dwarfs_the_deal(entry, entries):
                entry.rule(Use.SET_ASIDE, f"far beyond the agreed {agreed:,}, and every other batch")
            elif entry.day and entry.day in calendar.days:
                by_day[entry.day].append(entry)
            else:
                undated.append(entry)
        for day, reports in sorted(by_day.items()):
            self._add_day(day, reports)
        for entry in sorted(undated, key=_news_first):
            self._add(entry)
        self.occasions.sort(key=lambda occasion: (occasion.day is None, occasion.day or 0))

    def _repeats_the_terms(self, entry: Entry, every: Sequence[Entry]) -> bool:
        """The whole number that was agreed is no batch of a deal that others report in smaller ones."""
        if entry.value != self._agreed or entry.entered or entry.release.final:
            return False
        batches = [other for other in every if other.day and 0 < 2 * other.value <= entry.value]
        batches = [other for other in batches if not other.release.part]
        days = {other.day for other in batches}
        whole = [other for other in every if other.value == entry.value and other.day]
        return len(days) > 2 and sources(batches) > sources(whole)

    def _dwarfs_the_deal(self, entry: Entry, every: Sequence[Entry]) -> bool:
        """It is more likely the other side's batch, or of another exchange."""
        if not self._agreed or not entry.day or entry.value <= _FAR * self._agreed or entry.is_corrected:
            return False
        others = [other.value for other in (*every, *self._totals) if other.value and other.story != entry.story]
        return bool(others) and entry.value > _FAR * max(others)

    def _add_day(self, day: int, reports: Sequence[Entry]) -> None:
        apart = [entry for entry in reports if entry.ruled("additional-to")]
        today = [entry for entry in reports if entry not in apart]
        last = self.occasions[-1] if self.occasions else None
        if today and last and last.day and self._is_misdated(today, last, day - last.day):
            last.day = day if _stating(today) > _stating(last.entries) else last.day
            last.entries += today
        elif today:
            self.occasions.append(Occasion(day, True, today))
        self.occasions += [Occasion(day, True, [entry]) for entry in apart]

    def _is_misdated(self, today: Sequence[Entry], last: Occasion, apart: int) -> bool:
        if apart == _OVERNIGHT:
            return self._crossed_midnight(last, today)
        # Nobody is freed twice, and without a deal nothing else made these one exchange.
        larger = (self._agreed, *(total.value for total in self._totals))
        in_batches = self._calendar.in_batches or max(larger) > last.size
        telling = [entry for entry in today if entry.count is None or not in_batches]
        return 2 * sources(filter(last.gives, telling)) > sources(today)

    def _crossed_midnight(self, last: Occasion, today: Sequence[Entry]) -> bool:
        """Whether two days' reports are of one handover. Outlets in different time zones differ on the day."""
        largest = max(today, key=lambda entry: entry.value)
        if not largest.count or not last.counted:
            return not self._agreed or any(map(last.gives, today))
        leading = [entry for entry in today if entry.value == largest.value]
        stated_before = {entry.story for entry in last.giving(largest.value) if entry.day_is_stated}
        if any(entry.additional or (entry.story in stated_before and entry.day_is_stated) for entry in leading):
            return False
        if last.gives(largest) and any(map(_is_distinctive, (*last.counted, largest))):
            return True
        if self._calendar.in_batches or self._agreed >= last.size + largest.value:
            return last.gives(largest) and last.stories <= {entry.story for entry in leading} and last.sources == 1
        smaller, larger = sorted((last.size, largest.value))
        is_alike = last.gives(largest) or smaller >= SIMILAR * larger
        if self._agreed:
            return last.gives(largest) or (is_alike and last.size >= self._agreed)
        is_surely_another = _stating(leading) and _stating(last.giving(last.size)) and largest.count.exact
        return last.has_the_people_of(today) or (is_alike and not is_surely_another)

    def _add(self, entry: Entry) -> None:
        earlier = self._before(entry)
        home = self._of_its_day(entry) or self._giving_it(entry, earlier)
        if home is None and self._sums_up(entry, earlier):
            self.sums.append(entry)
            return
        home = home or self._meant_by(entry, earlier)
        if home:
            home.entries.append(entry)
            is_fresh = entry.news and _age(home, entry) in range(-_OVERNIGHT, _OVERNIGHT + 1)
            if len(earlier) > 1 and not is_fresh and entry.day != home.day:
                home.hearsay.add(entry)
        elif self.occasions and (entry.release.part or not (entry.news or entry.count)):
            entry.rule(Use.SET_ASIDE, "a passing remark that fits no handover")
        else:
            self.occasions.append(self._founded_by(entry, earlier))

    def _before(self, entry: Entry) -> list[Occasion]:
        """The occasions that it could be reporting, latest last."""

        def is_by_then(occasion: Occasion) -> bool:
            limit = entry.until if occasion.is_dated else entry.published
            return not limit or not occasion.is_after(limit + _OVERNIGHT)

        def order(occasion: Occasion) -> tuple[bool, int]:
            return bool(occasion.day and not occasion.is_after(entry.published)), occasion.day or 0

        return sorted(filter(is_by_then, self.occasions), key=order)

    def _of_its_day(self, entry: Entry) -> Occasion | None:
        same_day = (each for each in self.occasions if each.is_dated and each.day == entry.day)
        return None if entry.ruled("additional-to") else next(same_day, None)

    def _giving_it(self, entry: Entry, earlier: Sequence[Occasion]) -> Occasion | None:
        if entry.ruled("additional-to"):
            return None
        giving = [occasion for occasion in reversed(earlier) if self._could_retell(entry, occasion)]
        if entry.news:
            return next(iter(giving), None)
        return max(giving, key=lambda occasion: sources(occasion.giving(entry.value)), default=None)

    def _could_retell(self, entry: Entry, occasion: Occasion) -> bool:
        age = _age(occasion, entry) or 0
        if entry.day and entry.news and age >= _RETOLD and self._agreed > occasion.size + entry.value:
            return False  # A deal may free as many each week.
        return occasion.gives(entry) and (not entry.additional or _was_another_too(occasion, entry, age))

    def _sums_up(self, entry: Entry, earlier: Sequence[Occasion]) -> bool:
        """A number well above any batch so far is their total, unless the deal has room for it as news."""
        published = entry.published or 0
        totals = [total.value for total in self._totals if total.value and 0 < (total.published or 0) < published]
        sizes = [occasion.size for occasion in earlier if occasion.size] or sorted(totals)[-1:]
        if entry.additional or entry.release.final or entry.entered or not sizes:
            return False
        if entry.news and entry.value + max([sum(sizes), *totals]) <= self._agreed:
            return False
        if len(sizes) == 1:
            is_fresh = any(_age(occasion, entry) in range(-1, _OVERNIGHT + 1) for occasion in earlier if occasion.size)
            if self._agreed <= sizes[0] or (is_fresh and entry.value <= self._agreed):
                return False
        return entry.value >= _SEVERAL * max(sizes) or entry.value == sum(sizes)

    def _meant_by(self, entry: Entry, earlier: Sequence[Occasion]) -> Occasion | None:
        """The occasion of which it is another account, although the number differs or is missing."""
        if not earlier or entry.ruled("additional-to") or entry.release.final:
            return None
        own = [occasion for occasion in earlier if entry.story in occasion.stories]
        latest = earlier[-1]
        age = _age(latest, entry)
        if entry.additional and entry.count and not (entry.period and not entry.day):
            today = [each for each in own if each.day == entry.published or not each.is_dated or entry.abroad]
            return today[-1] if today else None
        if entry.news and age is not None and (entry.day or not own):
            return None if self._is_a_new_batch(entry, earlier, age) else latest
        if entry.count is None:
            return own[-1] if own else latest
        if age is None and not own and (self._agreed or len(earlier) > 1 or latest.entries[0].additional):
            return None
        # A remark further down is about a handover that is big enough to hold it.
        return next((each for each in reversed([*earlier, *own]) if each.size >= entry.value), latest)

    def _is_a_new_batch(self, news: Entry, earlier: Sequence[Occasion], age: int) -> bool:
        latest = earlier[-1]
        if news.count is None or news.release.part:
            return not self._is_met and self._agreed > latest.size and age > _OVERNIGHT
        if self._agreed > max(latest.size, news.value) or len(earlier) > 1:
            return age > _OVERNIGHT or (age == _OVERNIGHT and (news.day is not None or not latest.is_dated))
        # With no deal in view, news that comes later than this retells the handover.
        return _OVERNIGHT < age <= _NEXT_BATCH

    def _founded_by(self, entry: Entry, earlier: Sequence[Occasion]) -> Occasion:
        """With no stated day, it is surely another batch only if it says so, or comes under a deal."""
        counted = [occasion for occasion in earlier if occasion.counted]
        if entry.ruled("additional-to"):
            is_unsure = False
        elif entry.published is None or entry.release.final:
            is_unsure = True
        else:
            overnight = not entry.day and any(_age(each, entry) in range(-1, _OVERNIGHT + 1) for each in counted)
            is_unsure = not entry.additional and (overnight or bool(counted and not self._agreed))
        return Occasion(entry.until, entry.day is not None, [entry], may_overlap=is_unsure)


def _news_first(entry: Entry) -> tuple[bool, bool, bool, int, bool, int]:
    is_whole = entry.count is not None and not entry.release.part
    day = entry.day or entry.published
    return not is_whole, not entry.day, day is None, day or 0, not entry.mention.where.lead, -entry.value


def _age(occasion: Occasion, entry: Entry) -> int | None:
    """The days from the occasion to the entry."""
    day = entry.day or entry.published
    return day - occasion.day if day and occasion.day else None


def _was_another_too(occasion: Occasion, entry: Entry, age: int) -> bool:
    """ "Another 20" is a new batch, unless it is another article's news of this one, or that was put so too."""
    is_fresh = age <= _OVERNIGHT
    if is_fresh and entry.story not in occasion.stories:
        return True
    return (is_fresh or not entry.mention.where.lead) and any(other.additional for other in occasion.entries)


def _stating(entries: Sequence[Entry]) -> int:
    return sources(entry for entry in entries if entry.day_is_stated)


def _is_distinctive(entry: Entry) -> bool:
    return bool(entry.count and entry.count.exact and entry.value >= _DISTINCTIVE and entry.value % 10)
