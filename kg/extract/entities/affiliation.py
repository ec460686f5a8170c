"""Gives each person a party, and fills in what a title's own sentence leaves out."""

from collections import Counter

from kg.extract.entities.document import Document, Post
from kg.extract.nlp.referent import Referent
from kg.records import ActorKind

_SERVING = ("spokesperson", "negotiator")
_NAMED_WITHIN = 3


def complete(document: Document) -> None:
    """From the surest evidence to the weakest, so that a guess never displaces a statement."""
    _name_holders(document)
    _counterparts(document)
    _from_posts(document)
    _from_phrases(document)
    _from_known_titles(document)
    _heads_of_state(document)
    _from_posts(document)
    for post in document.posts:
        if post.principal is None and post.holder and post.kind in _SERVING:
            post.principal = post.holder.party or _implied_principal(post, document)
            post.inferred = post.principal is not None
        elif _is_provincial(post) and post.principal:
            post.principal.party, post.principal.party_inferred = document.home_state(), True
    _from_posts(document)
    for sentence in document.sentences:
        for match in sentence.backwards("description.of_a_leader"):
            if party := sentence.referents(match)[0].party:
                sentence.merge(match.start, match.end, "@party", party)


def _is_provincial(post: Post) -> bool:
    stateless = post.principal and post.principal.kind is ActorKind.BODY and post.principal.party is None
    return bool(stateless and post.sentence.first("post.provincial", post.position - 4, post.position + 6))


def _name_holders(document: Document) -> None:
    """News often brings on "a spokeswoman", and names her at her first quotation."""
    titled = {post.holder for post in document.posts}
    seen: dict[Referent, int] = {}
    for sentence, _, unit in document.units():
        if unit.form == "@person" and unit.referent:
            seen.setdefault(unit.referent, sentence.number)
    for post in document.posts:
        sentence = post.sentence
        if post.holder or post.kind not in _SERVING or sentence[post.position].quoted or not post.principal:
            continue
        if not (sentence.first("speech.cue") or sentence.number < 2):
            continue
        for later in document.sentences[sentence.number + 1 : sentence.number + 1 + _NAMED_WITHIN]:
            if speakers := later.referents(later.first("post.bare_speaker")):
                if seen.get(speakers[0]) == later.number and speakers[0] not in titled:
                    post.holder, post.last = speakers[0], later
                    titled.add(speakers[0])
                break


def _counterparts(document: Document) -> None:
    """ "Her Cuban counterpart" holds the same kind of post as the last person with a title."""
    last: Post | None = None
    for post in document.posts:
        if not post.sentence.at("post.counterpart", post.position):
            last = post if post.holder else last
        elif last and last.kind in _SERVING and post.sentence.number - last.sentence.number <= _NAMED_WITHIN:
            post.kind = last.kind


def _from_posts(document: Document) -> None:
    for post in document.posts * 2:  # A spokesman's party may wait for his principal's.
        holder, principal = post.holder, post.principal
        if holder and principal and principal.side and (holder.party is None or holder.party_inferred):
            holder.party, holder.party_inferred = principal.side, principal.party_inferred or post.inferred


def _from_phrases(document: Document) -> None:
    for sentence in document.sentences:
        for match in sentence.find("post.without_title"):
            people = [r for r in sentence.referents(match) if r.kind is ActorKind.PERSON]
            sides = [r.side for r in sentence.referents(match) if r.kind is not ActorKind.PERSON and r.side]
            if people and sides and people[0].party is None:
                people[0].party = sides[0]


def _from_known_titles(document: Document) -> None:
    """News leaves out the country of a "Secretary of State"."""
    titled = [
        (title.lower(), party) for party in document.party_counts() if party.known for title in party.known.titles
    ]
    written: list[tuple[Referent | None, str]] = [
        (post.holder, post.title) for post in document.posts if not post.principal
    ]
    for sentence, position, unit in document.units():
        if unit.form == "@person":
            written += [(unit.referent, unit.text.partition(" ")[0]), (unit.referent, sentence.form(position + 1))]
    for person, words in written:
        for title, party in titled:
            if person and person.party is None and words.lower().endswith(title):
                person.party, person.party_inferred = party, True


