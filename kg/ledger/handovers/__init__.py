"""Sorts the reports of completed releases into handovers, so that each occasion is counted once.

A stated day founds a handover. A report without one joins the handover that it fits, and founds one only as news.
"""

from collections.abc import Sequence

from kg.ledger.entries import Entry, rule
from kg.ledger.handovers import dated, undated
from kg.ledger.handovers.occasions import Occasion
from kg.ledger.handovers.scale import Scale
from kg.records.ledger import Use


def sort(batches: Sequence[Entry], scale: Scale) -> tuple[list[Occasion], list[Entry]]:
    """The handovers in order of time, and the entries that turn out to count several of them."""
    strays = [entry for entry in batches if scale.is_dwarfed_by(entry)]
    rule(strays, Use.SET_ASIDE, f"far beyond the agreed {scale.agreed:,}, and every other batch")
    sums = [entry for entry in batches if scale.is_the_whole_deal(entry)]
    rest = [entry for entry in batches if entry not in strays and entry not in sums]
    occasions = dated.occasions([entry for entry in rest if entry.day in scale.calendar.days], scale)
    sums += undated.add([entry for entry in rest if entry.day not in scale.calendar.days], occasions, scale)
    return sorted(occasions, key=lambda occasion: (occasion.day is None, occasion.day or 0)), sums
