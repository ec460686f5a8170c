"""Names that the entities passed over. The network may find one to be a party or a captive, with no list."""

from collections.abc import Iterator

from kg.extract.entities import Document
from kg.extract.entities.aliases import acronym_after
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence, Unit
from kg.records import ActorKind, slug

_JOINS = ("of", "for", "al", "el", "e", "-", "'s", "the")
_FIGHTERS = ("rebels", "separatists", "militants", "insurgents", "opposition", "guerrillas", "pirates", "militias")


class Strangers:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._parties: dict[str, Referent] = {}
        self._full_names: dict[str, str] = {}

    def named_in(self, sentence: Sentence) -> Iterator[tuple[Match, Referent]]:
        for match in _runs(sentence):
            name = sentence.words(match)
            if " " in name:
                self._full_names.setdefault(name.split()[-1], name)
                if acronym := acronym_after(sentence, match.end):
                    self._full_names.setdefault(acronym, name)
            yield match, self._party(self._full_names.get(name, name))

    def as_a_party(self, referent: Referent) -> Referent | None:
        """A body of no party may be one itself, and so may a "person" whose name is one word."""
        could_be = referent.kind is ActorKind.BODY or " " not in referent.label
        return self._party(referent.label) if could_be else None

    def __contains__(self, referent: Referent | None) -> bool:
        return referent is not None and self._parties.get(slug(referent.label)) is referent

    def _party(self, name: str) -> Referent:
        return self._parties.setdefault(slug(name), Referent(ActorKind.PARTY, name))


def _runs(sentence: Sentence) -> Iterator[Match]:
    """Rows of proper nouns, and descriptions such as "Tuareg rebels"."""
    start = 0
    while start < len(sentence):
        end = _end_of_name(sentence, start)
        if end == start and sentence.form(start) == "@adj":
            end = start + 2 if sentence.form(start + 1) in _FIGHTERS else start
        elif end > start and sentence.form(end) in _FIGHTERS and sentence[start].tokens[0].ent_type_ == "NORP":
            end += 1
        elif end > start and (country := sentence.at("group.of_a_country", end - 1)):
            end = country.end
        if end > start and not _is_no_name(sentence, start, end):
            yield Match(start, end, {})
        start = max(end, start + 1)


def _is_no_name(sentence: Sentence, start: int, end: int) -> bool:
    is_a_title = sentence.form(end) == "@person"
    return is_a_title or bool(sentence.first("outlet.name", start, end) or sentence.at("outlet.credit", start - 1))


def _end_of_name(sentence: Sentence, start: int) -> int:
    end = start
    for position in range(start, len(sentence)):
        if _is_proper(sentence[position]):
            end = position + 1
        elif end == start or sentence.form(position) not in _JOINS or position > end + 1:
            break
    return end


def _is_proper(unit: Unit) -> bool:
    token = unit.tokens[0]
    is_a_name = token.tag_.startswith("NNP") or (token.ent_type_ in ("NORP", "PERSON", "ORG") and not token.is_stop)
    return is_a_name and unit.text[0].isupper() and not unit.form.startswith("@")
