"""Sets a handover's figure or date in all its reports.

The reports are those that the ledger gathers in the handover without the correction, so later ones are covered too.
"""

from collections.abc import Sequence
from dataclasses import replace

from kg.ledger import ENTERED
from kg.records import Mention, Quantity, Release, When
from kg.records.corrections import SetHandover
from kg.records.ledger import Handover, Ledger, Use


def handover_of(ledger: Ledger, claim_ids: Sequence[str]) -> Handover | None:
    """The one that holds the first of these claims to be in any."""
    handovers = (handover for direction in ledger.directions for handover in direction.handovers)
    by_claim = {citation.claim: handover for handover in handovers for citation in handover.basis}
    return next((by_claim[claim_id] for claim_id in claim_ids if claim_id in by_claim), None)


def with_handovers_set(mentions: Sequence[Mention], ledger: Ledger, settings: Sequence[SetHandover]) -> list[Mention]:
    """`ledger` is drawn up from all of these mentions."""
    by_claim = {mention.local: mention for mention in mentions}
    for setting in settings:
        handover = handover_of(ledger, setting.claims)
        reports = [by_claim[citation.claim] for citation in handover.basis] if handover else []
        if setting.date:
            reports = [_dated(report, setting.date) for report in reports]
        if setting.count is not None:
            reports = _counted(reports, setting.count, setting.id)
        by_claim |= {report.local: report for report in reports}
    return list(by_claim.values())


def _dated(report: Mention, date: str) -> Mention:
    release = replace(_release(report), when=When(date), when_inferred=False)
    where = replace(report.where, date=date, date_inferred=False)
    return replace(report, release=release, setting=where, as_read=report.as_read or report)


def _counted(reports: Sequence[Mention], count: int, correction_id: str) -> list[Mention]:
    """One claim of each article carries the figure. Its other numbers become parts, or they would be added to it."""
    carriers = {report.article: report for report in sorted(reports, key=_fitness_to_carry)}
    counted = []
    for report in reports:
        release = _release(report)
        if report is carriers[report.article]:
            quantity = Quantity(f"{count:,}", count, count, count)
            rule = f"{ENTERED} by correction {correction_id}"
            # The words go, since the ledger reads "and three others" in them.
            release = replace(release, quantity=quantity, part=False, words="", rule=rule, reader=ENTERED)
        elif release.quantity:
            release = replace(release, part=True)
        counted.append(replace(report, release=release))
    return counted


def _fitness_to_carry(report: Mention) -> tuple[bool, int, str]:
    release = _release(report)
    value = release.quantity.value if release.quantity else None
    return not release.part, value or 0, report.key


def _release(report: Mention) -> Release:
    assert report.release is not None
    return report.release


def explained(ledger: Ledger, settings: Sequence[SetHandover]) -> Ledger:
    """Says in each corrected handover's citations why they differ from their sentences."""
    for setting in settings:
        corrected = handover_of(ledger, setting.claims)
        directions = []
        for direction in ledger.directions:
            handovers = (_explained(each, setting) if each is corrected else each for each in direction.handovers)
            directions.append(replace(direction, handovers=tuple(handovers)))
        ledger = replace(ledger, directions=tuple(directions))
    return ledger


def _explained(handover: Handover, setting: SetHandover) -> Handover:
    values = " on ".join(str(value) for value in (setting.count, setting.date) if value is not None)
    note = f"the handover was set to {values} by correction {setting.id}: {setting.reason}"
    basis = (
        citation if citation.use is Use.SET_ASIDE else replace(citation, reason=f"{citation.reason}; {note}")
        for citation in handover.basis
    )
    return replace(handover, basis=tuple(basis))
