"""An exchange's ledger as it stood on different days."""

from collections.abc import Iterable
from functools import cached_property

from kg.link.overriding import Describer
from kg.records import Mention, When
from kg.records.ledger import Ledger
from kg.records.progress import Progress
from kg.store.contents import Contents


class LedgerHistory:
    """Reads the store once, so that the ledgers can be drawn up without its lock."""

    def __init__(self, contents: Contents, exchange_id: str) -> None:
        projection = contents.projection
        self._id = exchange_id
        self._mentions = projection.mentions.of_thing(exchange_id)
        articles = {mention.article for mention in self._mentions}
        links = {article: projection.mentions.links(article) for article in articles}
        self._describer = Describer(links.__getitem__, projection.corrections, projection.overrides)

    def ledger(self, as_of: str | None) -> Ledger:
        exchange = self._describer.describe(self._id, self._mentions, as_of)
        assert exchange.ledger is not None
        return exchange.ledger

    def mentions(self, as_of: str | None) -> list[Mention]:
        """Those published by this day, or else all."""
        if not as_of:
            return self._mentions
        return [mention for mention in self._mentions if _published_by(mention, as_of)]

    @cached_property
    def report_days(self) -> list[str]:
        return _report_days(self._mentions)

    def leading_to(self, ledger: Ledger) -> list[Progress]:
        """The figures of every day with a report, and last those of this ledger.

        No day is left out, since even a report without a number can outvote a handover or leave a sum open.
        """
        days = [day for day in self.report_days if not ledger.as_of or day < ledger.as_of]
        return [*self._describer.progress(self._id, self._mentions, days), Progress.of(ledger)]


def _report_days(mentions: Iterable[Mention]) -> list[str]:
    return sorted(filter(None, set(map(_report_day, mentions))))


def _published_by(mention: Mention, as_of: str) -> bool:
    day = _report_day(mention)
    return day is not None and day <= as_of


def _report_day(mention: Mention) -> str | None:
    """An article that is dated by its month or year counts from the last day of that."""
    span = When(mention.published).span
    return span[1].isoformat() if span else None
