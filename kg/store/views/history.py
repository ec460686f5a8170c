"""An exchange's ledger as it stood on different days."""

from functools import cached_property

from kg import link
from kg.records import Status, When
from kg.records.ledger import Ledger
from kg.store.workspace import Workspace

# Each day costs a whole ledger.
_MOST_DAYS = 16


class Progress:
    """Reads the store once, so that the ledgers can be drawn up without its lock."""

    def __init__(self, workspace: Workspace, exchange_id: str) -> None:
        projection = workspace.projection
        self._id, self._corrections = exchange_id, projection.corrections
        self.mentions = projection.mentions.of_thing(exchange_id)
        self._links = {article: projection.mentions.links(article) for article in {m.article for m in self.mentions}}

    def ledger(self, as_of: str | None) -> Ledger:
        ledger = link.describe(self._id, self.mentions, self._links.__getitem__, self._corrections, as_of).ledger
        assert ledger is not None
        return ledger

    @cached_property
    def report_days(self) -> list[str]:
        return sorted({day for mention in self.mentions if (day := last_day(mention.published))})

    def leading_to(self, ledger: Ledger) -> list[Ledger]:
        """The ledgers of the days on which numbers were reported, and last this one. Of many days, a spread."""
        moving = (Status.COMPLETED, Status.AGREED, Status.PLANNED)
        releases = (m for m in self.mentions if m.release and m.release.status in moving)
        counted = (m for m in releases if m.release and (m.release.quantity or m.release.named))
        days = sorted({day for m in counted if (day := last_day(m.published)) and day <= (ledger.as_of or day)})
        if len(days) > _MOST_DAYS:
            days = [days[round(step * (len(days) - 1) / (_MOST_DAYS - 1))] for step in range(_MOST_DAYS)]
        return [*map(self.ledger, days), ledger]


def last_day(published: str | None) -> str | None:
    """The first as-of day that takes in an article of this date, which may be a month or a year."""
    span = When(published).span
    return span[1].isoformat() if span else None
