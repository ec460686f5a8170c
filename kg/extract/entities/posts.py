"""Reads titles: who holds each, and for whom, as far as its own sentence says."""

from collections.abc import Iterator

from kg.extract.entities.document import Post
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind


def find(sentence: Sentence) -> Iterator[Post]:
    for match in sentence.find("post.any_title"):
        found = sentence.which("title", match.start)
        assert found is not None
        kind, title = found
        modifiers = sentence.before("post.modifiers", title.start) or Match(title.start, title.start, {})
        tail = sentence.at("post.tail", title.end) or Match(title.end, title.end, {})
        holder = _holder(sentence, modifiers.start, title, tail)
        principal = _principal(sentence, kind, modifiers, title, holder)
        if sentence.at("post.counterpart", title.start):
            principal = next((r for r in sentence.referents(modifiers) if r.kind is ActorKind.PARTY), None)
        yield Post(
            sentence=sentence,
            position=title.start,
            kind=kind,
            title=sentence.text(_title_start(sentence, modifiers), title.end),
            holder=holder,
            principal=principal or (_other_employer(sentence, title) if kind == "spokesperson" else None),
            former=bool(sentence.first("post.former", modifiers.start - 1, title.start)),
        )


def _title_start(sentence: Sentence, modifiers: Match) -> int:
    names = [n for n in range(modifiers.start, modifiers.end) if sentence[n].referent or sentence.form(n) == "'s"]
    return names[-1] + 1 if names else modifiers.start


def _holder(sentence: Sentence, start: int, title: Match, tail: Match) -> Referent | None:
    if sentence.before("post.not_held", start) or sentence.before("post.after_an_opening", start):
        return None
    if sentence.before("post.in_company", start) and sentence.form(title.end) in ("and", ","):
        return None
    if sentence.at("post.possessive", title.end):
        return None  # "The president's envoy Ana Ruiz" is not the president.
    direct = sentence.at("post.holder_after", title.end)
    before = None if sentence.form(title.end) == "@person" else sentence.before("post.holder_before", start)
    match = (direct if direct and sentence.form(title.end) != "," else None) or before or direct
    # "A spokesman for President Ana Ruiz" does not name the spokesman.
    serves_them = sentence.form(tail.end) == "@person" and sentence.before("post.title_served", tail.end, title.end)
    match = match or (None if serves_them else sentence.at("post.holder_after", tail.end))
    return next(iter(sentence.referents(match.get("holder") if match else None)), None)


def _principal(
    sentence: Sentence, kind: str, modifiers: Match, title: Match, holder: Referent | None
) -> Referent | None:
    if in_the_title := [referent for referent in sentence.meant(title) if referent is not holder]:
        return in_the_title[-1]
    backers = sentence.referents(sentence.first("post.backer", modifiers.start, modifiers.end))
    left = [referent for referent in sentence.meant(modifiers) if referent not in backers]
    # An envoy "for" a country is sent there, and one "for" an organisation is sent by it.
    target = sentence.referents(sentence.at("post.serves", title.end))
    is_envoy = sentence.at("post.envoy", title.end - 1) and not (
        target and target[0].is_organisation and sentence.form(title.end) == "for"
    )
    left = [referent for referent in left if referent is not holder]
    served = sentence.at("post.sent_by" if is_envoy else "post.serves", title.end)
    right = [referent for referent in sentence.referents(served) if referent is not holder]
    if right and (not left or kind == "spokesperson" or right[-1].kind is ActorKind.BODY):
        return _most_specific(right)
    if not left:
        return None
    # In "Washington's Iran envoy" the second party is the subject of the mission.
    return _most_specific(left) if kind != "negotiator" or left[-1].kind is not ActorKind.PARTY else left[0]


def _most_specific(referents: list[Referent]) -> Referent:
    specific = next((r for r in reversed(referents) if r.kind is not ActorKind.PARTY), referents[-1])
    if specific.kind is not ActorKind.PARTY and specific.party is None and not specific.independent:
        specific.party = next((r for r in referents if r.kind is ActorKind.PARTY), None)
    return specific


def _other_employer(sentence: Sentence, title: Match) -> Referent | None:
    """A name that is no party and no ministry: a charity, a firm, a brigade."""
    match = sentence.at("post.employer_after", title.end) or sentence.before("post.employer_before", title.start)
    if match is None or sentence[match.groups["name"].start].tokens[0].tag_ not in ("NNP", "NNPS", "NN"):
        return None
    return Referent(ActorKind.BODY, sentence.words(match.groups["name"]))
