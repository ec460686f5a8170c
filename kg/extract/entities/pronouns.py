"""Coreference for pronouns outside quotations: each means the last subject that fits it."""

from collections.abc import Iterable

from kg.extract.entities.document import Document
from kg.extract.nlp.grammar import SUBJECTS, actor_at
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence, Unit
from kg.records import ActorKind


def mark_people(document: Document) -> None:
    """Gives "he", "she", "his" and "her" a referent."""
    topic: Referent | None = None
    for sentence in document.sentences:
        has_subject = False
        for position, unit in enumerate(sentence.units):
            if unit.quoted:
                continue
            if unit.form == "@person":
                is_subject = _acts_or_speaks(sentence, position)
                if topic is None or (is_subject and not has_subject):
                    topic, has_subject = unit.referent, is_subject
            elif unit.form in ("he", "she"):
                unit.referent = topic
                has_subject = True
            elif unit.form in ("his", "her"):
                unit.referent = topic
            elif not has_subject and sentence.at("post.unnamed_speaker", position):
                topic = None  # After "an official said", "he" is nobody who has been named.


def _acts_or_speaks(sentence: Sentence, position: int) -> bool:
    token = sentence[position].head
    if token.dep_ in SUBJECTS or token.head.dep_ == "nsubj":
        return True
    inverted = sentence.before("speech.verb", position)
    return bool(inverted or sentence.at("speech.verb", position + 1))


def mark_parties(document: Document) -> None:
    """Gives "it", "they" and the like an antecedent.

    They often mean something other than a party, so they get no referent. A rule that expects a
    party asks for the antecedent.
    """
    topic: Referent | None = None
    for sentence in document.sentences:
        topic = _mark_parties_in(sentence, topic)


def _mark_parties_in(sentence: Sentence, previous_topic: Referent | None) -> Referent | None:
    """Returns the party that this sentence is about, for the pronouns of the next."""
    topic: Referent | None = None
    main_topic: Referent | None = None
    for position, unit in enumerate(sentence.units):
        if unit.quoted:
            continue
        if unit.form == "whose":
            phrase = sentence.before("phrase.antecedent", position)
            unit.antecedent = sentence.first_referent(phrase)
        elif unit.form in ("it", "its", "they", "their"):
            unit.antecedent = topic or _possessor(sentence, position) or previous_topic
            if topic is None and position < 3:
                topic = previous_topic  # An opening pronoun carries the topic on.
        elif unit.form == "which" and sentence.at("speech.verb", position + 1):
            # "... with Cuba, which reported the return of its men".
            topic = sentence.first_referent(sentence.before("phrase.antecedent", position)) or topic
        elif topic is None or unit.head.head.dep_ != "relcl":
            party = _subject_party(sentence, position)
            if party is None:
                continue
            if topic is None or sentence.before("phrase.new_clause", position):
                topic = party
            main_topic = main_topic or topic
    return main_topic or topic or _first_party(sentence.units)


def _possessor(sentence: Sentence, position: int) -> Referent | None:
    """The nearest party before "its" or "their"."""
    if sentence.form(position) not in ("its", "their"):
        return None
    return _first_party(reversed(sentence.units[:position]))


def _first_party(units: Iterable[Unit]) -> Referent | None:
    for unit in units:
        if unit.form in ("@party", "@body"):
            return unit.referent
    return None


def _subject_party(sentence: Sentence, position: int) -> Referent | None:
    """The party or body at this position, if it is a subject."""
    if not _is_a_subject(sentence, position):
        return None
    actor = sentence[position].antecedent or actor_at(sentence, position)
    if actor is None or actor.kind is ActorKind.PERSON:
        return None
    return actor


def _is_a_subject(sentence: Sentence, position: int) -> bool:
    if sentence[position].head.dep_ in SUBJECTS:
        return True
    before_a_verb = sentence.at("phrase.party_acts", position)
    return bool(before_a_verb) and sentence.form(position - 1) != "in"
