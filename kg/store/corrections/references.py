"""How a recorded correction refers to things, so that it finds them again after a rebuild."""

from typing import Any

from kg.errors import CorrectionError
from kg.records import ActorKind, anchor, slug
from kg.records.ledger import Ledger
from kg.records.vote import commonest
from kg.store.contents import Contents
from kg.store.views import lookup

Fields = dict[str, Any]
SPARE_MENTIONS = 3


def known_by(contents: Contents, *thing_ids: str) -> Fields:
    """Other ids by which to find these things.

    An event's id rests on one claim, which may be rejected, removed or read differently later.
    """
    spares = {thing_id: _spare_keys(contents, thing_id) for thing_id in thing_ids}
    return {"known_by": {thing_id: keys for thing_id, keys in spares.items() if keys}}


def _spare_keys(contents: Contents, thing_id: str) -> list[str]:
    mentions = contents.projection.mentions.of_thing(thing_id)
    entered = contents.projection.corrections.figures
    claims = [each for each in mentions if each.event or each.release]
    # A claim near the start of its article is the least likely to change.
    claims.sort(key=lambda mention: (mention.claim.evidence.start, mention.key))
    by_article: dict[str, str] = {}  # One from each, so that removing an article loses only one.
    for mention in claims:
        if mention.key != thing_id and mention.article not in entered:
            by_article.setdefault(mention.article, anchor(mention.key))
    return list(by_article.values())[:SPARE_MENTIONS]


def label_as_read(contents: Contents, actor_id: str) -> str:
    """The name that gives an actor's id, whatever it has been renamed to."""
    mentions = contents.projection.mentions.of_thing(actor_id)
    naming = [mention for mention in mentions if mention.key == actor_id] or mentions
    return commonest(mention.actor.label for mention in naming if mention.actor) or actor_id


def party_name(contents: Contents, given: str) -> str:
    """A known party's id, else the label of one that only the articles name."""
    parties = contents.projection.corrections.parties
    known = parties.find(given)
    if known:
        return known.name
    party_id = lookup.present_id(contents, given, [ActorKind.PARTY])
    name = party_id.partition("/")[2]
    return name if name in parties.known else label_as_read(contents, party_id)


def ledger(contents: Contents, exchange_id: str) -> Ledger:
    found = contents.projection.describe(exchange_id).ledger
    assert found is not None
    return found


def sides(contents: Contents, exchange_id: str, given: str) -> tuple[str, str]:
    """The given side of an exchange, and the other."""
    name = party_name(contents, given)
    directions = ledger(contents, exchange_id).directions
    for direction in directions:
        if direction.by_id in (name, slug(name)):
            return name, party_name(contents, direction.to_id)
    raise CorrectionError(f"{given} is not a side of this exchange: {' and '.join(d.by for d in directions)} are")
