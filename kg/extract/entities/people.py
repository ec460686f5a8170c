"""Marks people's names, and ties a surname to the full name."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kg.extract.entities.document import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

_SMALL_WORDS = ("of", "to", "the", "was", "is", "says", "for", "with", "after", "and", "in", "on")


def mark(document: Document) -> None:
    candidates = [
        (sentence, [] if _is_a_headline(sentence) else list(_runs(sentence))) for sentence in document.sentences
    ]
    names = [sentence.words(run) for sentence, runs in candidates for run in runs if _is_a_person(sentence, run)]
    people: dict[tuple[str, ...], Referent] = {}
    by_part: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for name in sorted(dict.fromkeys(names), key=lambda name: -len(_parts(name))):
        parts = _parts(name)
        if parts and not _fuller(parts, by_part):
            people[parts] = Referent(ActorKind.PERSON, name)
            for part in parts:
                by_part[part].append(parts)
    introduced = {person: document.article.text.find(person.label) for person in people.values()}
    relatives = {
        sentence.words(run)
        for sentence, runs in candidates
        for run in runs
        if sentence.before("person.kin_before", run.start) or sentence.at("person.kin_after", run.end)
    }
    for sentence, runs in candidates:
        found = []
        for run in runs:
            if fuller := [people[parts] for parts in _fuller(_parts(sentence.words(run)), by_part)]:
                # Of two who share a surname, news keeps it for the first, unless that is only a relative.
                found.append((run, min(fuller, key=lambda person: (person.label in relatives, introduced[person]))))
        for run, person in reversed(found):
            start = honorific.start if (honorific := sentence.before("person.honorific", run.start)) else run.start
            sentence.merge(start, run.end, "@person", person)


def _is_a_headline(sentence: Sentence) -> bool:
    """Where every word has a capital, capitals mark no names."""
    words = [unit.text for unit in sentence.units if unit.text.isalpha()]
    return (
        len(words) > 5
        and all(word[0].isupper() or len(word) < 4 for word in words)
        and any(word[0].isupper() and word.lower() in _SMALL_WORDS for word in words[1:])
    )


def _runs(sentence: Sentence) -> Iterator[Match]:
    """Capitalised words that could be a name, less any title before them."""
    for run in sentence.find("person.name"):
        tokens = [sentence[position].tokens[0] for position in range(run.start, run.end)]
        begins = [n for n, token in enumerate(tokens) if token.ent_type_ == "PERSON" and token.ent_iob_ == "B"]
        # "Envoy for Regional Reconciliation Ana Ruiz": the tagger knows where the name begins.
        in_a_title = sentence.before("person.inside_title", run.start) or run.start == 0
        skip = begins[0] if begins and in_a_title and (len(tokens) - begins[0] > 1 or run.start == 0) else 0
        if run.start == 0 and skip and tokens[0].tag_ == "NNP":
            skip = 0
        skip += len(tokens) - skip > 2 and tokens[skip].text == "HE"  # His or Her Excellency
        yield Match(run.start + skip, run.end, {})


def _is_a_person(sentence: Sentence, run: Match) -> bool:
    name = sentence.words(run)
    if name.isupper() or sentence.at("outlet.name", run.start) or sentence.at("person.not_before", run.end):
        return False
    tokens = [sentence[position].tokens[0] for position in range(run.start, run.end)]
    if sentence.before("person.title_before", run.start):
        return len(tokens) > 1 or tokens[0].ent_type_ not in ("GPE", "LOC", "DATE", "NORP")
    if sentence.before("person.not_after", run.start):
        return False
    if len(tokens) > 1 and (
        sentence.at("person.sign_after", run.end) or sentence.before("person.sign_before", run.start)
    ):
        return True
    tagged = any(token.ent_type_ == "PERSON" for token in tokens)
    return tagged and (len(tokens) > 1 or bool(sentence.at("person.acts", run.end)))


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in re.findall(r"\w+", name.casefold()) if len(part) > 1 and part not in ("al", "el"))


def _fuller(parts: tuple[str, ...], by_part: dict[str, list[tuple[str, ...]]]) -> list[tuple[str, ...]]:
    """The known names of which this could be a short form; those that end as it does, if there are any."""
    fuller = [full for full in by_part.get(parts[-1], ()) if set(parts) <= set(full)] if parts else []
    return [full for full in fuller if full[-1] == parts[-1]] or fuller
