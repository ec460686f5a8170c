"""A final tranche closes the agreed total, less those whom it leaves out."""

import re
from collections.abc import Sequence

from kg.ledger.entries import Entry, rule
from kg.ledger.handovers.occasions import Occasion, add_up
from kg.ledger.ranges import Range
from kg.ledger.totals import Standing
from kg.records.ledger import Use

_SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def final_tranche(occasions: Sequence[Occasion], total: Standing | None, remainder: Standing | None) -> list[Entry]:
    """Its reports. There are none if some were still owed after it, or a correction says how things stood then."""
    reports = [entry for each in occasions for entry in each.entries if entry.release.final and not entry.release.part]
    if remainder:
        owed_on = remainder.day or 0
        reports = [entry for entry in reports if entry.story not in remainder.leader.stories]
        reports = [entry for entry in reports if (entry.published or owed_on) >= owed_on]
    closed = min((entry.day or entry.published or 0 for entry in reports), default=0)
    entered = [each for each in (total, remainder) if each and each.leader.entered]
    return [] if any((each.day or closed) >= closed for each in entered) else reports


def left_out(reports: Sequence[Entry], occasions: Sequence[Occasion], agreed: int, freed: int) -> Range:
    """How many it leaves behind. `freed` is the most that a total or a remainder vouches for."""
    exceptions = [entry.release.exception for entry in reports if entry.release.exception]
    if not exceptions:
        return Range(0, 0)
    last = [occasion for occasion in occasions if any(entry in reports for entry in occasion.entries)]
    size = max(occasion.size for occasion in last)
    others = add_up([occasion for occasion in occasions if occasion not in last])
    most = agreed - max(freed, agreed - size if size else 0, others.low if others else 0)
    stated = max(map(_stated_number, exceptions))
    return Range.exactly(stated) if 0 < stated <= most else Range(min(1, max(0, most)), max(0, most))


def count_as_closing(reports: Sequence[Entry], occasions: Sequence[Occasion], agreed: int) -> None:
    sizes = {entry.value for entry in reports}
    counted = [entry for occasion in occasions for entry in occasion.entries if entry.use is Use.COUNTED]
    rule((entry for entry in counted if entry.value in sizes), Use.CORROBORATES, "another report of the final tranche")
    less = ", less its exceptions" if any(entry.release.exception for entry in reports) else ""
    rule(reports, Use.COUNTED, f"the final tranche: it closes the agreed {agreed:,}{less}, and is not added")


def _stated_number(exception: str) -> int:
    for word in re.findall(r"\w+", exception.lower())[:4]:
        if word.isdecimal():
            return int(word)
        if word in _SMALL_NUMBERS:
            return _SMALL_NUMBERS.index(word) + 1
    return 0
