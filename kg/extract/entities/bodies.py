"""Marks ministries, councils and offices, and finds the party of each."""

import re
from collections import defaultdict

from kg.extract.entities.document import Document
from kg.extract.entities.names import Spellings, acronym_after
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.records import ActorKind

_MINOR_WORDS = ("of", "for", "and", "on", "the")


def mark(document: Document) -> None:
    acronyms = Spellings()
    for sentence in document.sentences:
        for match in sentence.backwards("body.name"):
            civil = bool(sentence.first("body.civil", match.start, match.end))
            # The "Cuban" of a Cuban charity is part of its name, and no tie to the state.
            start = match.start - (civil and sentence.form(match.start - 1) in ("@adj", "@party"))
            body = Referent(ActorKind.BODY, _label(sentence.text(start, match.end)), independent=civil)
            acronyms.add(body, acronym_after(sentence, match.end))
            sentence.merge(start, match.end, "@body", body)
    for sentence in document.sentences:
        acronyms.mark(sentence, "@body")


def mark_go_betweens(document: Document) -> None:
    """Beside a word of mediation, any organisation that the tagger finds is worth a referent."""
    for sentence in document.sentences:
        for match in sentence.backwards("body.any_name") if sentence.first("mediation.word") else ():
            name, last = sentence.words(match), sentence[match.end - 1].tokens[0]
            a_name = last.ent_type_ == "ORG" and (match.end - match.start > 1 or name.isupper())
            if sentence.form(match.end) in ("@party", "@body"):
                continue  # Only the start of a longer name.
            if (a_name or sentence.before("body.introduced", match.start)) and not sentence.at(
                "outlet.name", match.start
            ):
                sentence.merge(match.start, match.end, "@body", Referent(ActorKind.BODY, name, independent=True))


def _label(name: str) -> str:
    """One label for "foreign ministry" and "Ministry of Foreign Affairs"."""
    label = " ".join(word if word in _MINOR_WORDS else word[0].upper() + word[1:] for word in name.split())
    label = re.sub(r"^Ministry of (Foreign|Interior|Defen[sc]e|Justice|Health)( Affairs)?$", r"\1 Ministry", label)
    return label.replace("Foreign Affairs Ministry", "Foreign Ministry").replace("Defense Ministry", "Defence Ministry")


def affiliate(document: Document) -> None:
    """A body's party is stated beside it, or beside its last namesake, or else inferred from the article."""
    latest: dict[str, Referent] = {}
    mentions: list[tuple[Sentence, int, Referent]] = []
    for sentence, position, unit in document.units():
        if unit.form == "@body" and (body := unit.referent):
            owner = sentence.before("body.owner_before", position) or sentence.at("body.owner_after", position + 1)
            if (
                body.party is None
                and not body.independent
                and (owners := [r.side for r in sentence.referents(owner) if r.side])
            ):
                body.party = owners[-1]
            mentions.append((sentence, position, body))
    stated: dict[str, list[Referent]] = defaultdict(list)
    for _, _, body in mentions:
        if body.party:
            stated[body.label].append(body)
    home = document.home_state()
    same: dict[tuple[str, Referent | None], Referent] = {}
    for sentence, position, body in mentions:
        if body.party is None and not body.independent:
            namesake = latest.get(body.label) or next(iter(stated[body.label]), None)
            if namesake:
                body.party, body.party_inferred = namesake.party, namesake.party_inferred
            elif _is_official(sentence, position):
                body.party, body.party_inferred = home, True
        latest[body.label] = sentence[position].referent = same.setdefault((body.label, body.party), body)


def _is_official(sentence: Sentence, position: int) -> bool:
    return bool(re.search(r"Ministry|Security Council|^Presiden", sentence[position].text, re.I))
