"""Checks a new correction of a whole thing."""

from contextlib import suppress

from kg.errors import CorrectionError, NotFoundError
from kg.ledger.figures import exchange_of, figures
from kg.link.corrections.handovers import handover_of
from kg.records import ActorKind, EventKind
from kg.records.corrections import AddCaptive, Drop, Rename, SetHandover, SetSide, StrikeCaptive
from kg.records.ledger import Captive, Handover, Use
from kg.store.contents import Contents
from kg.store.corrections import references
from kg.store.corrections.references import Fields
from kg.store.views import lookup


def drop(contents: Contents, correction: Drop) -> Fields:
    thing = lookup.present_id(contents, correction.thing)
    if thing.startswith("party/"):
        raise CorrectionError("a party cannot be dropped, since claims rest on it: merge it, or reject its claims")
    return {"thing": thing} | references.known_by(contents, thing)


def rename(contents: Contents, correction: Rename) -> Fields:
    thing = lookup.present_id(contents, correction.thing)
    label = " ".join(correction.label.split())
    if label == contents.projection.describe(thing).label:
        raise CorrectionError(f"{thing} already has that label")
    # A ledger tells its two sides apart by their labels.
    if thing.startswith("party/") and _names_another_party(contents, label, thing):
        raise CorrectionError(f"{label!r} already names another party: merge the two if they are one")
    return {"thing": thing, "label": label} | references.known_by(contents, thing)


def _names_another_party(contents: Contents, label: str, party_id: str) -> bool:
    labelled = contents.projection.index.labelled(label)
    return any(each.startswith("party/") and each != party_id for each in labelled)


def side(contents: Contents, correction: SetSide) -> Fields:
    person = lookup.present_id(contents, correction.person, [ActorKind.PERSON])
    if correction.party is None:
        return {"person": person}
    try:
        party = lookup.present_id(contents, correction.party, [ActorKind.PARTY])
    except NotFoundError:
        if contents.projection.corrections.parties.find(correction.party):
            raise CorrectionError(
                f"no article mentions the party {correction.party!r}, so it is not in the graph"
            ) from None
        raise
    return {"person": person, "party": party}


def add_captive(contents: Contents, correction: AddCaptive) -> Fields:
    exchange = lookup.present_id(contents, correction.exchange, [EventKind.EXCHANGE])
    holder, to = references.sides(contents, exchange, correction.holder)
    name = " ".join(correction.name.split())
    with suppress(NotFoundError):  # A person whom no article names yet.
        name = references.label_as_read(contents, lookup.present_id(contents, name, [ActorKind.PERSON]))
    if name.startswith("person/"):
        raise CorrectionError(f"there is no person with the id {name!r}")
    return {"exchange": exchange, "name": name, "holder": holder, "to": to} | references.known_by(contents, exchange)


def strike_captive(contents: Contents, correction: StrikeCaptive) -> Fields:
    exchange = lookup.present_id(contents, correction.exchange, [EventKind.EXCHANGE])
    ledger = references.ledger(contents, exchange)
    captives = [captive for direction in ledger.directions for captive in direction.captives]
    person = _captive_id(contents, correction.person, captives)
    if all(f"person/{captive.id}" != person for captive in captives):
        raise CorrectionError(f"{correction.person} is not among the named captives of this exchange")
    return {"exchange": exchange, "person": person} | references.known_by(contents, exchange)


def _captive_id(contents: Contents, given: str, captives: list[Captive]) -> str:
    """The ledger's name for somebody comes first: it may be another spelling, or have namesakes elsewhere."""
    named = [captive for captive in captives if captive.name.casefold() == given.casefold()]
    return f"person/{named[0].id}" if len(named) == 1 else lookup.present_id(contents, given, [ActorKind.PERSON])


def set_handover(contents: Contents, correction: SetHandover) -> Fields:
    if correction.count is None and correction.date is None:
        raise CorrectionError("give the handover's count, its date, or both")
    if correction.date and len(correction.date) < len("YYYY-MM-DD"):
        raise CorrectionError("the date of a handover is a day, written YYYY-MM-DD")
    given = contents.names.id(correction.handover) or correction.handover
    handover = _by_figure(contents, given) if "--" in given else _by_claim(contents, given)
    first, *spares = _lasting_claims(handover)
    keys = [f"release/{claim}" for claim in spares]
    return {"handover": first, "known_by": {f"release/{first}": keys} if keys else {}}


def _by_figure(contents: Contents, given: str) -> Handover:
    exchange = lookup.present_id(contents, exchange_of(given), [EventKind.EXCHANGE])
    ending = given.split("--")[-2:]
    for numbered in figures(references.ledger(contents, exchange)):
        if numbered.id.split("--")[-2:] == ending and isinstance(numbered.figure, Handover):
            return numbered.figure
    raise CorrectionError(f"{given} is no handover in the ledger of {exchange}")


def _by_claim(contents: Contents, given: str) -> Handover:
    claim = lookup.claim(contents, given)
    article = contents.projection.mentions.article_of(claim.id) or ""
    exchange = contents.projection.mentions.links(article).get(claim.id, "")
    is_an_exchange = exchange.startswith(f"{EventKind.EXCHANGE}/")
    handover = handover_of(references.ledger(contents, exchange), [claim.id]) if is_an_exchange else None
    if handover is None:
        raise CorrectionError(f"the claim {given} is in no handover: `kg ledger` shows the claims of each")
    return handover


def _lasting_claims(handover: Handover) -> list[str]:
    """One from each article. Those that are counted come first, as the least likely to leave it."""
    by_article: dict[str, str] = {}
    for citation in sorted(handover.basis, key=lambda each: list(Use).index(each.use)):
        by_article.setdefault(citation.article, citation.claim)
    return list(by_article.values())[: 1 + references.SPARE_MENTIONS]
