"""Ties "he" and "she" to the last person who was a subject or a speaker, outside quotations."""

from kg.extract.cast.document import Document
from kg.extract.text.referent import Referent


def mark(document: Document) -> None:
    topic: Referent | None = None
    for sentence in document.sentences:
        has_subject = False
        for position, unit in enumerate(sentence.units):
            if unit.quoted:
                continue
            if unit.form == "@person":
                acts = unit.head.dep_ in ("nsubj", "nsubjpass") or unit.head.head.dep_ == "nsubj"
                speaks = sentence.before("speech.verb", position) or sentence.at("speech.verb", position + 1)
                if topic is None or ((acts or speaks) and not has_subject):
                    topic, has_subject = unit.referent, bool(acts or speaks)
            elif unit.form in ("he", "she", "his", "her"):
                unit.referent = topic
                has_subject = has_subject or unit.form in ("he", "she")
            elif not has_subject and sentence.at("post.unnamed_speaker", position):
                topic = None
