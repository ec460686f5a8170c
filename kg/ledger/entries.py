"""A release as the ledger works with it: its bounds, its source, and the verdict on it."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.ledger.cues import NEARLY
from kg.records import Claim, Mention, Quantity, Release
from kg.records.corrections import Relate
from kg.records.days import day, span
from kg.records.ledger import Citation, Use

# "About 300" is read as 270 to 330, and "nearly 300" as 270 to 299.
_ABOUT = 0.1
ENTERED = "entered"
"""How the rule of a figure that a user entered begins."""


@dataclass(frozen=True)
class Range:
    low: int
    high: int | None

    @classmethod
    def of(cls, quantity: Quantity | None) -> "Range | None":
        if quantity is None or quantity.value is None:
            return None
        slack = max(1, round(quantity.value * _ABOUT))
        if quantity.minimum is None and quantity.maximum is None:
            return cls(max(0, quantity.value - slack), quantity.value + slack)
        if quantity.minimum is None and NEARLY.search(quantity.wording):
            return cls(max(0, quantity.value - slack), quantity.maximum)
        return cls(quantity.minimum or 0, quantity.maximum)

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def meets(self, other: "Range") -> bool:
        return (self.high is None or other.low <= self.high) and (other.high is None or self.low <= other.high)

    def below(self, number: int) -> bool:
        return self.high is not None and self.high < number

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, None if self.high is None or other.high is None else self.high + other.high)

    def __sub__(self, other: "Range") -> "Range":
        """Never below nothing."""
        low = 0 if other.high is None else max(0, self.low - other.high)
        return Range(low, None if self.high is None else max(0, self.high - other.low))

    def overlapping(self, other: "Range") -> "Range":
        """Two groups that may share any number of people."""
        return Range(max(self.low, other.low), (self + other).high)

    def __str__(self) -> str:
        if self.high is None:
            return f"at least {self.low:,}"
        return f"{self.low:,}" if self.exact else f"{self.low:,} to {self.high:,}"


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
    use: Use = Use.SET_ASIDE
    reason: str = ""

    def __post_init__(self) -> None:
        self.count = Range.of(self.release.quantity)
        self.value = (self.release.quantity.value or 0) if self.release.quantity else 0
        if self.count:
            self.count += Range(self.named_beside, self.named_beside)
            self.value += self.named_beside
        self.day = day(self.mention.where.date)
        published = span(self.mention.published)
        self.published = published[1] if published else None
        # The last day to which it can refer: the end of its stated month or year, else the day of the report.
        stated = span(self.mention.where.date)
        self.until = min(stated[1], self.published) if stated and self.published else self.published

    @property
    def entered(self) -> bool:
        return self.release.rule.startswith(ENTERED)

    @property
    def news(self) -> bool:
        """It opens its article, and is not put in some month or year."""
        return self.mention.where.lead and not self.mention.where.date

    @property
    def additional(self) -> bool:
        return self.release.additional or self.ruled("additional-to")

    def ruled(self, action: str) -> bool:
        return self.relation is not None and self.relation.action == action

    def rule(self, use: Use, reason: str) -> None:
        self.use, self.reason = use, reason

    def citation(self) -> Citation:
        beside = f", with the {self.named_beside} named beside them" if self.count and self.named_beside else ""
        return cite(self.mention, self.release, self.use, self.reason + beside)


def rule(entries: Iterable[Entry], use: Use, reason: str) -> None:
    for entry in entries:
        entry.rule(use, reason)


def sources(entries: Iterable[Entry]) -> int:
    return len({entry.voice for entry in entries})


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
