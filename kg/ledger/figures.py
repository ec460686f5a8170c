"""The numbers of a ledger, each under the id that the graph gives it."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.records.ledger import Citation, Direction, Dispute, Figure, Handover, Ledger, Use


@dataclass(frozen=True)
class Numbered:
    id: str
    name: str
    """agreed, released, remaining, held, bodies, handover or dispute."""
    direction: Direction
    figure: Figure | Handover | Dispute

    @property
    def leading(self) -> Citation | None:
        """The claim to quote for it: one that was counted, and at best the latest that states this very number."""
        number = f"{self.figure.min or 0:,}"
        # A figure that is worked out from the deal is still no quote of the deal.
        deal = self.direction.agreed
        terms = {each.claim for each in deal.basis} if deal and deal is not self.figure else set()

        def rank(citation: Citation) -> tuple[int, bool, bool]:
            stated = number in f"{citation.wording} {citation.reason}".split()
            return list(Use).index(citation.use), citation.claim in terms, not stated

        return min(
            sorted(self.figure.basis, key=lambda each: each.published or "", reverse=True), key=rank, default=None
        )


def figure_id(exchange: str, by: str, suffix: str) -> str:
    """`exchange` and `by` are ids, with or without their kind."""
    return f"figure/{exchange.rpartition('/')[2]}--{by.rpartition('/')[2]}--{suffix}"


def exchange_of(figure: str) -> str:
    return "exchange/" + figure.removeprefix("figure/").rsplit("--", 2)[0]


def figures(ledger: Ledger) -> Iterator[Numbered]:
    for direction in ledger.directions:
        for name in ("agreed", "released", "remaining", "held", "bodies"):
            if figure := getattr(direction, name):
                yield Numbered(figure_id(ledger.id, direction.by_id, name), name, direction, figure)
        for name in ("handover", "dispute"):
            for number, each in enumerate(getattr(direction, f"{name}s"), 1):
                yield Numbered(figure_id(ledger.id, direction.by_id, f"{name}-{number}"), name, direction, each)
