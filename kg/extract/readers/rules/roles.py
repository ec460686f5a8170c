"""Spokespeople, negotiators, delegations and leaders."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.entities.document import Post
from kg.extract.grounding import claim_of
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.pointing import matched, units, whole, wording
from kg.extract.spans import Span
from kg.records import ActorKind, Function, Role

_FUNCTIONS = {
    "spokesperson": Function.SPOKESPERSON,
    "negotiator": Function.NEGOTIATOR,
    "head_of_state": Function.LEADER,
    "leader": Function.LEADER,
}


def find(context: Context) -> list[Candidate]:
    roles = [role for post in context.document.posts if (role := _from_title(_with_a_sender(post, context)))]
    last_team: Referent | None = None
    about_talks = any(sentence.first("talks.noun") for sentence in context.document.sentences)
    for sentence in context.document.sentences:
        roles += _for_a_side(sentence)
        if word := sentence.first("role.any_team"):
            opening = sentence.referents(sentence.first("role.sender", 0, word.start))
            last_team = (
                (_team_at(sentence, word) if sentence.form(word.start) != "side" else None)
                or (opening[0].side if opening else None)
                or last_team
            )
            roles += _team_members(sentence, last_team, about_talks)
            roles += _delegations(sentence, context)
    if context.document.is_about_something_else:
        roles = [role for role in roles if role.values["function"] is not Function.NEGOTIATOR]  # Of trade, or of pay.
    return _distinct(roles, context.document)


def _distinct(candidates: list[Candidate], document: Document) -> list[Candidate]:
    """One claim for each role. A mention that does not say for whom adds nothing to one that does."""
    roles = {candidate: cast(Role, claim_of(candidate, document)) for candidate in candidates}
    stated = {(role.holder, role.function) for role in roles.values() if role.principal and not role.inferred}
    distinct: dict[tuple[object, ...], Candidate] = {}
    for candidate, role in roles.items():
        if (role.principal and not role.inferred) or (role.holder, role.function) not in stated:
            distinct.setdefault((role.holder, role.function, role.principal, role.former), candidate)
    return list(distinct.values())


def _with_a_sender(post: Post, context: Context) -> Post:
    """A bare "chief mediator" acts for the one party that mediates."""
    senders = [mediator for mediator in context.sides.mediators if mediator.kind is ActorKind.PARTY]
    bare = post.principal is None and post.sentence.before("post.chief_mediator", post.position + 1)
    return replace(post, principal=senders[0], inferred=True) if bare and len(senders) == 1 else post


def _from_title(post: Post) -> Candidate | None:
    function = _FUNCTIONS.get(post.kind)
    if function is None or post.holder is None or post.holder is post.principal:
        return None
    if function is Function.LEADER and not _leads(post):
        return None
    if post.principal is None and post.sentence.form(post.position) == "mediator":
        return None  # Negotiates for nobody, and is recorded as a mediator.
    sentence, end = post.sentence, (post.last or post.sentence).end
    in_a_team = function is Function.NEGOTIATOR and sentence.first("post.team", post.position, post.position + 8)
    title = wording(sentence, post.title) or units(sentence, post.position, post.position + 1)
    return Candidate(
        kind=Role,
        passage=Span(sentence.start, end),
        trigger=title,
        about=post.holder.label,
        rule=f"role.{'named_later' if post.last else 'title'}",
        values={
            "holder": post.holder,
            "function": function,
            "title": title,
            "principal": post.principal,
            "delegation": post.principal.delegation if post.principal and in_a_team else None,
            "former": post.former,
            "inferred": post.inferred,
        },
    )


def _leads(post: Post) -> bool:
    """A "Taliban commander" or a "deputy head" leads something, but not the whole."""
    principal, sentence = post.principal, post.sentence
    if principal is None or principal.kind is ActorKind.PERSON or sentence.before("role.partial", post.position):
        return False
    if post.kind == "head_of_state":
        return True
    return not principal.is_state and bool(
        sentence.before("role.directly_led", post.position) or sentence.at("role.head_of", post.position)
    )


def _team_members(sentence: Sentence, last_team: Referent | None, about_talks: bool) -> Iterator[Candidate]:
    for rule in ("role.team_led_by", "role.leads_team", "role.team_includes"):
        for match in sentence.find(rule):
            word = sentence.first("role.any_team", match.start) or match
            if not about_talks and not sentence.at("role.team_word", word.start):
                continue  # Only in news of talks is a "team" a negotiating team.
            team = _team_at(sentence, word)
            for holder in sentence.referents(match.get("holder")):
                if holder.kind is not ActorKind.PERSON:
                    continue
                principal = team or holder.party or last_team
                yield Candidate(
                    kind=Role,
                    passage=whole(sentence),
                    trigger=matched(sentence, word),
                    about=holder.label,
                    rule=rule,
                    values={
                        "holder": holder,
                        "function": Function.NEGOTIATOR,
                        "title": matched(sentence, word),
                        "principal": principal,
                        "delegation": principal and principal.delegation,
                        "inferred": principal is not team,
                    },
                )


def _for_a_side(sentence: Sentence) -> Iterator[Candidate]:
    """ "Ana Ruiz, who represents Cuba at the talks"."""
    matches = list(sentence.find("role.for_a_side"))
    if listed := sentence.first("role.listed_for_sides"):
        matches += sentence.find("role.named_for_a_side", listed.start, listed.end)
    for match in matches:
        for holder in sentence.referents(match.groups["holder"]):
            yield Candidate(
                kind=Role,
                passage=whole(sentence),
                trigger=matched(sentence, match),
                rule="role.for_a_side",
                values={
                    "holder": holder,
                    "function": Function.NEGOTIATOR,
                    "title": Function.NEGOTIATOR.value,
                    "principal": sentence[match.groups["side"].start].side,
                },
            )


def _team_at(sentence: Sentence, word: Match) -> Referent | None:
    owner = sentence.before("role.team_owner", word.start) or sentence.at("role.team_from", word.end)
    return next((referent.side for referent in reversed(sentence.meant(owner)) if referent.side), None)


def _delegations(sentence: Sentence, context: Context) -> Iterator[Candidate]:
    for word in sentence.find("role.team_word"):
        party = _team_at(sentence, word)
        team = party and party.delegation
        if party and team and context.sides.opponent(party, sentence):
            yield Candidate(
                kind=Role,
                passage=whole(sentence),
                trigger=matched(sentence, word),
                about=party.label,
                rule="role.team",
                values={
                    "holder": team,
                    "function": Function.NEGOTIATOR,
                    "title": matched(sentence, word),
                    "principal": party,
                },
            )
