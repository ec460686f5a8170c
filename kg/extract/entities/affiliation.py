"""Gives each person a party, and fills in what a title's own sentence leaves out."""

from collections.abc import Iterator

from kg.extract.entities.document import Document, Post
from kg.extract.entities.principals import implied_principal, implied_state
from kg.extract.nlp.referent import Referent, sides_of
from kg.extract.nlp.sentence import Sentence
from kg.records import ActorKind

_REPRESENTATIVES = ("spokesperson", "negotiator")
_NEARBY_SENTENCES = 3


def complete(document: Document) -> None:
    """Goes from the surest evidence to the weakest, so that a guess never displaces a statement."""
    _find_later_holders(document)
    _classify_counterparts(document)
    _parties_from_posts(document)
    _parties_from_phrases(document)
    _parties_from_listed_titles(document)
    _infer_states_of_leaders(document)
    _parties_from_posts(document)
    _infer_principals(document)
    _parties_from_posts(document)
    _mark_parties_named_by_leader(document)


def _find_later_holders(document: Document) -> None:
    """News often introduces "a spokeswoman", and names her only at her first quotation."""
    holders = {post.holder for post in document.posts}
    first_named_in: dict[Referent, Sentence] = {}
    for sentence, _, person in _named_people(document):
        first_named_in.setdefault(person, sentence)
    for post in filter(_may_be_named_later, document.posts):
        found = _next_speaker(document, post.sentence)
        if found is None:
            continue
        sentence, speaker = found
        if first_named_in.get(speaker) is sentence and speaker not in holders:
            post.holder, post.last = speaker, sentence
            holders.add(speaker)


def _may_be_named_later(post: Post) -> bool:
    if post.holder or not post.principal or post.kind not in _REPRESENTATIVES:
        return False
    if post.sentence[post.position].quoted:
        return False
    in_the_lead = post.sentence.number < 2
    return in_the_lead or bool(post.sentence.first("speech.cue"))


def _next_speaker(document: Document, after: Sentence) -> tuple[Sentence, Referent] | None:
    """The first speaker without a title in the next few sentences."""
    start = after.number + 1
    for sentence in document.sentences[start : start + _NEARBY_SENTENCES]:
        speaker = sentence.first_referent(sentence.first("post.bare_speaker"))
        if speaker:
            return sentence, speaker
    return None


def _classify_counterparts(document: Document) -> None:
    """In "her Cuban counterpart", the post is of the same kind as the last one with a holder."""
    last: Post | None = None
    for post in document.posts:
        if not post.sentence.at("post.counterpart", post.position):
            if post.holder:
                last = post
        elif last and last.kind in _REPRESENTATIVES:
            distance = post.sentence.number - last.sentence.number
            if distance <= _NEARBY_SENTENCES:
                post.kind = last.kind


def _parties_from_posts(document: Document) -> None:
    """The holder of a post is of the principal's party."""
    # Twice, since a principal may be a person who gets a party from a later post.
    for post in document.posts * 2:
        holder, principal = post.holder, post.principal
        if holder is None or principal is None or principal.side is None:
            continue
        if holder.party is None or holder.party_inferred:
            holder.party = principal.side
            holder.party_inferred = principal.party_inferred or post.inferred


def _parties_from_phrases(document: Document) -> None:
    """A phrase can give a party without a title: "Cuba's Ana Ruiz"."""
    for sentence in document.sentences:
        for match in sentence.find("post.without_title"):
            referents = sentence.referents(match)
            people = [each for each in referents if each.kind is ActorKind.PERSON]
            sides = sides_of(each for each in referents if each not in people)
            if people and sides and people[0].party is None:
                people[0].party = sides[0]


def _parties_from_listed_titles(document: Document) -> None:
    """The gazetteer lists titles that only one party has, such as "Secretary of State"."""
    owners: dict[str, Referent] = {}
    for party in document.party_counts():
        if party.known:
            for title in party.known.titles:
                owners.setdefault(title.lower(), party)
    for person, wording in _possible_titles(document):
        for title, party in owners.items():
            if person.party is None and wording.lower().endswith(title):
                person.infer_party(party)


def _possible_titles(document: Document) -> Iterator[tuple[Referent, str]]:
    """People, with words that may be their title: a post, an honorific, the word after the name."""
    for post in document.posts:
        if post.holder and not post.principal:
            yield post.holder, post.title
    for sentence, position, person in _named_people(document):
        yield person, sentence[position].text.partition(" ")[0]
        yield person, sentence.form(position + 1)


def _named_people(document: Document) -> Iterator[tuple[Sentence, int, Referent]]:
    for sentence, position, referent in document.mentions():
        if sentence.form(position) == "@person":
            yield sentence, position, referent


def _infer_states_of_leaders(document: Document) -> None:
    """Finds the state of a bare "President Ana Ruiz"."""
    counts = document.party_counts()
    leaders = list(filter(_is_a_serving_leader, document.posts))
    for post in leaders:
        holder = post.holder
        if holder is None or post.principal:
            continue
        if holder.party is None:
            state = implied_state(post, leaders, counts, document.scene)
            if state:
                holder.infer_party(state)
        if holder.party and holder.party.is_state:
            post.principal, post.inferred = holder.party, True


def _is_a_serving_leader(post: Post) -> bool:
    return post.kind == "head_of_state" and post.holder is not None and not post.former


def _infer_principals(document: Document) -> None:
    for post in document.posts:
        if post.principal:
            if _is_provincial(post.principal, post):
                post.principal.infer_party(document.home_state())
        elif post.holder and post.kind in _REPRESENTATIVES:
            post.principal = post.holder.party or implied_principal(post, document)
            post.inferred = post.principal is not None


def _is_provincial(principal: Referent, post: Post) -> bool:
    """Whether the principal is a provincial body whose state is not given."""
    if principal.kind is not ActorKind.BODY or principal.party:
        return False
    return bool(post.sentence.first("post.provincial", post.position - 4, post.position + 6))


def _mark_parties_named_by_leader(document: Document) -> None:
    """Marks "Ruiz's government", which must wait until Ruiz has a party."""
    for sentence in document.sentences:
        for match in sentence.backwards("description.of_a_leader"):
            leader = sentence.referents(match)[0]
            if leader.party:
                sentence.merge(match.start, match.end, "@party", leader.party)
