"""Settles several figures for one quantity: which agree, which are parts, which contradict, and which leads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from kg.ledger.cues import ANYBODY, LISTED
from kg.ledger.entries import Entry, Range, rule, sources
from kg.records.ledger import Use

# A figure of at least this share of another is a rival count of the same people; one under _FRACTION is a subgroup.
_SIMILAR, _FRACTION = 2 / 3, 1 / 4
_MOST_PARTS = 8


@dataclass(eq=False)
class Tally:
    """One figure, and the entries that give it, alone or as a sum."""

    count: Range
    value: int
    entries: list[Entry]
    summed: bool = False

    @classmethod
    def of(cls, *entries: Entry) -> "Tally":
        count = sum((entry.count for entry in entries if entry.count), Range(0, 0))
        return cls(count, sum(entry.value for entry in entries), list(entries), summed=len(entries) > 1)

    @property
    def rank(self) -> tuple[bool, int, bool, int, int]:
        """Ties go to the exact figure, then to the later report, which may have corrected the earlier."""
        latest = max(entry.published or 0 for entry in self.entries)
        return any(e.entered for e in self.entries), sources(self.entries), self.count.exact, latest, self.value

    @property
    def descriptions(self) -> set[str]:
        return {(entry.release.captives or "").lower() for entry in self.entries}


@dataclass
class Outcome:
    leader: Tally
    count: Range
    """The leader's, widened by the groups that may or may not lie within it."""
    rivals: list[Tally] = field(default_factory=list)


def settle(entries: Sequence[Entry], *, parts: frozenset[int] = frozenset(), widen: bool = False) -> Outcome:
    """`parts` are numbers that some report calls part of a larger one. Every entry gets its verdict."""
    tallies = _agreeing(_with_sums(entries))
    entered = [tally for tally in tallies if tally.rank[0]]
    largest = max(entered or tallies, key=lambda tally: (tally.value, tally.rank))
    contenders = [tally for tally in tallies if tally is largest or _rivals(largest, tally)]
    leader = max(contenders, key=lambda tally: tally.rank)
    outcome = Outcome(leader, leader.count, [tally for tally in contenders if tally is not leader])
    for entry in leader.entries:
        if entry.count == leader.count:
            entry.rule(Use.COUNTED, "entered by a correction" if entry.entered else f"gives {leader.count}")
        elif entry.count and entry.count.meets(leader.count):
            entry.rule(Use.CORROBORATES, f"an approximate figure that fits {leader.count}")
        else:
            entry.rule(Use.COUNTED, f"one of the groups that add up to {leader.count}")
    for rival in outcome.rivals:
        why = "was entered by a correction" if entered else "has more sources"
        why = why if entered or leader.rank[1] > rival.rank[1] else "has as many sources and is more exact or later"
        rule(rival.entries, Use.DISPUTED, f"contradicts {leader.count}, which {why}")
    beside: dict[str, list[Tally]] = defaultdict(list)
    for tally in tallies:
        if tally in contenders:
            continue
        if widen and not entered and tally.value not in parts and _other_people(leader, tally):
            rule(tally.entries, Use.COUNTED, f"may or may not be among the {leader.count}, so it widens the range")
            for story in {entry.story for entry in tally.entries}:
                beside[story].append(tally)
        else:
            rule(tally.entries, Use.SET_ASIDE, f"a smaller group, taken to be among the {leader.count}")
    if beside:
        # Each article's other groups are one account of the rest; adding the accounts would count people twice.
        rest = max(sum(tally.count.high or tally.value for tally in account) for account in beside.values())
        outcome.count = leader.count + Range(0, rest)
    return outcome


