"""Puts a captive whom a correction adds into a ledger. That is no report of a handover, so no figure follows."""

from dataclasses import replace

from kg.link.parties import Parties
from kg.records import Actor, ActorKind, Links, Mention
from kg.records.corrections import AddCaptive
from kg.records.days import span
from kg.records.ledger import Captive, Citation, Direction, Ledger, Use


def with_added_captive(ledger: Ledger, added: AddCaptive, mention: Mention, links: Links, parties: Parties) -> Ledger:
    """`mention` stands in for the correction's source, and `links` are those of its article."""
    holder_id = _holder(ledger, mention, parties)
    if holder_id is None or not _was_published(mention, ledger.as_of):
        return ledger
    # There is nobody if the person was dropped or struck since.
    for person in getattr(mention.claim, "named", ()):
        person_id = links[person.key].partition("/")[2]
        captive = Captive(id=person_id, name=person.label, state=added.status, basis=(_citation(added, mention),))
        captive = _over_the_reports(captive, ledger)
        directions = (_listing(each, captive, is_holder=each.by_id == holder_id) for each in ledger.directions)
        ledger = replace(ledger, directions=tuple(directions))
    return ledger


def _holder(ledger: Ledger, mention: Mention, parties: Parties) -> str | None:
    """Later reports may have a side go by another party of its camp."""
    for direction in ledger.directions:
        if direction.by_id == mention.where.giver:
            return direction.by_id
    for direction in ledger.directions:
        if parties.camp(Actor(ActorKind.PARTY, direction.by, direction.by_id)) == mention.where.giver:
            return direction.by_id
    return None


def _was_published(mention: Mention, as_of: str | None) -> bool:
    published, limit = span(mention.published), span(as_of)
    return limit is None or (published is not None and published[1] <= limit[1])


def _citation(added: AddCaptive, mention: Mention) -> Citation:
    return Citation(
        claim=mention.local,
        use=Use.COUNTED,
        reason=f"entered as {added.status} by correction {added.id}: {added.reason}",
        wording=None,
        speaker=None,
        sentence=added.quote,
        article=mention.article,
        publisher=added.source,
        published=mention.published,
    )


def _over_the_reports(captive: Captive, ledger: Ledger) -> Captive:
    """Somebody who is listed already keeps their name, and their reports as a further basis."""
    for direction in ledger.directions:
        for listed in direction.captives:
            if listed.id == captive.id:
                overruled = tuple(replace(citation, use=Use.SUPERSEDED) for citation in listed.basis)
                reports = listed.basis if listed.state == captive.state else overruled
                return replace(captive, name=listed.name, basis=captive.basis + reports)
    return captive


def _listing(direction: Direction, captive: Captive, *, is_holder: bool) -> Direction:
    captives = [each for each in direction.captives if each.id != captive.id]
    if is_holder:
        captives.append(captive)
    return replace(direction, captives=tuple(sorted(captives, key=lambda each: each.id)))
