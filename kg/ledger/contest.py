"""Settles several figures for one quantity by vote: which lead, which contradict it, and which are parts of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.ledger.cues import ANYBODY
from kg.ledger.entries import Entry, rule
from kg.ledger.ranges import Range
from kg.ledger.tallies import SIMILAR, Tally, tallies
from kg.records.ledger import Use
from kg.records.support import STRONG

# A figure under this share of another counts some of its people.
_FRACTION = 1 / 4


@dataclass
class Outcome:
    leader: Tally
    count: Range
    """The leader's, widened by the groups that may or may not lie within it."""
    rivals: list[Tally] = field(default_factory=list)


def settle(entries: Sequence[Entry], *, parts: frozenset[int] | None = None) -> Outcome:
    """Every entry gets its verdict.

    With `parts`, the numbers that some report calls part of a larger one, groups of other people widen the figure.
    """
    found = tallies(entries)
    largest = max(found, key=lambda tally: (tally.entered, tally.value, tally.rank))
    contenders = [tally for tally in found if tally is largest or _contests(tally, largest)]
    leader = max(contenders, key=lambda tally: tally.rank)
    rivals = [tally for tally in contenders if tally is not leader]
    smaller = [tally for tally in found if tally not in contenders]
    leader.lead()
    for rival in rivals:
        rival.lose_to(leader)
    for tally in smaller:
        rule(tally.entries, Use.SET_ASIDE, f"a smaller group, taken to be among the {leader.count}")
    if parts is None or leader.entered or leader.sources > 1:
        return Outcome(leader, leader.count, rivals)
    parts |= {entry.value for entry in leader.entries}
    others = [tally for tally in smaller if tally.value not in parts and _are_other_people(tally, leader)]
    return Outcome(leader, _widened(leader, others), rivals)


def _contests(other: Tally, largest: Tally) -> bool:
    """Whether two figures count the same people differently. If not, the smaller is of some of them, or of others."""
    if other.value > largest.value or (other.sources >= STRONG and largest.sources == 1):
        return True
    # One voice that gives both numbers means two things by them.
    if other.voices <= largest.voices or other.is_abroad:
        return False
    if other.value >= SIMILAR * largest.value:
        return True
    if other.value < _FRACTION * largest.value or other.voices & largest.voices or _are_other_people(other, largest):
        return False
    return bool(other.descriptions & largest.descriptions) or other.sources > largest.sources


def _are_other_people(smaller: Tally, larger: Tally) -> bool:
    """Whether the words describe different captives: "soldiers" and "sailors", or one country's and another's."""
    if smaller.is_abroad:
        return all(not entry.abroad and not entry.release.to_inferred for entry in larger.entries)
    if any(not words or ANYBODY.search(words) for words in smaller.descriptions | larger.descriptions):
        return False
    return not _nouns(smaller) & _nouns(larger)


def _nouns(tally: Tally) -> set[str]:
    """The stem of each description's last word."""
    return {word[:5] for words in tally.descriptions for word in re.findall(r"\w+", words)[-1:]}


def _widened(leader: Tally, others: Sequence[Tally]) -> Range:
    """Each article's other groups are one account of the rest. Adding the accounts would count people twice."""
    accounts: dict[str, int] = defaultdict(int)
    for tally in others:
        rule(tally.entries, Use.COUNTED, f"may or may not be among the {leader.count}, so it widens the range")
        for story in tally.stories:
            accounts[story] += tally.count.high or tally.value
    return leader.count + Range(0, max(accounts.values(), default=0))
