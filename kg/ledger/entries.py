"""A release as the ledger works with it: its bounds, its source, and the verdict on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum

from kg.ledger.ranges import Range
from kg.records import Claim, Mention, Quantity, Release, ReleaseKind, Status
from kg.records.corrections import Relate
from kg.records.days import span
from kg.records.ledger import Citation, Use
from kg.records.support import chance

# What is left of a vote where the article does not say who freed them.
_GUESSED_DIRECTION = 0.8
ENTERED = "entered"
"""How the rule of a figure that a user entered begins."""


@dataclass(eq=False)
class Entry:
    mention: Mention
    release: Release
    story: str
    """The article that first printed it."""
    voice: str
    """Its source: the person or office quoted, else the story. Entries with one voice count as one source."""
    relation: Relate | None = None
    abroad: bool = False
    """The captives belong to a country that is neither side."""
    named_beside: int = 0
    """Captives whom its sentence names and its number leaves out. They are counted with it."""
    dead_among: int = 0
    """Bodies that its number includes. They are counted apart."""
    confirmed_by: frozenset[str] = frozenset()
    """The parties whose people say so."""
    use: Use = Use.SET_ASIDE
    reason: str = ""

    def __post_init__(self) -> None:
        self.count = Range.of(self.release.quantity)
        self.value = (self.release.quantity.value or 0) if self.release.quantity else 0
        if self.count:
            self.count = self.count + Range.exactly(self.named_beside) - Range.exactly(self.dead_among)
            self.value += self.named_beside - self.dead_among
        self.period = span(self.mention.where.date)
        published = span(self.mention.published)
        self.published = published[1] if published else None

    @property
    def day(self) -> int | None:
        return self.period[0] if self.period and self.period[0] == self.period[1] else None

    @property
    def until(self) -> int | None:
        """The last day to which it can refer: the end of its month or year, else the day of the report."""
        return min(filter(None, (self.period[1] if self.period else None, self.published)), default=None)

    @property
    def is_corrected(self) -> bool:
        return self.entered or self.mention.as_read is not None

    @property
    def weight(self) -> float:
        return chance(self.release) * (_GUESSED_DIRECTION if self.release.by_inferred else 1)

    @property
    def day_is_stated(self) -> bool:
        return self.day is not None and not self.mention.where.date_inferred

    @property
    def entered(self) -> bool:
        return self.release.rule.startswith(ENTERED)

    @property
    def news(self) -> bool:
        """It is its article's news, and is not put in some month or year."""
        return self.mention.where.lead and (self.day is not None or not self.mention.where.date)

    @property
    def is_a_deed(self) -> bool:
        return self.release.status is Status.COMPLETED and self.release.kind is not ReleaseKind.REMAINING

    @property
    def is_a_batch(self) -> bool:
        return self.is_a_deed and self.release.kind is ReleaseKind.GROUP

    @property
    def additional(self) -> bool:
        return self.release.additional or self.ruled("additional-to")

    def ruled(self, action: str) -> bool:
        return self.relation is not None and self.relation.action == action

    def rule(self, use: Use, reason: str) -> None:
        self.use, self.reason = use, reason

    def citation(self) -> Citation:
        beside = f", with the {self.named_beside} named beside them" if self.count and self.named_beside else ""
        dead = f", less the {self.dead_among} dead among them" if self.dead_among else ""
        return cite(self.mention, self.release, self.use, self.reason + beside + dead)


def rule(entries: Iterable[Entry], use: Use, reason: str) -> None:
    for entry in entries:
        entry.rule(use, reason)


def sources(entries: Iterable[Entry]) -> int:
    """Two people whom one story quotes are one: it may have been misread, or be wrong about both."""
    told = {(entry.voice, entry.story) for entry in entries}
    return min(len({voice for voice, _ in told}), len({story for _, story in told}))


def weight(entries: Iterable[Entry]) -> float:
    """Each source has one vote, as heavy as its surest claim."""
    votes: dict[str, float] = {}
    for entry in entries:
        votes[entry.voice] = max(votes.get(entry.voice, 0), entry.weight)
    return round(fsum(votes.values()), 6)


def basis(entries: Iterable[Entry]) -> tuple[Citation, ...]:
    """Those that were counted first, then by date."""
    citations = {entry.citation() for entry in entries}
    return tuple(sorted(citations, key=lambda c: (list(Use).index(c.use), c.published or "~", c.article, c.claim)))


def cite(mention: Mention, claim: Claim, use: Use, reason: str) -> Citation:
    quantity: Quantity | None = getattr(claim, "quantity", None)
    wording = " ".join(filter(None, (quantity.wording if quantity else None, getattr(claim, "captives", None))))
    return Citation(
        claim=claim.id,
        use=use,
        reason=reason,
        wording=wording or None,
        speaker=claim.source.label if claim.source else None,
        sentence=claim.evidence.text,
        article=mention.article,
        publisher=mention.where.publisher,
        published=mention.published,
    )
