"""The date of an agreement or of talks. A reader often gives them the date of something else in the story."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path

from kg.link import testimony
from kg.records import Event, Mention, When
from kg.records.days import Span, day, span
from kg.records.vote import commonest

_CUES = {
    name: re.compile(pattern, re.IGNORECASE | re.VERBOSE)
    for name, pattern in tomllib.loads(Path(__file__).with_name("dating.toml").read_text("utf-8")).items()
}
# The chance that a date is the event's, by where it stands.
_BESIDE_THE_DEED, _SAME_CLAUSE, _ELSEWHERE = 1.0, 0.8, 0.35
_WORDS_OF_A_CLAUSE = 24
_WEEK, _YEAR = 7, 365
# Within this many days of its article, a date needs no year.
_RECENT = 14


@dataclass(frozen=True)
class Dating:
    when: When
    days: Span
    chance: float
    """That it is the date of the event itself."""
    other_years: tuple[Span, ...] = ()
    """What else "in March" may mean."""

    @property
    def is_credible(self) -> bool:
        return self.chance > _ELSEWHERE


def dating_of(mention: Mention) -> Dating | None:
    event = mention.event
    days = span(event.when.value) if event and event.when else None
    if not (event and event.when and days):
        return None
    if testimony.is_beyond_doubt(event):
        return Dating(event.when, days, 1)
    wording, sentence = event.when.wording or "", event.evidence.text
    chance = _chance(event.kind, sentence, noun_of(event), wording)
    today = day(mention.published)
    if today is None:
        return Dating(event.when, days, chance)
    if days[0] <= today or _CUES["ahead"].search(sentence):
        return Dating(event.when, days, chance, tuple(_other_years(days, wording, today)))
    if _CUES["weekday"].fullmatch(wording):
        # "They met on Monday" was last Monday.
        earlier = days[0] - _WEEK
        return Dating(When(date.fromordinal(earlier).isoformat(), wording), (earlier, earlier), chance)
    return Dating(event.when, days, _ELSEWHERE)


def noun_of(event: Event) -> str:
    """The words by which the sentence refers to the event."""
    return event.words.removeprefix(f"{event.kind}:").strip() or event.kind


def voted(votes: Iterable[tuple[When, testimony.Vote]]) -> When | None:
    """Of the dates that have enough support, the most precise and then the best supported."""
    by_value: dict[str, list[tuple[When, testimony.Vote]]] = defaultdict(list)
    for when, vote in votes:
        by_value[when.value or ""].append((when, vote))

    def rank(value: str) -> tuple[int, float, str]:
        support = testimony.support(vote for _, vote in by_value[value])
        return -len(value) if support >= testimony.ENOUGH else 0, -support, value

    value = min(by_value, key=rank, default=None)
    if value is None:
        return None
    return When(value or None, commonest(when.wording for when, _ in by_value[value]))


@lru_cache(2**13)
def _chance(kind: str, sentence: str, noun: str, wording: str) -> float:
    sentence, noun, wording = (" ".join(each.split()) for each in (sentence, noun, wording))
    if not wording or wording not in sentence:
        return _ELSEWHERE
    if wording in noun or noun in wording:
        # News with no words of time has its deed for them.
        return _SAME_CLAUSE
    if not any(map(_is_one_clause, _between(kind, sentence, noun, wording))):
        return _ELSEWHERE
    return _BESIDE_THE_DEED if _CUES["deed"].search(sentence) else _SAME_CLAUSE


def _between(kind: str, sentence: str, noun: str, wording: str) -> Iterator[str]:
    for it in (*re.finditer(re.escape(noun), sentence), *_CUES[kind].finditer(sentence)):
        for time in re.finditer(re.escape(wording), sentence):
            yield sentence[min(it.end(), time.end()) : max(it.start(), time.start())]


def _is_one_clause(words: str) -> bool:
    return len(words.split()) <= _WORDS_OF_A_CLAUSE and not _CUES["new_clause"].search(words)


def _other_years(days: Span, wording: str, today: int) -> Iterator[Span]:
    if _CUES["month"].search(wording) and not re.search(r"\d{4}", wording) and abs(today - days[0]) > _RECENT:
        yield from ((days[0] + years * _YEAR, days[1] + years * _YEAR) for years in (-2, -1, 1))
