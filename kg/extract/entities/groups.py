"""Marks armed groups that no list knows, from the way that the article describes them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kg.extract.entities.document import Document
from kg.extract.entities.names import Spellings, acronym_after
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind


def mark(document: Document) -> None:
    spellings = Spellings()
    surnames = {
        unit.text
        for _, _, unit in document.units()
        if (unit.tokens[0].ent_type_, unit.tokens[0].ent_iob_) == ("PERSON", "I")
    }
    for sentence in document.sentences:
        for match in sentence.find("group.described"):
            name = match.get("name")
            if name is None or sentence.words(name) in surnames:
                continue
            if sentence.before("group.introduced", name.start) or _is_a_name(sentence, name, document):
                _introduce(sentence, match, name, spellings)
    for label in _acting_like_groups(document):
        if label not in surnames:
            spellings.add(spellings.get(label) or Referent(ActorKind.PARTY, label), label)
    for sentence in document.sentences:
        spellings.mark(sentence, "@party")
    _place_groups(document)
    by_country: dict[tuple[Referent | None, str], Referent] = {}
    for sentence in document.sentences:
        for match in sentence.backwards("group.by_country"):
            country = sentence.referents(match)[0]
            if country.is_state:
                noun = "separatists" if sentence.first("group.separatist", match.start, match.end) else "rebels"
                foreign = sentence.first("group.backed", match.start, match.end)
                group = Referent(ActorKind.PARTY, sentence.words(match), country=None if foreign else country)
                sentence.merge(match.start, match.end, "@party", by_country.setdefault((country, noun), group))


def _place_groups(document: Document) -> None:
    """A group is at home in the state that qualifies its name, or else the one that the article keeps setting it in."""
    for sentence, position, unit in document.units():
        group = unit.referent
        if group and group.is_group and not group.known and not group.country:
            qualifier = sentence.referents(sentence.before("group.qualifier", position))
            group.country = next((state for state in qualifier if state.is_state), None)
    for group in document.party_counts():
        if group.is_group and not group.known and not group.country:
            group.country = document.scene


def _acting_like_groups(document: Document) -> Iterator[str]:
    """Names that are never described, but stand where only a party to a conflict would: "a truce with X"."""
    if document.is_about_something_else:
        return
    signs: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in document.sentences:
        for name in sentence.find("group.bare_name"):
            if not _is_a_name(sentence, name, document) or sentence.first("group.institution", name.start, name.end):
                continue
            seen = signs[sentence.words(name)]
            seen[sentence[name.end - 1].tokens[0].ent_type_] += 1
            seen["strong"] += bool(
                sentence.before("group.strong_before", name.start) or sentence.at("group.strong_after", name.end)
            )
            seen["weak"] += bool(
                sentence.before("group.weak_before", name.start) or sentence.at("group.weak_after", name.end)
            )
            seen["all"] += 1
            seen["personal"] += bool(sentence.before("person.title_before", name.start))
            seen["personal"] += bool(sentence.at("group.acts_as_a_person", name.end))
            seen["local"] += bool(sentence.before("group.place_before", name.start))
    for label, seen in signs.items():
        organisation = seen["ORG"] + seen["NORP"]
        if (
            seen["personal"]
            or seen["local"] > seen["strong"]
            or seen["PERSON"] + seen["GPE"] > organisation + seen["strong"]
        ):
            continue
        if seen["all"] > 1 and 2 * seen["strong"] + seen["weak"] >= (2 if organisation else 3):
            yield label


def _is_a_name(sentence: Sentence, name: Match, document: Document) -> bool:
    if sentence.first("group.not_a_name", name.start, name.end) and name.end - name.start < 3:
        return False
    if name.end - name.start > 1:
        return (not sentence.words(name).isupper() and sentence[name.start].tokens[0].ent_type_ != "PERSON") or bool(
            sentence.first("group.kind", name.start, name.end)
        )
    # One capitalised word may just be opening its sentence.
    token = sentence[name.start].tokens[0]
    opening = name.start == 0 or sentence[name.start - 1].tokens[0].is_punct
    if token.ent_type_ in ("GPE", "LOC") and document.article.text.count(f" in {token.text}"):
        return False
    return not opening or (token.tag_ in ("NNP", "NNPS") and f" {token.lower_} " not in document.article.text)


def _introduce(sentence: Sentence, match: Match, name: Match, spellings: Spellings) -> None:
    label = sentence.words(name)
    acronym = acronym_after(sentence, name.end)
    group = spellings.get(label) or spellings.get(acronym or "") or Referent(ActorKind.PARTY, label)
    group.country = group.country or next((r for r in sentence.referents(match) if r.is_state), None)
    spellings.add(group, label, acronym)
    if " " not in label and not label.isupper():
        spellings.add(group, label.removesuffix("s"), label.removesuffix("s") + "s")
