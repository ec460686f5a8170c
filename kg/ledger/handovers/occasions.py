"""One handover in one direction: the reports of it, and the figure that they give."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low

from kg.ledger.contest import Outcome, settle
from kg.ledger.entries import Entry, rule, sources
from kg.ledger.ranges import Range
from kg.records import Evidence
from kg.records.ledger import Use

OVERNIGHT = 1  # day
_OUTVOTED = 2
# A number gives way to this many times as many reports that name fewer people.
_OUTNAMED = 5


@dataclass(eq=False)
class Occasion:
    day: int | None
    """The day that its reports give, else that of the first report."""
    is_dated: bool
    entries: list[Entry] = field(default_factory=list)
    hearsay: set[Entry] = field(default_factory=set)
    """Those of its entries that could as well be of another handover, and so have no vote."""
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
        """The largest number that is not outvoted, before the figure is settled."""
        votes = Counter(value for value, _ in {(each.value, each.story) for each in self._voters()})
        most = max(votes.values(), default=0)
        return max((value for value in votes if _OUTVOTED * votes[value] > most), default=0)

    @property
    def stories(self) -> set[str]:
        return {entry.story for entry in self.entries}

    @property
    def backers(self) -> list[Entry]:
        """The reports that give its figure."""
        return self.outcome.leader.entries if self.outcome else self.entries

    @property
    def sources(self) -> int:
        return sources(self.entries)

    def is_after(self, day: int | None) -> bool:
        return bool(day and self.day and self.day > day)

    def giving(self, value: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.value == value]

    def has_the_people_of(self, entries: Sequence[Entry]) -> bool:
        named = {person.name for entry in self.entries for person in entry.release.named}
        return any(person.name in named for entry in entries for person in entry.release.named)

    def gives(self, entry: Entry) -> bool:
        """Whether a report here has this entry's number, alone or as one article's sum; else one of its names."""
        if entry.count is None:
            return self.has_the_people_of([entry])
        by_story: dict[str, set[int]] = defaultdict(set)
        for other in self.counted:
            smaller, larger = sorted((other.value, entry.value))
            if other.count and other.count.meets(entry.count) and 2 * smaller > larger:
                return True
            by_story[other.story].add(other.value)
        return entry.count.exact and entry.value in map(sum, by_story.values())

    def settle(self, parts: frozenset[int], *, is_one_of_several: bool) -> None:
        """Gives it its figure, and its entries their verdicts. `parts` are numbers that are part of a larger one."""
        voting = self._voters()
        wholes = [entry for entry in voting if self._is_whole(entry)]
        uncounted = [entry for entry in self.entries if not entry.count]
        rule(self.hearsay, Use.CORROBORATES, "recalls a handover without its day, and fits this one best")
        rule((entry for entry in voting if entry not in wholes), Use.SET_ASIDE, "part of a larger number")
        rule(uncounted, Use.CORROBORATES, "reports the handover without a number")
        named = _number_named(uncounted)
        if wholes and (is_one_of_several or not _is_outnamed(wholes, uncounted, named)):
            self.outcome = settle(wholes, parts=parts)
            self.count = self.outcome.count
            return
        rule(wholes, Use.SET_ASIDE, "a passing number, which the many reports that name the captives do not bear out")
        rule(uncounted, Use.COUNTED, "a handover that nobody counted")
        piece = max((entry for entry in voting if entry not in wholes), key=lambda entry: entry.value, default=None)
        if piece and piece.count and piece.value >= named:
            rule(uncounted, Use.CORROBORATES, "reports the handover without a number")
            piece.rule(Use.COUNTED, "part of a group that nobody counted, so the least that it can be")
            self.count = Range(piece.count.low, None)
        elif named:
            # The same people may be named on another occasion, and others may have gone unnamed.
            self.count, self.may_overlap = Range(named, None), True
            rule((entry for entry in uncounted if entry.release.named), Use.COUNTED, "names them, and gives no number")
        if is_one_of_several and self.count == Range(1, None):
            self.count = None  # One person's story says nothing of the size of their batch.

    def _voters(self) -> list[Entry]:
        return [entry for entry in self.counted if entry not in self.hearsay] or self.counted

    def _is_whole(self, entry: Entry) -> bool:
        """A part is all of this handover if its story has no larger number for it, and another report agrees."""
        if not entry.release.part:
            return True
        is_largest = all(other.value <= entry.value for other in self.entries if other.story == entry.story)
        return is_largest and any(not other.release.part for other in self.giving(entry.value))


def add_up(found: Sequence[Occasion]) -> Range | None:
    """None where none was counted. An uncounted handover leaves the sum open above."""
    if not any(occasion.count for occasion in found):
        return None
    total = Range(0, 0)
    for occasion in sorted(found, key=lambda occasion: occasion.may_overlap):
        count = occasion.count or Range(0, None)
        total = total.overlapping(count) if occasion.may_overlap else total + count
    return total


def surely_freed(found: Sequence[Occasion]) -> int:
    """Only handovers on different days are sure to be of different people."""
    total = add_up([occasion for occasion in found if occasion.is_dated])
    return total.low if total else 0


def _is_outnamed(wholes: Sequence[Entry], uncounted: Sequence[Entry], named: int) -> bool:
    """A swap of one person has many reports, and no number in them unless it is misread."""
    naming = sources(entry for entry in uncounted if entry.release.named)
    is_firm = any(entry.entered or entry.value == named for entry in wholes)
    return named > 0 and not is_firm and naming >= _OUTNAMED * sources(wholes)


def _number_named(entries: Sequence[Entry]) -> int:
    """How many a typical sentence names. Over all sentences, spellings and relatives would inflate the count."""
    naming = [entry.release for entry in entries if entry.release.named]
    sure = [release for release in naming if not (release.by_inferred and release.to_inferred)]
    names: dict[Evidence, set[str]] = defaultdict(set)
    for release in sure or naming:
        names[release.evidence] |= {person.name for person in release.named}
    return median_low([len(each) for each in names.values()] or [0])
