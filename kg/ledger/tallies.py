"""Gathers the entries that give one figure, alone or as a sum, so that each figure's votes can be counted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from kg.ledger.cues import LISTED
from kg.ledger.entries import Entry, rule, sources, weight
from kg.ledger.ranges import Range
from kg.records.ledger import Use

SIMILAR = 2 / 3
"""A figure of at least this share of another is a rival count of the same people."""
_MOST_PARTS = 8


@dataclass(eq=False)
class Tally:
    count: Range
    value: int
    entries: list[Entry]
    summed: bool = False
    groups: tuple[Entry, ...] = ()
    """The entries that add up to its count. The others only repeat them."""

    @classmethod
    def of(cls, *entries: Entry) -> "Tally":
        count = sum((entry.count for entry in entries if entry.count), Range(0, 0))
        return cls(count, sum(entry.value for entry in entries), list(entries), summed=len(entries) > 1, groups=entries)

    @property
    def sources(self) -> int:
        return sources(self.entries)

    @property
    def weight(self) -> float:
        return weight(self.entries)

    @property
    def rank(self) -> tuple[bool, int, float, bool, int, int]:
        """Ties go to the exact figure, then to the later report, which may have corrected the earlier."""
        latest = max(entry.published or 0 for entry in self.entries)
        return self.entered, min(self.sources, 2), self.weight, self.count.exact, latest, self.value

    @property
    def entered(self) -> bool:
        return any(entry.entered for entry in self.entries)

    @property
    def stories(self) -> set[str]:
        return {entry.story for entry in self.entries}

    @property
    def voices(self) -> set[tuple[str, str]]:
        """Who gives it, and in which story."""
        return {(entry.story, entry.voice) for entry in self.entries}

    @property
    def descriptions(self) -> set[str]:
        return {(entry.release.captives or "").lower() for entry in self.entries}

    @property
    def is_abroad(self) -> bool:
        return all(entry.abroad for entry in self.entries)

    def lead(self) -> None:
        for entry in self.entries:
            if entry.count == self.count:
                entry.rule(Use.COUNTED, "entered by a correction" if entry.entered else f"gives {self.count}")
            elif entry.count and entry.count.meets(self.count):
                entry.rule(Use.CORROBORATES, f"an approximate figure that fits {self.count}")
            else:
                entry.rule(Use.COUNTED, f"one of the groups that add up to {self.count}")

    def lose_to(self, leader: "Tally") -> None:
        if leader.entered:
            why = "was entered by a correction"
        else:
            why = "has more sources" if leader.sources > self.sources else "is read more surely, more exact or later"
        rule(self.entries, Use.DISPUTED, f"contradicts {leader.count}, which {why}")


def tallies(entries: Sequence[Entry]) -> list[Tally]:
    """Equal figures become one, and an approximate figure joins a more exact one that it fits."""

    def tightest_first(tally: Tally) -> tuple[bool, int, int]:
        return tally.count.high is None, (tally.count.high or 0) - tally.count.low, -tally.value

    merged: list[Tally] = []
    for tally in sorted(_accounts(entries), key=tightest_first):
        home = _corroborated_by(tally, merged)
        if home:
            home.entries = home.entries + tally.entries
            home.summed &= tally.summed
        else:
            merged.append(tally)
    return merged


def _corroborated_by(loose: Tally, tighter: Sequence[Tally]) -> Tally | None:
    """The nearest figure that it fits, unless a rival of that one has more sources: it cannot decide between them."""
    # "Up to 300" is no report of a group of 10, nor is "more than 10" one of 300.
    fitting = [other for other in tighter if other.count.meets(loose.count) and _ratio(other, loose) >= 1 / 2]
    nearest = min(fitting, key=lambda other: abs(other.value - loose.value), default=None)
    alike = [other for other in fitting if nearest and _ratio(other, nearest) >= SIMILAR]
    return max(alike, key=lambda other: (other.sources, other is nearest), default=None)


def _ratio(one: Tally, other: Tally) -> float:
    smaller, larger = sorted((one.value, other.value))
    return smaller / larger if larger else 1


def _accounts(entries: Sequence[Entry]) -> Iterator[Tally]:
    """Adds up an article's groups where it lists them side by side, or where their sum is somebody's figure."""
    by_story: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_story[entry.story].append(entry)
    stated = {entry.value for entry in entries if entry.count and entry.count.exact}
    for account in by_story.values():
        groups = [Tally.of(*listed) for listed in _lists(account)]
        pieces = _adding_up_to(stated, groups)
        values = {tally.value for tally in pieces}
        if pieces:
            whole = Tally.of(*(entry for tally in pieces for entry in tally.entries))
            whole.entries = [entry for tally in groups if tally.value in values for entry in tally.entries]
            yield whole
        yield from (tally for tally in groups if tally.value not in values)


def _adding_up_to(stated: set[int], groups: Sequence[Tally]) -> Sequence[Tally]:
    by_value = {tally.value: tally for tally in groups if tally.count.exact}
    largest = [by_value[value] for value in sorted(by_value, reverse=True)[:_MOST_PARTS]]
    subsets = (subset for size in range(len(largest), 1, -1) for subset in combinations(largest, size))
    return next((subset for subset in subsets if sum(tally.value for tally in subset) in stated), ())


def _lists(account: Sequence[Entry]) -> list[list[Entry]]:
    lists: list[list[Entry]] = []
    for entry in sorted(account, key=_position):
        if lists and _comes_on_top(entry, lists[-1][-1]):
            lists[-1].append(entry)
        else:
            lists.append([entry])
    return lists


def _comes_on_top(entry: Entry, before: Entry) -> bool:
    """As in "6 women and 2 men", or "6 women ... 2 more"."""
    if entry.additional and not before.additional and entry.value != before.value:
        return entry.voice == before.voice or entry.release.evidence == before.release.evidence
    sentence = before.release.evidence
    between = sentence.text[_position(before)[1] + len(before.release.words) : _position(entry)[1]]
    return sentence == entry.release.evidence and bool(LISTED.search(between))


def _position(entry: Entry) -> tuple[int, int]:
    sentence = entry.release.evidence
    return sentence.start, sentence.text.find(entry.release.words)
