"""Marks armed groups that no list knows, from the way that the article describes them."""

from kg.extract.cast.document import Document
from kg.extract.cast.names import Spellings, acronym_after
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Match, Sentence
from kg.records import ActorKind


def mark(document: Document) -> None:
    spellings = Spellings()
    for sentence in document.sentences:
        for match in sentence.find("group.described"):
            name = match.get("name")
            if name and _is_a_name(sentence, name, document):
                _introduce(sentence, match, name, spellings)
    for sentence in document.sentences:
        spellings.mark(sentence, "@party")
    by_country: dict[tuple[Referent | None, str], Referent] = {}
    for sentence in document.sentences:
        for match in sentence.backwards("group.by_country"):
            country = sentence.referents(match)[0]
            if country.is_state:
                noun = "separatists" if sentence.first("group.separatist", match.start, match.end) else "rebels"
                foreign = sentence.first("group.backed", match.start, match.end)
                group = Referent(ActorKind.PARTY, sentence.words(match), country=None if foreign else country)
                sentence.merge(match.start, match.end, "@party", by_country.setdefault((country, noun), group))


def _is_a_name(sentence: Sentence, name: Match, document: Document) -> bool:
    if sentence.first("group.not_a_name", name.start, name.end) and name.end - name.start < 3:
        return False
    if name.end - name.start > 1:
        return True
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
