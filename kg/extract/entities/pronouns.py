"""Ties pronouns outside quotations to the last person, or the last party, that was a subject."""

from kg.extract.entities.document import Document
from kg.extract.nlp.grammar import actor_at
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.records import ActorKind

_SUBJECTS = ("nsubj", "nsubjpass")


def mark_people(document: Document) -> None:
    topic: Referent | None = None
    for sentence in document.sentences:
        has_subject = False
        for position, unit in enumerate(sentence.units):
            if unit.quoted:
                continue
            if unit.form == "@person":
                acts = unit.head.dep_ in _SUBJECTS or unit.head.head.dep_ == "nsubj"
                speaks = sentence.before("speech.verb", position) or sentence.at("speech.verb", position + 1)
                if topic is None or ((acts or speaks) and not has_subject):
                    topic, has_subject = unit.referent, bool(acts or speaks)
            elif unit.form in ("he", "she", "his", "her"):
                unit.referent = topic
                has_subject = has_subject or unit.form in ("he", "she")
            elif not has_subject and sentence.at("post.unnamed_speaker", position):
                topic = None


def mark_parties(document: Document) -> None:
    """ "It" and "they" often mean something else, so they get an antecedent, which only some rules ask for."""
    topic: Referent | None = None
    first: Referent | None = None
    for sentence in document.sentences:
        earlier, topic, first = first or topic, None, None
        for position, unit in enumerate(sentence.units):
            if unit.quoted:
                continue
            if unit.form == "whose":
                unit.antecedent = next(iter(sentence.referents(sentence.before("phrase.antecedent", position))), None)
            elif unit.form in ("it", "its", "they", "their"):
                nearest = (u.referent for u in reversed(sentence.units[:position]) if u.form in ("@party", "@body"))
                possessive = unit.form in ("its", "their")
                unit.antecedent = topic or (next(nearest, None) if possessive else None) or earlier
                topic = topic or (earlier if position < 3 else None)
            elif (topic is None or unit.head.head.dep_ != "relcl") and (party := _subject_party(sentence, position)):
                topic = party if topic is None or sentence.before("phrase.new_clause", position) else topic
                first = first or topic
        topic = topic or next((u.referent for u in sentence.units if u.form in ("@party", "@body")), None)


def _subject_party(sentence: Sentence, position: int) -> Referent | None:
    acts = sentence[position].head.dep_ in _SUBJECTS or (
        sentence.at("phrase.party_acts", position) and sentence.form(position - 1) != "in"
    )
    actor = (sentence[position].antecedent or actor_at(sentence, position)) if acts else None
    return actor if actor and actor.kind is not ActorKind.PERSON else None
