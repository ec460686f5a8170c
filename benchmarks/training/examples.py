"""The training examples: each article as it is, and disguised as one about a conflict that no list knows."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import answers

from kg.extract import Extractor
from kg.extract.entities import Document
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Unit
from kg.extract.readers import RULES, rules
from kg.extract.readers.model.base import Base
from kg.extract.readers.model.features import Features
from kg.extract.readers.model.inputs import Inputs, inputs
from kg.extract.readers.model.nodes import Kind, parts_of
from kg.extract.readers.model.pieces import pieces
from kg.extract.readers.model.strangers import Strangers
from kg.gazetteer import known_parties
from kg.read import normalise
from kg.records import Article
from training.targets import Target, Targets, taught

INVENTED = Path(__file__).parents[1] / "invented.jsonl"
SETS = ("train", "train2", "topical", "more", "briefs", "invented")
_SYLLABLES = [consonant + vowel for consonant in "bdghjklmnrstwz" for vowel in ("a", "e", "i", "o", "u", "an", "ar")]


@dataclass(frozen=True)
class Example:
    inputs: Inputs
    kinds: list[Kind]
    targets: list[Target]


@dataclass(frozen=True)
class Lesson:
    """One article, with an example for each of its parts in each guise."""

    source: str
    guises: dict[str, list[Example]]


def answered(name: str) -> list[tuple[Article, list[str]]]:
    if name != "invented":
        return [(article, answers.answers(name, article)) for article in answers.articles(name)]
    records = map(json.loads, INVENTED.read_text("utf-8").splitlines())
    return [
        (normalise(Article(id=each["id"], text=each["text"], date=each["date"])), [json.dumps(each["answer"])])
        for each in records
    ]


def lesson(name: str, article: Article, answer: list[str], base: Base) -> Lesson:
    guises = {}
    for guise, known_groups in (("listed", True), ("unlisted", False)):
        document = _extractor(known_groups).document(article)
        renamed = _renaming(base, random.Random(f"{article.id} {guise}"))
        pairs = list(_examples(document, answer, base, renamed))
        guises[guise] = [plain for plain, _ in pairs]
        guises[f"{guise}, renamed"] = [disguised for _, disguised in pairs]
    return Lesson(name, guises)


@cache
def _extractor(known_groups: bool) -> Extractor:
    return Extractor(known_groups=known_groups, reader=RULES)


def _examples(
    document: Document, answer: list[str], base: Base, renamed: Callable[[Unit], list[int]]
) -> Iterator[tuple[Example, Example]]:
    context, by_rules = rules.read_in_context(document)
    strangers = Strangers(document)
    features = Features(document, strangers)
    parts = parts_of(context, strangers)
    given = [(inputs(part, features, by_rules, base.spell), pieces(part, renamed)) for part in parts]
    candidates = taught(document, answer)
    for part, (plain, disguised) in zip(parts, given, strict=True):
        example = Example(plain, [node.kind for node in part.nodes], list(Targets(document, part, candidates)))
        yield example, replace(example, inputs=replace(plain, pieces=disguised))


def _renaming(base: Base, chance: random.Random) -> Callable[[Unit], list[int]]:
    """Gives each state the names of another, and each group a made-up one."""
    states = [party for party in known_parties().values() if party.kind == "state" and party.adjectives]

    @cache
    def names(party: Referent) -> dict[str, str]:
        if party.is_state:
            state = chance.choice(states)
            adjective = state.adjectives[0]
            return {"@party": state.label, "@place": state.label, "@adj": adjective, "@folk": f"{adjective}s"}
        word = "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 3)))
        initials = "".join(chance.choices("ADFLMNPRSU", k=chance.randint(3, 4)))
        name = chance.choice((word, initials, f"{word} {chance.choice(('Front', 'Movement', 'Liberation Army'))}"))
        return {"@party": name, "@adj": name, "@folk": f"{word}s", "@place": word}

    def spell(unit: Unit) -> list[int]:
        party = unit.referent
        is_a_name = party and party is party.side and not party.is_organisation and unit.text[0].isupper()
        return base.pieces(names(party).get(unit.form, unit.text) if party and is_a_name else unit.text)

    return spell
