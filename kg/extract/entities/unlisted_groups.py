"""Marks armed groups that the gazetteer lacks, from the way that the article describes them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kg.extract.entities.aliases import Aliases, acronym_after
from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent, first_state
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind


def mark(document: Document) -> None:
    aliases = Aliases()
    surnames = _surnames(document)
    _add_described_groups(document, aliases, surnames)
    for label in _names_used_like_groups(document):
        if label not in surnames:
            aliases.add(Referent(ActorKind.PARTY, label), label)
    for sentence in document.sentences:
        aliases.mark(sentence, "@party")
    _assign_countries(document)
    _mark_nameless_groups(document)


def _surnames(document: Document) -> set[str]:
    """The words that spaCy finds inside a person's name, after its first word."""
    surnames = set()
    for _, _, unit in document.units():
        token = unit.tokens[0]
        if token.ent_type_ == "PERSON" and token.ent_iob_ == "I":
            surnames.add(unit.text)
    return surnames


def _add_described_groups(document: Document, aliases: Aliases, surnames: set[str]) -> None:
    """Names that come with a description: "the rebel group X", "X fighters"."""
    for sentence in document.sentences:
        for match in sentence.find("group.described"):
            name = match.get("name")
            if name is None or sentence.words(name) in surnames:
                continue
            introduced = sentence.before("group.introduced", name.start)
            if introduced or _is_a_name(sentence, name, document):
                _add_group(sentence, match, name, aliases)


def _add_group(sentence: Sentence, description: Match, name: Match, aliases: Aliases) -> None:
    label = sentence.words(name)
    acronym = acronym_after(sentence, name.end)
    group = aliases.get(label) or aliases.get(acronym or "") or Referent(ActorKind.PARTY, label)
    if group.country is None:
        group.country = first_state(sentence.referents(description))
    aliases.add(group, label, acronym)
    if " " not in label and not label.isupper():
        singular = label.removesuffix("s")
        aliases.add(group, singular, f"{singular}s")


@dataclass
class _Usage:
    """How often a name is used in each way."""

    mentions: int = 0
    strong_signs: int = 0
    weak_signs: int = 0
    as_a_person: int = 0
    as_a_place: int = 0
    entity_types: Counter[str] = field(default_factory=Counter)

    def add(self, sentence: Sentence, name: Match) -> None:
        def beside(before: str, after: str) -> bool:
            return bool(sentence.before(before, name.start) or sentence.at(after, name.end))

        self.mentions += 1
        self.strong_signs += beside("group.strong_before", "group.strong_after")
        self.weak_signs += beside("group.weak_before", "group.weak_after")
        self.as_a_person += beside("person.title_before", "group.acts_as_a_person")
        self.as_a_place += bool(sentence.before("group.place_before", name.start))
        self.entity_types[sentence[name.end - 1].tokens[0].ent_type_] += 1

    def suggests_a_group(self) -> bool:
        if self.mentions < 2 or self.as_a_person or self.as_a_place > self.strong_signs:
            return False
        tagged_as_group = self.entity_types["ORG"] + self.entity_types["NORP"]
        tagged_otherwise = self.entity_types["PERSON"] + self.entity_types["GPE"]
        if tagged_otherwise > tagged_as_group + self.strong_signs:
            return False
        needed = 2 if tagged_as_group else 3
        return 2 * self.strong_signs + self.weak_signs >= needed


def _names_used_like_groups(document: Document) -> list[str]:
    """Names that stand where only a party to a conflict would: "a truce with X"."""
    if document.is_about_something_else:
        return []
    usages: dict[str, _Usage] = defaultdict(_Usage)
    for sentence in document.sentences:
        for name in sentence.find("group.bare_name"):
            institution = sentence.first("group.institution", name.start, name.end)
            if not institution and _is_a_name(sentence, name, document):
                usages[sentence.words(name)].add(sentence, name)
    return [label for label, usage in usages.items() if usage.suggests_a_group()]


def _is_a_name(sentence: Sentence, name: Match, document: Document) -> bool:
    """Whether capitalised words could be a group's name."""
    length = name.end - name.start
    if length < 3 and sentence.first("group.not_a_name", name.start, name.end):
        return False
    if length == 1:
        return _is_a_one_word_name(sentence, name.start, document.article.text)
    if sentence.first("group.kind", name.start, name.end):
        return True
    tagged_as_person = sentence[name.start].tokens[0].ent_type_ == "PERSON"
    return not tagged_as_person and not sentence.words(name).isupper()


def _is_a_one_word_name(sentence: Sentence, position: int, text: str) -> bool:
    token = sentence[position].tokens[0]
    if token.ent_type_ in ("GPE", "LOC") and f" in {token.text}" in text:
        return False
    if position > 0 and not sentence[position - 1].tokens[0].is_punct:
        return True
    # The word may have its capital only because it opens a sentence or a quotation.
    return token.tag_ in ("NNP", "NNPS") and f" {token.lower_} " not in text


def _assign_countries(document: Document) -> None:
    """A group's country is the state that qualifies its name, or else the article's scene."""
    for sentence, position, referent in document.mentions():
        if _lacks_a_country(referent):
            qualifier = sentence.before("group.qualifier", position)
            referent.country = first_state(sentence.referents(qualifier))
    for party in document.party_counts():
        if _lacks_a_country(party):
            party.country = document.scene


def _lacks_a_country(referent: Referent) -> bool:
    return referent.is_group and not referent.known and not referent.country


def _mark_nameless_groups(document: Document) -> None:
    """Marks "Malian rebels". Each country has one such group, and one more for its separatists."""
    groups: dict[tuple[Referent, bool], Referent] = {}
    for sentence in document.sentences:
        for match in sentence.backwards("group.by_country"):
            country = sentence.referents(match)[0]
            if not country.is_state:
                continue
            group = Referent(ActorKind.PARTY, sentence.words(match))
            if not sentence.first("group.backed", match.start, match.end):
                group.country = country  # A backer is not where the group fights.
            separatist = bool(sentence.first("group.separatist", match.start, match.end))
            group = groups.setdefault((country, separatist), group)
            sentence.merge(match.start, match.end, "@party", group)
