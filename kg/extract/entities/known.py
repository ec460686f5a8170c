"""Marks the names of known parties and of their bodies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.gazetteer import KnownParty
from kg.records import ActorKind

_LONGEST_NAME = 14


@dataclass(frozen=True)
class _Name:
    party: KnownParty
    form: str
    ambiguous: bool
    body: str | None = None
    only_at_home: bool = False


def _key(name: str) -> str:
    """The same however the name is tokenised. A space stays before a small word, or "Iraq is" would be "Iraqis"."""
    return re.sub(r"\.|\s(?![a-z])", "", name.replace("’", "'"))


class Lexicon:
    """Every spelling of the known parties. Of two entries with one id or one name, the later wins."""

    def __init__(self, parties: Iterable[KnownParty]) -> None:
        self.parties = {party.id: party for party in parties}
        self.names = {key: name for party in self.parties.values() for key, name in _spellings(party)}
        self.at_home: dict[str, list[KnownParty]] = defaultdict(list)
        for party in self.parties.values():
            for name in party.at_home:
                self.at_home[_key(name)].append(party)
                self.names.setdefault(_key(name), _Name(party, "@party", ambiguous=True, only_at_home=True))
        self.prefixes = {key[:length] for key in self.names for length in range(1, len(key) + 1)}

    def party_named(self, name: str) -> KnownParty | None:
        found = self.names.get(_key(name))
        return found.party if found else None


def _spellings(party: KnownParty) -> Iterator[tuple[str, _Name]]:
    forms = {
        "@party": (party.label, *party.aliases),
        "@adj": party.adjectives,
        "@folk": party.people,
        "@seat": party.seats,
        "@place": party.territory,
    }
    for form, spellings in forms.items():
        for spelling in spellings:
            yield _key(spelling), _Name(party, form, spelling in party.ambiguous)
            if spelling.isupper() and spelling.isalpha() and len(spelling) > 3:  # British style: Farc, Nato
                yield spelling.title(), _Name(party, form, spelling in party.ambiguous)
            if form in ("@seat", "@place"):  # Datelines
                yield _key(spelling.upper()), _Name(party, "@place", spelling in party.ambiguous)
    for body in party.bodies:
        yield from ((_key(spelling), _Name(party, "@body", spelling in party.ambiguous, body[0])) for spelling in body)


def mark(document: Document, lexicon: Lexicon) -> None:
    found = [(sentence, list(_matches(sentence, lexicon))) for sentence in document.sentences]
    certain = {name.party.id for _, matches in found for _, _, name in matches if not name.ambiguous}
    mentions = Counter(name.party.id for _, matches in found for _, _, name in matches if not name.only_at_home)
    bodies: dict[str, Referent] = {}
    for sentence, matches in found:
        for start, end, name in reversed(matches):
            if local := _at_home(lexicon.at_home.get(_key(sentence.text(start, end)), []), name, mentions):
                name = _Name(local, "@party", ambiguous=False)
            if name.only_at_home or _part_of_another_name(sentence, start, end, name):
                continue
            expected = name.party.id in certain or name.party.country in certain
            if name.ambiguous and not expected and not _clearly_a_party(sentence, start, end, name):
                continue
            referent = document.party(name.party.id)
            if name.body:
                referent = bodies.setdefault(name.body, Referent(ActorKind.BODY, name.body, party=referent))
            form = name.form
            if form == "@seat":
                locative = sentence.before("place.before", start) and not sentence.at("place.owner", end)
                place = locative or sentence.at("place.after", end)
                form = "@place" if place else "@party"
            elif (
                sentence.number == 0
                and sentence.before("place.dateline", start)
                and sentence.at("place.dateline_end", end)
            ):
                form = "@place"
            sentence.merge(start, end, form, referent)
        _mark_split_names(sentence, document, lexicon)


def _at_home(groups: list[KnownParty], usual: _Name, mentions: Counter[str]) -> KnownParty | None:
    """The group that a name means in news of this country, if not the usual one."""
    group = max(groups, key=lambda group: mentions[group.country or ""] + mentions[group.id], default=None)
    if group is None:
        return None
    if usual.only_at_home:
        return group if mentions[group.country or ""] or mentions[group.id] else None
    return group if mentions[group.id] and mentions[group.country or ""] > mentions[usual.party.country or ""] else None


def _mark_split_names(sentence: Sentence, document: Document, lexicon: Lexicon) -> None:
    """The first of "North and South Korea"."""
    for match in sentence.backwards("name.split"):
        name = f"{sentence[match.start].text} {sentence[match.end - 1].text.rpartition(' ')[2]}"
        if party := lexicon.party_named(name):
            sentence.merge(match.start, match.start + 1, sentence.form(match.end - 1), document.party(party.id))


def _matches(sentence: Sentence, lexicon: Lexicon) -> Iterator[tuple[int, int, _Name]]:
    names, prefixes = lexicon.names, lexicon.prefixes
    start = 0
    while start < len(sentence):
        key, longest = "", None
        for end in range(start + 1, min(len(sentence), start + _LONGEST_NAME) + 1):
            spaced = end - 1 > start and sentence[end - 2].end < sentence[end - 1].start
            key += _key(" " * spaced + sentence[end - 1].text)
            if key not in prefixes:
                break
            if key in names and sentence.form(end - 1) != ".":
                longest = (start, end, names[key])
        if longest:
            yield longest
        start = longest[1] if longest else start + 1


def _part_of_another_name(sentence: Sentence, start: int, end: int, name: _Name) -> bool:
    if sentence.before("name.other_before", start) or sentence.at("name.other_after", end):
        return True
    token = sentence[start].tokens[0]
    return token.ent_type_ == "PERSON" and (name.ambiguous or (token.ent_iob_ == "I" and name.party.kind == "state"))


def _clearly_a_party(sentence: Sentence, start: int, end: int, name: _Name) -> bool:
    if name.party.kind == "state" and name.form != "@body":
        return sentence[start].tokens[0].ent_type_ in ("GPE", "NORP")
    return bool(sentence.at("group.noun", end)) or (
        name.party.kind == "organisation" and end - start > 1 and sentence.form(start - 1) == "the"
    )
