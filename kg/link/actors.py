"""One node for each party, body, person and delegation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kg.gazetteer import known_parties
from kg.link.vote import commonest
from kg.records import Actor, ActorKind, Article, Claims, Function, Links, Mention, Thing, Tie

_SHORTCUTS = {
    Function.SPOKESPERSON: Tie.SPEAKS_FOR,
    Function.NEGOTIATOR: Tie.NEGOTIATES_FOR,
    Function.LEADER: Tie.LEADS,
}


def mentions_in(article: Article, claims: Claims) -> Iterator[Mention]:
    actors = {actor.key: actor for claim in claims for actor in claim.actors() if actor.kind is not ActorKind.ANONYMOUS}
    for key, actor in actors.items():
        yield Mention(
            article=article.id,
            published=article.date,
            local=key,
            key=key,
            block=f"{actor.kind}/{actor.name}",
            actor=actor,
            roles=tuple(role for role in claims.roles if role.holder.key == key),
        )


def group(block: Sequence[Mention]) -> list[list[Mention]]:
    """Namesakes on different sides stay apart. A person of no stated side joins the only side on offer."""
    by_side: dict[str | None, list[Mention]] = defaultdict(list)
    for mention in block:
        party = _actor(mention).party
        by_side[party.name if party else None].append(mention)
    if len(by_side) == 2 and None in by_side and _actor(block[0]).kind is ActorKind.PERSON:
        return [list(block)]
    return list(by_side.values())


def describe(thing_id: str, mentions: Sequence[Mention], links: Mapping[str, Links]) -> Thing:
    actors = [_actor(mention) for mention in mentions]
    if party := known_parties().get(actors[0].known or ""):
        return Thing(id=thing_id, kind=ActorKind.PARTY, label=party.label, aliases=party.aliases, known=party.id)
    label = commonest(actor.label for actor in actors) or thing_id
    functions = {role.function for mention in mentions for role in mention.roles}
    person = actors[0].kind is ActorKind.PERSON
    return Thing(
        id=thing_id,
        kind=actors[0].kind,
        label=label,
        aliases=tuple(sorted({name for actor in actors for name in (actor.label, *actor.aliases)} - {label})),
        spokesperson=person and Function.SPOKESPERSON in functions,
        negotiator=person and Function.NEGOTIATOR in functions,
        ties=tuple(sorted({tie for mention in mentions for tie in _ties(mention, links[mention.article])})),
    )


def _ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    actor = _actor(mention)
    if actor.party:
        yield Tie.PART_OF if actor.kind is ActorKind.BODY else Tie.AFFILIATION, links[actor.party.key]
    for role in mention.roles:
        if role.former:
            continue
        if role.principal and role.function in _SHORTCUTS:
            yield _SHORTCUTS[role.function], links[role.principal.key]
        if role.delegation:
            yield Tie.MEMBER_OF, links[role.delegation.key]


def _actor(mention: Mention) -> Actor:
    assert mention.actor is not None
    return mention.actor
