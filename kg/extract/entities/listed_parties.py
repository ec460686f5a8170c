"""Marks the mentions of the gazetteer's parties and bodies, and settles the ambiguous ones."""

from collections import Counter

from kg.extract.entities.document import Document
from kg.extract.entities.lexicon import Entry, Lexicon, Mention
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.gazetteer import KnownParty
from kg.records import ActorKind


def mark(document: Document, lexicon: Lexicon) -> None:
    mentions = {sentence: lexicon.mentions(sentence) for sentence in document.sentences}
    entries: list[Entry] = []
    for found in mentions.values():
        entries += [mention.entry for mention in found]
    certain = {entry.party.id for entry in entries if not entry.ambiguous}
    counts = Counter(entry.party.id for entry in entries if not entry.only_at_home)

    bodies: dict[str, Referent] = {}
    for sentence, found in mentions.items():
        for start, end, usual in reversed(found):
            groups = lexicon.groups_named_at_home(sentence.text(start, end))
            entry = _local_meaning(groups, usual, counts) or usual
            mention = Mention(start, end, entry)
            if not _names_the_party(sentence, mention, certain):
                continue
            referent = document.party(entry.party.id)
            if entry.body:
                body = Referent(ActorKind.BODY, entry.body, party=referent)
                referent = bodies.setdefault(entry.body, body)
            sentence.merge(start, end, _form(sentence, mention), referent)
        _mark_split_names(sentence, document, lexicon)


def _local_meaning(groups: list[KnownParty], usual: Entry, counts: Counter[str]) -> Entry | None:
    """The group that a name means in news of this country, if that beats its usual meaning."""
    if not groups:
        return None

    def of_country(party: KnownParty) -> int:
        return counts[party.country or ""]

    group = max(groups, key=lambda group: of_country(group) + counts[group.id])
    if usual.only_at_home:
        is_meant = of_country(group) + counts[group.id] > 0
    else:
        is_meant = counts[group.id] > 0 and of_country(group) > of_country(usual.party)
    return Entry(group, "@party", ambiguous=False) if is_meant else None


def _names_the_party(sentence: Sentence, mention: Mention, certain: set[str]) -> bool:
    """`certain` holds the ids of the parties that the article names without ambiguity."""
    entry = mention.entry
    if entry.only_at_home or _is_part_of_another_name(sentence, mention):
        return False
    if not entry.ambiguous:
        return True
    expected = entry.party.id in certain or entry.party.country in certain
    return expected or _is_clearly_a_party(sentence, mention)


def _is_part_of_another_name(sentence: Sentence, mention: Mention) -> bool:
    start, end, entry = mention
    if sentence.before("name.other_before", start) or sentence.at("name.other_after", end):
        return True
    token = sentence[start].tokens[0]
    if token.ent_type_ != "PERSON":
        return False
    state_as_surname = token.ent_iob_ == "I" and entry.party.kind == "state"
    return entry.ambiguous or state_as_surname


def _is_clearly_a_party(sentence: Sentence, mention: Mention) -> bool:
    start, end, entry = mention
    if entry.party.kind == "state" and entry.form != "@body":
        return sentence[start].tokens[0].ent_type_ in ("GPE", "NORP")
    if sentence.at("group.noun", end):
        return True
    after_the = sentence.form(start - 1) == "the"
    return entry.party.kind == "organisation" and end - start > 1 and after_the


def _form(sentence: Sentence, mention: Mention) -> str:
    """A capital stands for its government unless it is used as a place. A dateline is a place."""
    if mention.entry.form == "@seat":
        return "@place" if _is_used_as_a_place(sentence, mention) else "@party"
    if _is_in_the_dateline(sentence, mention):
        return "@place"
    return mention.entry.form


def _is_used_as_a_place(sentence: Sentence, mention: Mention) -> bool:
    start, end, _ = mention
    if sentence.before("place.before", start) and not sentence.at("place.owner", end):
        return True
    return bool(sentence.at("place.after", end))


def _is_in_the_dateline(sentence: Sentence, mention: Mention) -> bool:
    if sentence.number > 0 or not sentence.before("place.dateline", mention.start):
        return False
    return bool(sentence.at("place.dateline_end", mention.end))


def _mark_split_names(sentence: Sentence, document: Document, lexicon: Lexicon) -> None:
    """Marks the "North" of "North and South Korea"."""
    for match in sentence.backwards("name.split"):
        first, second = sentence[match.start], sentence[match.end - 1]
        shared_word = second.text.rpartition(" ")[2]
        party = lexicon.party_named(f"{first.text} {shared_word}")
        if party:
            sentence.merge(match.start, match.start + 1, second.form, document.party(party.id))
