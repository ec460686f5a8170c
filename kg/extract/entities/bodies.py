"""Marks bodies, such as ministries, councils and charities, and finds the party of each."""

import re

from kg.extract.entities.aliases import Aliases, acronym_after
from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent, sides_of
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

_MINOR_WORDS = ("of", "for", "and", "on", "the")
_MINISTRY_OF = re.compile(r"^Ministry of (Foreign|Interior|Defen[sc]e|Justice|Health)( Affairs)?$")
_OF_A_STATE = re.compile(r"Ministry|Security Council|^Presiden", re.IGNORECASE)


def mark(document: Document) -> None:
    acronyms = Aliases()
    for sentence in document.sentences:
        for match in sentence.backwards("body.name"):
            start, end = match.start, match.end
            independent = bool(sentence.first("body.civil", start, end))
            if independent and sentence.form(start - 1) in ("@adj", "@party"):
                start -= 1  # The "Cuban" of a Cuban charity is part of its name, not its party.
            label = _label(sentence.text(start, end))
            body = Referent(ActorKind.BODY, label, independent=independent)
            acronyms.add(body, acronym_after(sentence, end))
            sentence.merge(start, end, "@body", body)
    for sentence in document.sentences:
        acronyms.mark(sentence, "@body")


def _label(name: str) -> str:
    """One label for "foreign ministry" and "Ministry of Foreign Affairs"."""
    label = " ".join(map(_capitalised, name.split()))
    label = _MINISTRY_OF.sub(r"\1 Ministry", label)
    label = label.replace("Foreign Affairs Ministry", "Foreign Ministry")
    return label.replace("Defense Ministry", "Defence Ministry")


def _capitalised(word: str) -> str:
    return word if word in _MINOR_WORDS else word[0].upper() + word[1:]


def mark_possible_mediators(document: Document) -> None:
    """In a sentence about mediation, marks any other organisation too."""
    for sentence in document.sentences:
        if not sentence.first("mediation.word"):
            continue
        for match in sentence.backwards("body.any_name"):
            if _is_an_organisation(sentence, match):
                body = Referent(ActorKind.BODY, sentence.words(match), independent=True)
                sentence.merge(match.start, match.end, "@body", body)


def _is_an_organisation(sentence: Sentence, name: Match) -> bool:
    starts_a_longer_name = sentence.form(name.end) in ("@party", "@body")
    if starts_a_longer_name or sentence.at("outlet.name", name.start):
        return False
    if sentence.before("body.introduced", name.start):
        return True
    if sentence[name.end - 1].tokens[0].ent_type_ != "ORG":
        return False
    return name.end - name.start > 1 or sentence.words(name).isupper()


def affiliate(document: Document) -> None:
    """Gives each body a party, and one referent to all mentions with the same label and party.

    The party is the one stated beside the mention, or else that of another mention with the same
    label. Failing both, a ministry belongs to the state that the article is about.
    """
    mentions = []
    for sentence, position, referent in document.mentions():
        if sentence.form(position) == "@body":
            mentions.append((sentence, position, referent))
            if referent.lacks_a_party:
                referent.party = _stated_party(sentence, position)

    # For each label: the first body with a stated party, and from then on the latest mention.
    namesakes: dict[str, Referent] = {}
    for _, _, body in mentions:
        if body.party:
            namesakes.setdefault(body.label, body)

    home = document.home_state()
    distinct: dict[tuple[str, Referent | None], Referent] = {}
    for sentence, position, body in mentions:
        unit = sentence[position]
        namesake = namesakes.get(body.label)
        if body.lacks_a_party:
            if namesake:
                body.party, body.party_inferred = namesake.party, namesake.party_inferred
            elif _OF_A_STATE.search(unit.text):
                body.infer_party(home)
        unit.referent = distinct.setdefault((body.label, body.party), body)
        namesakes[body.label] = unit.referent


def _stated_party(sentence: Sentence, position: int) -> Referent | None:
    phrase = sentence.before("body.owner_before", position)
    if phrase is None:
        phrase = sentence.at("body.owner_after", position + 1)
    owners = sides_of(sentence.referents(phrase))
    return owners[-1] if owners else None
