"""Reads titles: who holds each and for whom. That gives people their party, and pronouns their referent."""

from collections.abc import Iterator

from kg.extract.cast.document import Document, Post
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Match, Sentence
from kg.records import ActorKind


def mark(document: Document) -> None:
    _mark_pronouns(document)
    document.posts = [post for sentence in document.sentences for post in _posts(sentence)]
    for post in document.posts:
        _name_later(post, document)
    for _ in range(2):  # A spokesman's party may wait for his principal's.
        for post in document.posts:
            _affiliate(post)
    for sentence in document.sentences:
        for match in sentence.find("post.without_title"):
            people = [r for r in sentence.referents(match) if r.kind is ActorKind.PERSON]
            sides = [r.side for r in sentence.referents(match) if r.kind is not ActorKind.PERSON and r.side]
            if people and sides and people[0].party is None:
                people[0].party = sides[0]
    _apply_known_titles(document)
    _infer_heads_of_state(document)
    for post in document.posts:
        _affiliate(post)
        if post.principal is None and post.holder and post.kind in ("spokesperson", "negotiator"):
            post.principal = post.holder.party or _implied_principal(post, document)
            post.inferred = post.principal is not None
            _affiliate(post)
    for sentence in document.sentences:
        for match in sentence.backwards("description.of_a_leader"):
            if party := sentence.referents(match)[0].party:
                sentence.merge(match.start, match.end, "@party", party)


def _mark_pronouns(document: Document) -> None:
    """ "He" and "she" are the last person who was a subject, else the last one named, outside quotations."""
    topic: Referent | None = None
    for sentence in document.sentences:
        has_subject = False
        for position, unit in enumerate(sentence.units):
            if unit.quoted:
                continue
            if unit.form == "@person":
                acts = unit.head.dep_ in ("nsubj", "nsubjpass") or unit.head.head.dep_ == "nsubj"
                speaks = sentence.before("speech.verb", position) or sentence.at("speech.verb", position + 1)
                if (acts and not has_subject) or topic is None or (speaks and not has_subject):
                    topic, has_subject = unit.referent, True
            elif unit.form in ("he", "she", "his", "her"):
                unit.referent = topic
                has_subject = has_subject or unit.form in ("he", "she")
            elif not has_subject and sentence.at("post.unnamed_speaker", position):
                topic = None


def _posts(sentence: Sentence) -> Iterator[Post]:
    for match in sentence.find("post.any_title"):
        found = sentence.which("title", match.start)
        assert found is not None
        kind, title = found
        modifiers = sentence.before("post.modifiers", title.start) or Match(title.start, title.start, {})
        tail = sentence.at("post.tail", title.end) or Match(title.end, title.end, {})
        yield Post(
            sentence=sentence,
            position=title.start,
            kind=kind,
            title=sentence.text(_title_start(sentence, modifiers), title.end),
            holder=_holder(sentence, modifiers.start, title, tail),
            principal=_principal(sentence, kind, modifiers, title, tail),
            former=bool(sentence.first("post.former", modifiers.start - 1, title.start)),
        )


def _title_start(sentence: Sentence, modifiers: Match) -> int:
    names = [n for n in range(modifiers.start, modifiers.end) if sentence[n].referent or sentence.form(n) == "'s"]
    return names[-1] + 1 if names else modifiers.start


def _holder(sentence: Sentence, start: int, title: Match, tail: Match) -> Referent | None:
    direct = sentence.at("post.holder_after", title.end)
    before = sentence.before("post.holder_before", start)
    match = (direct if direct and sentence.form(title.end) != "," else None) or before or direct
    match = match or sentence.at("post.holder_after", tail.end)
    return next(iter(sentence.referents(match and match.get("holder"))), None)


