"""Finds job titles: who holds each, and for whom, as far as its own sentence says."""

from collections.abc import Iterator

from kg.extract.entities.document import Post
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind


def find_posts(sentence: Sentence) -> Iterator[Post]:
    earlier: Post | None = None
    for match in sentence.find("post.any_title"):
        found = sentence.which("title", match.start)
        assert found is not None
        kind, title = found
        if earlier and earlier.kind == "head_of_state" and sentence.at("post.counterpart", title.start):
            kind = earlier.kind
        yield (earlier := _post(sentence, kind, title))


def _post(sentence: Sentence, kind: str, title: Match) -> Post:
    no_modifiers = Match(title.start, title.start, {})
    modifiers = sentence.before("post.modifiers", title.start) or no_modifiers
    holder = _holder(sentence, modifiers.start, title)
    principal = _principal(sentence, kind, modifiers, title, holder)
    if sentence.at("post.counterpart", title.start):
        principal = _first_party(sentence.referents(modifiers))
    if principal is None and kind == "spokesperson":
        principal = _other_employer(sentence, title)
    return Post(
        sentence=sentence,
        position=title.start,
        kind=kind,
        title=sentence.text(_title_start(sentence, modifiers), title.end),
        holder=holder,
        principal=principal,
        former=bool(sentence.first("post.former", modifiers.start - 1, title.start)),
    )


def _title_start(sentence: Sentence, modifiers: Match) -> int:
    """A title's wording starts after the last name: the "chief" of "Cuba's chief negotiator"."""
    for position in reversed(range(modifiers.start, modifiers.end)):
        if sentence[position].referent or sentence.form(position) == "'s":
            return position + 1
    return modifiers.start


def _holder(sentence: Sentence, start: int, title: Match) -> Referent | None:
    """`start` is where the title's modifiers begin."""
    if _has_no_named_holder(sentence, start, title):
        return None
    phrase = _adjacent_holder(sentence, start, title) or _holder_after_the_tail(sentence, title)
    if phrase is None:
        return None
    return sentence.first_referent(phrase.get("holder"))


def _has_no_named_holder(sentence: Sentence, start: int, title: Match) -> bool:
    """Whether any name beside the title is somebody else's."""
    if sentence.before("post.not_held", start) or sentence.before("post.after_an_opening", start):
        return True
    if sentence.before("post.in_company", start) and sentence.form(title.end) in ("and", ","):
        return True
    # "The president's envoy Ana Ruiz" is not the president.
    return bool(sentence.at("post.possessive", title.end))


def _adjacent_holder(sentence: Sentence, start: int, title: Match) -> Match | None:
    """The name after the title comes first, unless a comma parts them."""
    after = sentence.at("post.holder_after", title.end)
    next_form = sentence.form(title.end)
    if next_form == "@person" or (after and next_form != ","):
        return after
    return sentence.before("post.holder_before", start) or after


def _holder_after_the_tail(sentence: Sentence, title: Match) -> Match | None:
    """The name in "envoy to the talks Ana Ruiz", where "to the talks" is the tail."""
    tail = sentence.at("post.tail", title.end)
    end = tail.end if tail else title.end
    if sentence.form(end) == "@person" and sentence.before("post.title_served", end, title.end):
        return None  # "A spokesman for President Ana Ruiz" does not name the spokesman.
    return sentence.at("post.holder_after", end)


def _principal(
    sentence: Sentence,
    kind: str,
    modifiers: Match,
    title: Match,
    holder: Referent | None,
) -> Referent | None:
    """Whom the holder serves: somebody named inside the title, after it or before it."""
    inside = _without(sentence.meant(title), holder)
    if inside:
        return inside[-1]
    backers = sentence.referents(sentence.first("post.backer", modifiers.start, modifiers.end))
    before = _without(sentence.meant(modifiers), holder, *backers)
    after = _without(_served_after(sentence, title), holder)
    if after and (not before or kind == "spokesperson" or after[-1].kind is ActorKind.BODY):
        return _most_specific(after)
    if not before:
        return None
    if kind == "negotiator" and before[-1].kind is ActorKind.PARTY:
        return before[0]  # In "Washington's Iran envoy" the second party is the mission's subject.
    return _most_specific(before)


def _served_after(sentence: Sentence, title: Match) -> list[Referent]:
    served = sentence.referents(sentence.at("post.serves", title.end))
    if not sentence.at("post.envoy", title.end - 1):
        return served
    # An envoy "for" an organisation is sent by it, but one "for" a country is sent there.
    if served and served[0].is_organisation and sentence.form(title.end) == "for":
        return served
    return sentence.referents(sentence.at("post.sent_by", title.end))


def _most_specific(referents: list[Referent]) -> Referent:
    """The ministry of "Cuba's foreign ministry". It gets the party beside it, if it has none."""
    for referent in reversed(referents):
        if referent.kind is not ActorKind.PARTY:
            if referent.lacks_a_party:
                referent.party = _first_party(referents)
            return referent
    return referents[-1]


def _other_employer(sentence: Sentence, title: Match) -> Referent | None:
    """A name that is no party and no ministry: a charity, a firm, a brigade."""
    match = sentence.at("post.employer_after", title.end)
    if match is None:
        match = sentence.before("post.employer_before", title.start)
    if match is None:
        return None
    name = match.groups["name"]
    if sentence[name.start].tokens[0].tag_ not in ("NNP", "NNPS", "NN"):
        return None
    return Referent(ActorKind.BODY, sentence.words(name))


def _first_party(referents: list[Referent]) -> Referent | None:
    return next((referent for referent in referents if referent.kind is ActorKind.PARTY), None)


def _without(referents: list[Referent], *excluded: Referent | None) -> list[Referent]:
    return [referent for referent in referents if referent not in excluded]
