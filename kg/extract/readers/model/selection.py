"""Picks the sentences that the network reads. The others would only cost time."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from kg.extract.entities import Document
from kg.extract.nlp.sentence import Sentence

_LEAD_SENTENCES = 2
# The cost of a part grows with the square of its length.
_UNITS_IN_A_PART = 800


def parts(document: Document) -> list[list[Sentence]]:
    """Each is read by itself, and starts with the article's lead."""
    sure = {sentence for sentence in document.sentences if _has(sentence, "sure")}
    lead = document.sentences[:_LEAD_SENTENCES]
    if not sure and not any(_has(sentence, "likely") for sentence in lead):
        return []
    chosen = [each for each in document.sentences[_LEAD_SENTENCES:] if each in sure or _is_likely(each)]
    length = sum(map(len, chosen))
    count = 1 + length // _UNITS_IN_A_PART
    found = [list(lead) for _ in range(count)]
    passed = 0
    for sentence in chosen:
        found[passed * count // length].append(sentence)
        passed += len(sentence)
    return found


@lru_cache(maxsize=50_000)
def cue_of(word: str) -> str | None:
    """What a word may tell of: exchange, agreement, talks or release."""
    return next((name for name, pattern in _patterns("cue").items() if pattern.fullmatch(word)), None)


def _is_likely(sentence: Sentence) -> bool:
    return _has(sentence, "likely") and any(unit.referent or unit.quantity for unit in sentence.units)


def _has(sentence: Sentence, name: str) -> bool:
    pattern = _patterns("sentence")[name]
    return any(pattern.fullmatch(unit.form) for unit in sentence.units)


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    cues = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
    return {name: re.compile(pattern, re.VERBOSE) for name, pattern in cues[table].items()}
