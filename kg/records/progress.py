"""How far an exchange had come by one day: its ledger's numbers, without their sources."""

from typing import NamedTuple

from kg.records.ledger import Figure, Ledger


class Bounds(NamedTuple):
    min: int
    max: int | None


class Counts(NamedTuple):
    released: Bounds | None
    agreed: Bounds | None


class Progress(NamedTuple):
    as_of: str | None
    counts: dict[str, Counts]
    """By the `by_id` of each direction."""

    @classmethod
    def of(cls, ledger: Ledger) -> "Progress":
        counts = {each.by_id: Counts(_bounds(each.released), _bounds(each.agreed)) for each in ledger.directions}
        return cls(ledger.as_of, counts)


def _bounds(figure: Figure | None) -> Bounds | None:
    return Bounds(figure.min, figure.max) if figure else None
