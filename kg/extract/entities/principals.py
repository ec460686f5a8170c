"""Infers from the rest of the article whom a title serves, where its sentence does not say."""

from collections import Counter
from collections.abc import Iterator

from kg.extract.entities.document import Document, Post
from kg.extract.nlp.referent import Referent, first_side, sides_of
from kg.extract.nlp.sentence import Unit
from kg.records import ActorKind

_SENTENCES_BACK = 8


def implied_state(
    post: Post,
    leaders: list[Post],
    counts: Counter[Referent],
    scene: Referent | None,
) -> Referent | None:
    """A bare "President X" leads the one state in the story whose president is not yet known."""
    if not post.sentence.at("post.of_a_state", post.position):
        return None
    title = post.title.lower()
    taken = _holders_parties([other for other in leaders if other.title.lower() == title])
    states = [party for party in counts if party.is_state]
    free = [state for state in states if counts[state] > 2 and state not in taken]
    if len(free) != 1:
        return None
    state = free[0]
    if scene and scene is not state and scene not in taken:
        return None  # It could as well be the state in which the story is set.
    # Where a state's prime minister is in the story, a bare "president" is seldom that state's.
    led_by_others = _holders_parties([other for other in leaders if other is not post])
    if state in led_by_others and len(states) > 1:
        return None
    return state


def _holders_parties(posts: list[Post]) -> set[Referent | None]:
    return {post.holder.party for post in posts if post.holder}


def implied_principal(post: Post, document: Document) -> Referent | None:
    """Whom a bare "spokesman" or "chief negotiator" serves."""
    if post.sentence.form(post.position) == "mediator":
        return None  # The rules for mediators decide this.
    if _serves_a_state(post):
        return _principal_of_an_official(post, document)
    if _serves_an_outsider(post):
        return None
    if _is_an_envoy(post):
        return _sender_of_envoys(document)
    return _last_named(post, document, official=False) or _party_spoken_of(post)


def _serves_a_state(post: Post) -> bool:
    """As in "army spokesman" and "spokesman for the government"."""
    before = post.sentence.before("post.arm_of_state", post.position)
    return bool(before or post.sentence.at("post.for_the_state", post.position + 1))


def _serves_an_outsider(post: Post) -> bool:
    """Whether the wording points to somebody who is none of the article's parties."""
    if post.kind == "spokesperson" and post.sentence.at("post.for_another", post.position + 1):
        return True
    return bool(post.sentence.before("post.serves_another", post.position))


def _serves_a_ministry(post: Post) -> bool:
    return bool(post.sentence.before("post.ministry", post.position))


def _is_an_envoy(post: Post) -> bool:
    return bool(post.sentence.first("post.envoy", post.position, post.position + 2))


def _principal_of_an_official(post: Post, document: Document) -> Referent | None:
    capital = post.sentence.first_referent(post.sentence.at("description.in_a_capital", 0))
    if capital:
        return capital
    if document.rebelled_against and not _serves_a_ministry(post):
        return document.rebelled_against  # In a civil war there is one army, and one president.
    return _last_named(post, document, official=True) or document.home_state()


def _last_named(post: Post, document: Document, *, official: bool) -> Referent | None:
    """A body or party named shortly before the title. An official can serve only a state."""
    of_a_ministry = _serves_a_ministry(post)
    # How many sentences are searched for each kind of principal, counting the title's own.
    if of_a_ministry:
        body_reach, party_reach = _SENTENCES_BACK + 1, 0
    elif official:
        body_reach, party_reach = 0, 2
    else:
        body_reach, party_reach = 3, 1

    for distance, units in enumerate(_units_before(post, document)):
        named = _actors(units)
        bodies = [referent for referent in named if referent.kind is ActorKind.BODY]
        if bodies and post.kind == "spokesperson" and distance < body_reach:
            return bodies[-1]
        sides = {side for side in sides_of(named) if side.is_state or not official}
        if len(sides) == 1 and distance < party_reach:
            return sides.pop()
    return None


def _units_before(post: Post, document: Document) -> Iterator[list[Unit]]:
    """The units before the title, sentence by sentence, the nearest first."""
    yield post.sentence.units[: post.position]
    number = post.sentence.number
    for sentence in reversed(document.sentences[max(0, number - _SENTENCES_BACK) : number]):
        yield sentence.units


def _actors(units: list[Unit]) -> list[Referent]:
    """Those who are mentioned outside quotations, other than as a place."""
    actors = []
    for unit in units:
        if unit.referent and unit.form != "@place" and not unit.quoted:
            actors.append(unit.referent)
    return actors


def _party_spoken_of(post: Post) -> Referent | None:
    """The Y of "spokesman X said Y fighters had ..."."""
    phrase = post.sentence.at("post.speaks_of", post.position + 1)
    return first_side(post.sentence.referents(phrase))


def _sender_of_envoys(document: Document) -> Referent | None:
    """Who sent most of the article's other envoys, or else a party that is known to send them."""
    senders: Counter[Referent | None] = Counter()
    for post in document.posts:
        if post.principal and _is_an_envoy(post):
            senders[post.principal.side] += 1
    if senders:
        return max(senders, key=senders.__getitem__)
    for party, _ in document.party_counts().most_common():
        if party.is_organisation or _has_a_listed_envoy(party):
            return party
    return None


def _has_a_listed_envoy(party: Referent) -> bool:
    return party.known is not None and any(title.endswith("envoy") for title in party.known.titles)