def _principal(sentence: Sentence, kind: str, modifiers: Match, title: Match, tail: Match) -> Referent | None:
    left = sentence.referents(modifiers)
    named = sentence.referents(title)
    served = sentence.at("post.sent_by" if sentence.at("post.envoy", title.end - 1) else "post.serves", title.end)
    right = [r for r in sentence.referents(served) if served and served.end <= tail.end + 1]
    if named:
        return named[-1]
    if right and (not left or kind == "spokesperson" or right[-1].kind is ActorKind.BODY):
        return _most_specific(right)
    if not left:
        return None
    # In "Washington's Iran envoy" the second party is the subject of the mission.
    return _most_specific(left) if kind != "negotiator" or left[-1].kind is not ActorKind.PARTY else left[0]


def _most_specific(referents: list[Referent]) -> Referent:
    return next((r for r in reversed(referents) if r.kind is not ActorKind.PARTY), referents[-1])


def _name_later(post: Post, document: Document) -> None:
    """News often brings on "a spokeswoman", and names her at her first quotation."""
    sentence = post.sentence
    if (
        post.holder
        or post.kind not in ("spokesperson", "negotiator")
        or not sentence.first("speech.verb", post.position)
    ):
        return
    for later in document.sentences[sentence.number + 1 : sentence.number + 3]:
        if match := later.first("post.bare_speaker"):
            position = next(n for n in range(match.start, match.end) if later.form(n) == "@person")
            person = later[position].referent
            new = person and document.article.text.find(person.label) >= later.start
            if new and not any(other.holder is person for other in document.posts):
                post.holder, post.last = person, later
            return


def _affiliate(post: Post) -> None:
    if post.holder:
        post.holder.titles.add(post.sentence.form(post.position))
        if post.principal and post.principal.side and (post.holder.party is None or post.holder.party_inferred):
            post.holder.party, post.holder.party_inferred = post.principal.side, post.principal.party_inferred


def _apply_known_titles(document: Document) -> None:
    """News leaves out the country of a "Secretary of State"."""
    titled = [(title, party) for party in document.party_counts() if party.known for title in party.known.titles]
    for sentence, position, unit in document.units():
        if unit.form == "@person" and unit.referent and unit.referent.party is None:
            before, after = sentence.text(max(0, position - 3), position), sentence.form(position + 1)
            for title, party in titled:
                if before.endswith(title) or unit.text.startswith(title) or after == title:
                    unit.referent.party, unit.referent.party_inferred = party, True


def _implied_principal(post: Post, document: Document) -> Referent | None:
    """Whom a bare "spokesman" or "chief negotiator" serves: the body just mentioned, or the one party."""
    sentence = post.sentence
    if sentence.before("post.serves_another", post.position) or (
        post.kind == "spokesperson" and sentence.at("post.for_another", post.position + 1)
    ):
        return None
    earlier = [s.units for s in document.sentences[max(0, sentence.number - 2) : sentence.number]]
    of_a_state = sentence.before("post.arm_of_state", post.position)
    for units in (sentence.units[: post.position], *reversed(earlier)):
        named = [u.referent for u in units if u.referent and u.side and u.form != "@place" and not u.quoted]
        bodies = [referent for referent in named if referent.kind is ActorKind.BODY]
        if bodies and post.kind == "spokesperson" and not of_a_state:
            return bodies[-1]
        sides = {r.side for r in named if r.side and (r.side.is_state or not of_a_state)}
        if len(sides) == 1:
            return sides.pop()
    return document.home_state() if of_a_state else None


def _infer_heads_of_state(document: Document) -> None:
    """A bare "President X" leads the one state in the story whose president has not been named."""
    counts = document.party_counts()
    heads = [post for post in document.posts if post.kind == "head_of_state" and post.holder and not post.former]
    for post in heads:
        if post.principal is None and post.holder and post.holder.party is None:
            title = post.title.lower()
            taken = {p.holder.party for p in heads if p.holder and p.title.lower() == title}
            free = [state for state, count in counts.items() if state.is_state and count > 2 and state not in taken]
            if len(free) == 1:
                post.holder.party, post.holder.party_inferred = free[0], True
        if post.principal is None and post.holder and post.holder.party:
            post.principal, post.inferred = post.holder.party, True
