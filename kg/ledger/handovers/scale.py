"""How large one direction of an exchange is. That tells a batch from a total, and a new batch from a retold one."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.ledger.entries import Entry, sources
from kg.ledger.handovers.calendar import Calendar

_FAR = 2


@dataclass(frozen=True)
class Scale:
    agreed: int
    """0 without a deal."""
    batches: Sequence[Entry]
    totals: Sequence[Entry]
    """The entries that call themselves so."""
    calendar: Calendar

    def has_room_for(self, *sizes: int) -> bool:
        return self.agreed >= sum(sizes)

    def is_more_than(self, size: int) -> bool:
        """Whether anything shows that a handover of this size was not the only one."""
        return self.calendar.in_batches or self.agreed > size or any(total.value > size for total in self.totals)

    @property
    def is_still_owed(self) -> bool:
        return all(self.agreed > (each.value or len(each.release.named)) for each in (*self.batches, *self.totals))

    def totals_before(self, entry: Entry) -> list[int]:
        earlier = (total for total in self.totals if 0 < (total.published or 0) < (entry.published or 0))
        return [total.value for total in earlier if total.value]

    def is_the_whole_deal(self, entry: Entry) -> bool:
        """The number that was agreed is no batch, if more sources report smaller ones on several days."""
        if entry.value != self.agreed or entry.entered or entry.release.final:
            return False
        dated = [other for other in self.batches if other.day and other.value and not other.release.part]
        smaller = [other for other in dated if 2 * other.value <= entry.value]
        whole = [other for other in dated if other.value == entry.value]
        return len({other.day for other in smaller}) > 2 and sources(smaller) > sources(whole)

    def is_dwarfed_by(self, entry: Entry) -> bool:
        """Such a batch is more likely the other side's, or of another exchange."""
        if not self.agreed or not entry.day or entry.is_corrected or entry.value <= _FAR * self.agreed:
            return False
        others = [other.value for other in (*self.batches, *self.totals) if other.story != entry.story]
        return 0 < _FAR * max(others, default=0) < entry.value