def _heads_of_state(document: Document) -> None:
    """A bare "President X" leads the one state in the story whose president has not been named."""
    counts = document.party_counts()
    heads = [post for post in document.posts if post.kind == "head_of_state" and post.holder and not post.former]
    for post in heads:
        if post.principal is None and post.holder and post.holder.party is None:
            taken = {p.holder.party for p in heads if p.holder and p.title.lower() == post.title.lower()}
            free = [state for state, count in counts.items() if state.is_state and count > 2 and state not in taken]
            scene_is_free = document.scene is not None and document.scene not in taken
            sure = len(free) == 1 and (free[0] is document.scene or not scene_is_free)
            # A state that has its prime minister in the story is seldom the one whose president needs no country.
            led = {p.holder.party for p in heads if p.holder and p is not post}
            sure = sure and (free[0] not in led or sum(state.is_state for state in counts) == 1)
            if sure and post.sentence.at("post.of_a_state", post.position):
                post.holder.party, post.holder.party_inferred = free[0], True
        if post.principal is None and post.holder and post.holder.party and post.holder.party.is_state:
            post.principal, post.inferred = post.holder.party, True


def _implied_principal(post: Post, document: Document) -> Referent | None:
    """Whom a bare "spokesman" or "chief negotiator" serves."""
    sentence, position = post.sentence, post.position
    of_a_state = sentence.before("post.arm_of_state", position) or sentence.at("post.for_the_state", position + 1)
    for_another = post.kind == "spokesperson" and sentence.at("post.for_another", position + 1)
    if not of_a_state and (for_another or sentence.before("post.serves_another", position)):
        return None
    if sentence.form(position) == "mediator":
        return None  # Whoever mediates, which is found later.
    if sentence.first("post.envoy", position, position + 2) and not of_a_state:
        return _sender_of_envoys(document)
    if of_a_state and (seat := sentence.referents(sentence.at("description.in_a_capital", 0))):
        return seat[0]
    if of_a_state and document.rebelled_against and not sentence.before("post.ministry", position):
        return document.rebelled_against  # In a civil war there is one army, and one president.
    earlier = [s.units for s in document.sentences[max(0, sentence.number - 8) : sentence.number]]
    of_a_ministry = sentence.before("post.ministry", position)
    for distance, units in enumerate((sentence.units[:position], *reversed(earlier))):
        named = [u.referent for u in units if u.referent and u.form != "@place" and not u.quoted]
        bodies = [referent for referent in named if referent.kind is ActorKind.BODY]
        if bodies and post.kind == "spokesperson" and (of_a_ministry or (distance < 3 and not of_a_state)):
            return bodies[-1]
        sides = {r.side for r in named if r.side and (r.side.is_state or not of_a_state)}
        if len(sides) == 1 and distance < (2 if of_a_state else 1) and not of_a_ministry:
            return sides.pop()
    return document.home_state() if of_a_state else next((r.side for r in _after(post) if r.side), None)


def _after(post: Post) -> list[Referent]:
    """The party of which the speaker goes on to talk: "spokesman X said Y fighters had ..."."""
    return post.sentence.referents(post.sentence.at("post.speaks_of", post.position + 1))


def _sender_of_envoys(document: Document) -> Referent | None:
    senders = Counter(
        p.principal.side
        for p in document.posts
        if p.principal and p.sentence.first("post.envoy", p.position, p.position + 2)
    )
    usual = [
        party
        for party, _ in document.party_counts().most_common()
        if party.is_organisation or (party.known and any(title.endswith("envoy") for title in party.known.titles))
    ]
    return next(iter([sender for sender, _ in senders.most_common()] + usual), None)
