"""Finds what a user means by an id: as REST shows it, with its kind in front, as an IRI, or as a name."""

from collections.abc import Sequence

from kg.errors import NotFoundError
from kg.records import ActorKind, Claim, EventKind, slug
from kg.store.contents import Contents

THING_KINDS = (*(kind for kind in ActorKind if kind is not ActorKind.ANONYMOUS), *EventKind)


def written_id(contents: Contents, given: str, kinds: Sequence[str] = THING_KINDS) -> str:
    """The id with its kind, as it was given if that is the key of one of the thing's mentions. Else its present id."""
    projection = contents.projection
    candidates = _candidates(contents, given, kinds)
    found = [each for each in candidates if projection.resolve(each)]
    if not found:
        found = [each for each in projection.index.labelled(given) if each.split("/")[0] in kinds]
    if not found:
        missing = f"there is no {kinds[0] if len(kinds) == 1 else 'thing'} with the id or name {given!r}"
        reason = next(filter(None, map(projection.mentions.why_no_thing, candidates)), None)
        raise NotFoundError(f"{missing}: {reason}" if reason else missing)
    if len({projection.resolve(each) for each in found}) > 1:
        raise NotFoundError(f"{given!r} could be any of {', '.join(found[:10])}: give one of those")
    present = projection.resolve(found[0]) or found[0]
    return found[0] if projection.mentions.resolve(found[0]) == present else present


def _candidates(contents: Contents, given: str, kinds: Sequence[str]) -> list[str]:
    """Each id that the user may mean, the most literal first."""
    node_id = contents.names.id(given) or given
    if node_id.startswith(tuple(f"{kind}/" for kind in kinds)):
        candidates = [node_id]
    else:
        candidates = [f"{kind}/{name}" for name in (node_id, slug(node_id)) for kind in kinds]
    if "party" in kinds:
        party = contents.projection.corrections.parties.find(given)
        if party:
            candidates.append(party.key)
    return list(dict.fromkeys(candidates))


def present_id(contents: Contents, given: str, kinds: Sequence[str] = THING_KINDS) -> str:
    node_id = written_id(contents, given, kinds)
    return contents.projection.resolve(node_id) or node_id


def claim(contents: Contents, given: str) -> Claim:
    """The claim as it was read, before any correction."""
    claim_id = given.rpartition("/")[2]
    article_id = contents.projection.mentions.article_of(claim_id)
    stored = contents.projection.stored(article_id) if article_id else None
    for each in stored[1] if stored else ():
        if each.id == claim_id:
            return each
    raise NotFoundError(f"no article in the store makes the claim {given!r}")
