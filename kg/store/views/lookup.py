"""Finds what a user means by an id: as REST shows it, with its kind in front, as an IRI, or as a name."""

from collections.abc import Sequence

from kg.errors import NotFoundError
from kg.records import ActorKind, Claim, EventKind, slug
from kg.store.contents import Contents

THING_KINDS = (*(kind for kind in ActorKind if kind is not ActorKind.ANONYMOUS), *EventKind)


def written_id(contents: Contents, given: str, kinds: Sequence[str] = THING_KINDS) -> str:
    """The id with its kind, as it was given: it may be one that now leads to another thing."""
    node_id = contents.names.id(given) or given
    kind, slash, _ = node_id.partition("/")
    candidates = [node_id] if slash and kind in kinds else [f"{k}/{n}" for n in (node_id, slug(node_id)) for k in kinds]
    if "party" in kinds and (party := contents.projection.corrections.parties.find(given)):
        candidates.append(party.key)
    found = [each for each in dict.fromkeys(candidates) if contents.projection.resolve(each)]
    found = found or [each for each in contents.projection.index.labelled(given) if each.split("/")[0] in kinds]
    if not found:
        raise NotFoundError(f"there is no {kinds[0] if len(kinds) == 1 else 'thing'} with the id or name {given!r}")
    if len({contents.projection.resolve(each) for each in found}) > 1:
        raise NotFoundError(f"{given!r} could be any of {', '.join(found[:10])}: give one of those")
    return found[0]


def present_id(contents: Contents, given: str, kinds: Sequence[str] = THING_KINDS) -> str:
    node_id = written_id(contents, given, kinds)
    return contents.projection.resolve(node_id) or node_id


def claim(contents: Contents, given: str) -> Claim:
    """The claim as it was read, before any correction."""
    claim_id = given.rpartition("/")[2]
    article_id = contents.projection.mentions.article_of(claim_id)
    stored = contents.projection.stored(article_id) if article_id else None
    if stored and (found := next((each for each in stored[1] if each.id == claim_id), None)):
        return found
    raise NotFoundError(f"no article in the store makes the claim {given!r}")
