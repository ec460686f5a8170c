"""What a correction did to the ledgers. These records are also its JSON, so their fields are a public contract."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class FigureValue:
    """As in a ledger: `min` is null where nobody counted, and `max` where there is no upper limit."""

    min: int | None
    max: int | None
    date: str | None


@dataclass(frozen=True, kw_only=True)
class ChangedFigure:
    """One figure of one direction of an exchange. `before` is null if it is new, and `after` if it is gone."""

    exchange: str
    label: str
    by: str
    """The id of the side that frees or holds the captives."""
    figure: str
    """agreed, released, remaining, held, handover or dispute."""
    before: FigureValue | None
    after: FigureValue | None
