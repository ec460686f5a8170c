"""One node for each party, body, person and delegation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kg.link import names
from kg.link.parties import Parties
from kg.records import Actor, ActorKind, Article, Claims, Function, Links, Mention, Role, Tenure, Thing, Tie
from kg.records.vote import commonest

_SHORTCUTS = {
    Function.SPOKESPERSON: Tie.SPEAKS_FOR,
    Function.NEGOTIATOR: Tie.NEGOTIATES_FOR,
    Function.LEADER: Tie.LEADS,
}


def mentions_in(article: Article, claims: Claims) -> Iterator[Mention]:
    actors = {actor.key: actor for claim in claims for actor in claim.actors() if actor.kind is not ActorKind.ANONYMOUS}
    parties = tuple(sorted(actor.name for actor in actors.values() if actor.kind is ActorKind.PARTY))
    for key, actor in actors.items():
        yield Mention(
            article=article.id,
            published=article.date,
            local=key,
            key=key,
            block=_block(actor),
            actor=actor,
            roles=tuple(role for role in claims.roles if role.holder.key == key),
            context=parties if actor.kind is ActorKind.PERSON and not actor.party else (),
        )


def _block(actor: Actor) -> str:
    if actor.kind is ActorKind.PERSON:
        return f"person/{names.surname_key(actor.label)}"
    if actor.kind is ActorKind.BODY:
        return f"body/{names.body_key(actor.label)}--{actor.party.name if actor.party else ''}"
    return actor.key


@dataclass
class _Person:
    mentions: list[Mention]
    spellings: set[str]
    camp: str | None
    context: set[str]

    @property
    def titles(self) -> set[str]:
        return {role.title.lower() for mention in self.mentions for role in mention.roles if role.title}

    def absorb(self, other: "_Person") -> None:
        self.mentions += other.mentions
        self.spellings |= other.spellings
        self.context |= other.context

    def may_be(self, other: "_Person") -> bool:
        if self.camp and other.camp and self.camp != other.camp:
            return False
        (name,) = other.spellings
        parts = names.words(name)
        agrees = bool(self.context & other.context)
        if any(names.words(spelling) == parts for spelling in self.spellings):
            return agrees or len(parts) > 1
        if len(parts) == 1:
            return agrees and any(names.same_word(parts[0], names.words(full)[-1]) for full in self.spellings)
        return agrees and any(names.variants(name, spelling) for spelling in self.spellings)


def group(block: Sequence[Mention], parties: Parties) -> list[list[Mention]]:
    """Namesakes on different sides stay apart. A surname, or a name without a side, joins the only one who fits."""
    if _actor(block[0]).kind is not ActorKind.PERSON:
        return [list(block)]
    by_key: dict[str, list[Mention]] = defaultdict(list)
    for mention in block:
        by_key[mention.key].append(mention)
    spellings = []
    for mentions in by_key.values():
        actor = _actor(mentions[0])
        camp = parties.camp(actor.party) if actor.party else None
        context = {name for mention in mentions for name in mention.context}
        context |= {actor.party.name, camp} if actor.party and camp else set()
        spellings.append(_Person(mentions, {actor.label}, camp, context))

    def fullest_first(person: _Person) -> tuple[bool, bool, int]:
        length = len(names.words(min(person.spellings)))
        return length == 1, person.camp is None, -length

    people: list[_Person] = []
    for spelling in sorted(spellings, key=fullest_first):
        fitting = [person for person in people if person.may_be(spelling)]
        if len(fitting) > 1:
            # "President Ferrer" is not the president's brother.
            fitting = [person for person in fitting if person.titles & spelling.titles]
        if len(fitting) == 1:
            fitting[0].absorb(spelling)
        else:
            people.append(spelling)
    return [person.mentions for person in people]


def describe(thing_id: str, mentions: Sequence[Mention], links: Callable[[str], Links], parties: Parties) -> Thing:
    actors = [_actor(mention) for mention in mentions]
    spellings = {name for actor in actors for name in (actor.label, *actor.aliases)}
    if party := parties.known.get(actors[0].known or ""):
        return Thing(id=thing_id, kind=ActorKind.PARTY, label=party.label, aliases=party.aliases, known=party.id)
    label = commonest(a.label for a in actors if " " in a.label) or commonest(a.label for a in actors) or thing_id
    functions = {role.function for mention in mentions for role in mention.roles}
    person = actors[0].kind is ActorKind.PERSON
    ties = {tie for mention in mentions for tie in _ties(mention, links(mention.article)) if tie[1] != thing_id}
    # Bodies merged by a correction may name two parties, and a body has one.
    parent = commonest(other for tie, other in ties if tie is Tie.PART_OF)
    return Thing(
        id=thing_id,
        kind=actors[0].kind,
        label=label,
        aliases=tuple(sorted(spellings - {label})),
        spokesperson=person and Function.SPOKESPERSON in functions,
        negotiator=person and Function.NEGOTIATOR in functions,
        ties=tuple(sorted((tie, other) for tie, other in ties if tie is not Tie.PART_OF or other == parent)),
        history=tuple(_history(mentions, links)) if person else (),
    )


def _ties(mention: Mention, links: Links) -> Iterator[tuple[Tie, str]]:
    actor = _actor(mention)
    if actor.party:
        yield Tie.PART_OF if actor.kind is ActorKind.BODY else Tie.AFFILIATION, links[actor.party.key]
    for role in mention.roles:
        if role.former:
            continue
        if role.principal and role.function in _SHORTCUTS and role.principal.key in links:
            yield _SHORTCUTS[role.function], links[role.principal.key]
        if role.delegation:
            yield Tie.MEMBER_OF, links[role.delegation.key]


def _history(mentions: Sequence[Mention], links: Callable[[str], Links]) -> Iterator[Tenure]:
    reports: dict[tuple[Function, str], list[tuple[str, Role]]] = defaultdict(list)
    for mention in mentions:
        for role in mention.roles:
            principal = links(mention.article).get(role.principal.key, "") if role.principal else ""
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
