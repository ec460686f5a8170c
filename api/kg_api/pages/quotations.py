"""The claims behind a figure, gathered so that each sentence is quoted once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kg.records.ledger import Citation, Use
from kg_api.pages.lists import Listing

_OF_EACH_USE, _ON_A_PAGE = 5, 40
_USES = (Use.COUNTED, Use.DISPUTED, Use.CORROBORATES, Use.SUPERSEDED, Use.SET_ASIDE)


@dataclass(frozen=True)
class Quotation:
    """One sentence. It may hold several numbers, and stand in several articles."""

    lead: Citation
    beside: list[Citation]
    """Its other claims in the same article."""
    elsewhere: list[Citation]


def by_use(basis: Sequence[Citation], leading: Citation | None, only: Use | None, number: int) -> dict[Use, Listing]:
    """The first few sentences of each use, or else one page of those with the `only` use."""
    # Reports with a number say more than those without.
    basis = sorted(basis, key=lambda each: (each is not leading, "without a number" in each.reason))
    claims: dict[str, list[Citation]] = defaultdict(list)
    for citation in basis:
        claims[_words(citation)].append(citation)
    size = _ON_A_PAGE if only else _OF_EACH_USE
    groups = {}
    quoted: set[str] = set()
    for use in [only] if only else _in_order(basis):
        leads: dict[str, Citation] = {}
        for citation in basis:
            if citation.use is use:
                leads.setdefault(_words(citation), citation)
        fresh = [words for words in leads if words not in quoted]
        shown = fresh[(number - 1) * size : number * size]
        quoted.update(shown)
        if leads:
            quotations = [_quotation(leads[words], claims[words]) for words in shown]
            groups[use] = Listing("releases", quotations, len(leads), number, size)
    return groups


def _in_order(basis: Sequence[Citation]) -> list[Use]:
    """A handover that a total covers has no counted claims. Those that give its number are then the overtaken ones."""
    has_counted = any(citation.use is Use.COUNTED for citation in basis)
    return list(_USES) if has_counted else sorted(_USES, key=lambda use: use is not Use.SUPERSEDED)


def _words(citation: Citation) -> str:
    """Outlets print one sentence with their own spacing and quotation marks."""
    return "".join(filter(str.isalnum, citation.sentence.casefold()))


def _quotation(lead: Citation, claims: Sequence[Citation]) -> Quotation:
    others = [each for each in claims if each is not lead]
    beside = [each for each in others if each.article == lead.article]
    return Quotation(lead, beside, [each for each in others if each.article != lead.article])
