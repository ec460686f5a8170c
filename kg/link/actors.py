"""One node for each party, body, person and delegation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from kg.link import names, people, personhood
from kg.link.affiliation import SideVote
from kg.link.corrections.groups import Group
from kg.link.parties import Parties
from kg.records import Actor, ActorKind, Article, Claims, Function, Links, Mention, Role, Tenure, Thing, Tie
from kg.records.vote import commonest

_SHORTCUTS = {
    Function.SPOKESPERSON: Tie.SPEAKS_FOR,
    Function.NEGOTIATOR: Tie.NEGOTIATES_FOR,
    Function.LEADER: Tie.LEADS,
}


def mentions_in(article: Article, claims: Claims, parties: Parties) -> Iterator[Mention]:
    actors = {actor.key: actor for claim in claims for actor in claim.actors() if actor.kind is not ActorKind.ANONYMOUS}
    camps = {parties.camp(actor) for actor in actors.values() if actor.kind is ActorKind.PARTY}
    for key, actor in actors.items():
        releases = [release for release in claims.releases if actor in release.named]
        holders = [captivity.holder for captivity in claims.captivities if actor in captivity.named]
        roles = tuple(role for role in claims.roles if role.holder.key == key)
        is_a_person = actor.kind is ActorKind.PERSON
        named = personhood.tidied(actor, article.text) if is_a_person else actor
        yield Mention(
            article=article.id,
            published=article.date,
            local=key,
            key=key,
            block=_block(named),
            actor=named,
            roles=roles,
            context=tuple(sorted(camps)) if is_a_person else (),
            doubt=personhood.doubt(named, roles, article.text) if is_a_person else "",
            captors=_distinct([*holders, *(release.by for release in releases)]),
            freed_to=_distinct([release.to for release in releases]),
        )


def _distinct(parties: Sequence[Actor | None]) -> tuple[Actor, ...]:
    return tuple(dict.fromkeys(party for party in parties if party))


def _block(actor: Actor) -> str:
    if actor.kind is ActorKind.PERSON:
        return f"person/{names.surname_key(actor.label)}"
    if actor.kind is ActorKind.BODY:
        return f"body/{names.body_key(actor.label)}--{actor.party.name if actor.party else ''}"
    return actor.key


def group(block: Sequence[Mention], parties: Parties) -> list[Group]:
    is_of_people = _actor(block[0]).kind is ActorKind.PERSON
    return people.group(block, parties) if is_of_people else [Group(list(block))]


def naming_key(mentions: Sequence[Mention], parties: Parties) -> str:
    """The key that serves as the id. For a person it has the usual name, and no side that was outvoted."""
    if _actor(mentions[0]).kind is not ActorKind.PERSON:
        return min(mentions, key=lambda mention: (_is_bare(_actor(mention)), mention.key)).key
    name, side = people.usual_name(mentions), SideVote(mentions, parties).party

    def rank(mention: Mention) -> tuple[bool, bool, bool, bool, str]:
        actor = _actor(mention)
        is_untidy = not mention.key.startswith(actor.key)
        return actor.party not in (side, None), actor.label != name, is_untidy, actor.party is None, mention.key

    return min(mentions, key=rank).key


def _is_bare(actor: Actor) -> bool:
    return " " not in actor.label or not actor.party


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    actors = [_actor(mention) for mention in mentions]
    party = parties.known.get(actors[0].name) if actors[0].kind is ActorKind.PARTY else None
    if party:
        return Thing(id=thing_id, kind=ActorKind.PARTY, label=party.label, aliases=party.aliases, known=party.id)
    label = people.usual_name(mentions) or thing_id
    spellings = {name for actor in actors for name in (actor.label, *actor.aliases)}
    thing = Thing(id=thing_id, kind=actors[0].kind, label=label, aliases=tuple(sorted(spellings - {label})))
    if thing.kind is ActorKind.PERSON:
        return _as_person(thing, mentions, links, parties)
    ties = _role_ties(thing_id, mentions, links)
    # Bodies merged by a correction may name two parties, and a body has one.
    parent = commonest(actor.party.key for actor in actors if actor.party)
    if parent:
        ties.add((Tie.PART_OF if thing.kind is ActorKind.BODY else Tie.AFFILIATION, _linked(parent, mentions, links)))
    return replace(thing, ties=tuple(sorted(ties)))


def _as_person(thing: Thing, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    side = SideVote(mentions, parties)
    functions = {role.function for mention in mentions for role in mention.roles}
    believed = [_believed(mention, side) for mention in mentions if mention.roles]
    ties = _role_ties(thing.id, believed, links)
    if side.party:
        ties.add((Tie.AFFILIATION, _linked(side.party.key, mentions, links)))
    return replace(
        thing,
        spokesperson=Function.SPOKESPERSON in functions,
        negotiator=Function.NEGOTIATOR in functions,
        ties=tuple(sorted(ties)),
        history=tuple(_history(believed, links)),
    )


def _believed(mention: Mention, side: SideVote) -> Mention:
    roles = tuple(filterfalse(side.outvotes, mention.roles))
    return mention if len(roles) == len(mention.roles) else replace(mention, roles=roles)


def _principal(role: Role, mention: Mention, links: Callable[[str], Links]) -> str | None:
    """A party's id is its key, which spares looking up the links of most articles."""
    if role.principal is None:
        return None
    if role.principal.kind is ActorKind.PARTY:
        return role.principal.key
    return links(mention.article).get(role.principal.key)


def _linked(key: str, mentions: Sequence[Mention], links: Callable[[str], Links]) -> str:
    """The thing that a key stands for, in the first of these articles that has it."""
    return next(links(mention.article)[key] for mention in mentions if key in links(mention.article))


def _role_ties(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links]) -> set[tuple[Tie, str]]:
    ties = set()
    for mention in mentions:
        for role in mention.roles:
            if role.former:
                continue
            if role.function in _SHORTCUTS and (principal := _principal(role, mention, links)):
                ties.add((_SHORTCUTS[role.function], principal))
            if role.delegation:
                ties.add((Tie.MEMBER_OF, links(mention.article)[role.delegation.key]))
    return {(tie, other) for tie, other in ties if other != thing_id}


def _history(mentions: Sequence[Mention], links: Callable[[str], Links]) -> Iterator[Tenure]:
    reports: dict[tuple[Function, str], list[tuple[str, Role]]] = defaultdict(list)
    for mention in mentions:
        for role in mention.roles:
            principal = _principal(role, mention, links) or ""
            reports[role.function, principal].append((mention.published or "", role))
    for (function, principal), dated in sorted(reports.items()):
        # "Former spokesman" attests that the role has ended, not that it was held on that day.
        days = sorted(day for day, role in dated if day and not role.former)
        yield Tenure(
            function=function,
            title=commonest(role.title for _, role in dated) or function,
            principal=principal or None,
            first=days[0] if days else None,
            last=days[-1] if days else None,
            former=max((day, role.former) for day, role in dated)[1],
            roles=tuple(sorted(role.id for _, role in dated)),
        )


def _actor(mention: Mention) -> Actor:
    assert mention.actor is not None
    return mention.actor