def _with_sums(entries: Sequence[Entry]) -> list[Tally]:
    """Adds up an article's groups where it lists them side by side, or where their sum is somebody's figure."""
    by_story: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_story[entry.story].append(entry)
    stated = {entry.value for entry in entries if entry.count and entry.count.exact}
    tallies = []
    for account in by_story.values():
        own = [Tally.of(*listed) for listed in _lists(account)]
        distinct = sorted({t.value: t for t in own if t.count.exact}.values(), key=lambda t: -t.value)[:_MOST_PARTS]
        subsets = (subset for size in range(len(distinct), 1, -1) for subset in combinations(distinct, size))
        if pieces := next((subset for subset in subsets if sum(t.value for t in subset) in stated), None):
            whole = Tally.of(*(entry for tally in pieces for entry in tally.entries))
            values = {tally.value for tally in pieces}
            whole.entries = [entry for tally in own if tally.value in values for entry in tally.entries]
            own = [whole, *(tally for tally in own if tally.value not in values)]
        tallies += own
    return tallies


def _lists(account: Sequence[Entry]) -> Iterator[list[Entry]]:
    def position(entry: Entry) -> tuple[int, int]:
        return entry.release.evidence.start, entry.release.evidence.text.find(entry.release.words)

    run: list[Entry] = []
    for entry in sorted(account, key=position):
        if run:
            last = run[-1].release
            between = last.evidence.text[position(run[-1])[1] + len(last.words) : position(entry)[1]]
            listed = last.evidence == entry.release.evidence and LISTED.search(between)
            if not listed and not (entry.additional and not run[-1].additional and entry.value != run[-1].value):
                yield run
                run = []
        run.append(entry)
    if run:
        yield run


def _agreeing(tallies: Sequence[Tally]) -> list[Tally]:
    """Equal figures become one, and an approximate figure joins a more exact one that it fits."""

    def tightest_first(tally: Tally) -> tuple[bool, int, int]:
        return tally.count.high is None, (tally.count.high or 0) - tally.count.low, -tally.value

    merged: list[Tally] = []
    for tally in sorted(tallies, key=tightest_first):
        if home := _corroborated_by(tally, merged):
            home.entries = home.entries + tally.entries
            home.summed &= tally.summed
        else:
            merged.append(tally)
    return merged


def _corroborated_by(loose: Tally, tighter: Sequence[Tally]) -> Tally | None:
    """The nearest figure that it fits, unless a rival of that one has more sources: it cannot decide between them."""
    # "Up to 300" is no report of a group of 10.
    least = 0 if loose.count.low else loose.value / 2
    fitting = [other for other in tighter if other.count.meets(loose.count) and other.value >= least]
    fitting.sort(key=lambda other: abs(other.value - loose.value))
    alike = (o for o in fitting if min(o.value, fitting[0].value) >= _SIMILAR * max(o.value, fitting[0].value))
    return max(alike, key=lambda other: sources(other.entries), default=None)


def _rivals(largest: Tally, other: Tally) -> bool:
    """Whether two figures count the same people differently. If not, the smaller is of some of them, or of others."""
    if other.value > largest.value:
        return True
    # One voice that gives both numbers means two things by them.
    ours, theirs = ({(entry.story, entry.voice) for entry in tally.entries} for tally in (largest, other))
    if theirs <= ours or all(entry.abroad for entry in other.entries):
        return False
    fraction = other.value < _FRACTION * largest.value
    outnumbered = sources(largest.entries) == 1 and sources(other.entries) > 2
    if outnumbered and not fraction and not any(entry.news for entry in largest.entries):
        return True
    if _other_people(largest, other):
        return False
    same_words = bool(largest.descriptions & other.descriptions)
    stated = any(not entry.release.by_inferred for entry in other.entries)
    term = other.entries[0].release.status != "completed"
    if outnumbered and (not fraction or term or (same_words and stated)):
        return True
    return other.value >= _SIMILAR * largest.value or (same_words and not fraction and not ours & theirs)


def _other_people(larger: Tally, smaller: Tally) -> bool:
    """Whether the words describe different captives: "soldiers" and "sailors", or one country's and another's."""
    if all(entry.abroad for entry in smaller.entries):
        return all(not entry.abroad and not entry.release.to_inferred for entry in larger.entries)
    ours, theirs = larger.descriptions, smaller.descriptions
    if any(not words or ANYBODY.search(words) for words in ours | theirs):
        return False
    return not _heads(ours) & _heads(theirs)


def _heads(descriptions: set[str]) -> set[str]:
    return {word[:5] for words in descriptions for word in re.findall(r"\w+", words)[-1:]}
