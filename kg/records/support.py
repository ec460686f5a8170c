"""How well the reports bear out a thing or a figure."""

from enum import StrEnum

from kg.records.claims import Claim

STRONG = 3
"""What so many independent sources agree on, no single article can change."""


class Support(StrEnum):
    STRONG = "strong"
    """Three or more independent sources."""
    FAIR = "fair"
    """Two."""
    THIN = "thin"
    """One."""
    DISPUTED = "disputed"
    """Of a figure: a rival has at least half as many."""

    @classmethod
    def of(cls, sources: int, against: int = 0) -> "Support":
        if against and 2 * against >= sources:
            return cls.DISPUTED
        return cls.STRONG if sources >= STRONG else cls.FAIR if sources > 1 else cls.THIN


def is_guessed(claim: Claim) -> bool:
    """Only the small readers give a confidence. A language model or a person has understood the sentence."""
    return claim.confidence is not None


def chance(claim: Claim) -> float:
    """That it is right."""
    return 1.0 if claim.confidence is None else claim.confidence
