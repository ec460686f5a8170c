"""The date of an agreement or of talks. A reader often gives them the date of something else in the story."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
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
_WEEKS_AHEAD = {"last": -1, "this": 0, "next": 1}
# Within this many days of its article, a date needs no year.
_RECENT = 14
# "Due in February" with no year, and more days ahead than this, is the February that has just passed.
_FORESEEN = 270


@dataclass(frozen=True)
class Dating:
    when: When
    days: Span
    chance: float
    """That it is the date of the event itself."""
    other_years: tuple[Span, ...] = ()
    """What else "in March" may mean."""
    is_borrowed: bool = False
    """Its words are in another sentence of the article."""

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
    stated = Dating(event.when, days, chance, is_borrowed=not _has_words(sentence, wording))
    today = day(mention.published)
    return stated if today is None else _seen_from(today, stated, sentence)


def _seen_from(today: int, stated: Dating, sentence: str) -> Dating:
    wording = stated.when.wording or ""
    days = _week_meant(wording, stated.days, today) or stated.days
    is_too_far_ahead = days[0] - today > _FORESEEN and not _has_a_year(wording)
    is_awaited = days != stated.days or _CUES["ahead"].search(sentence)
    if days[0] <= today or (is_awaited and not is_too_far_ahead):
        return replace(stated, days=days, other_years=tuple(_other_years(days, wording, today)))
    if _CUES["weekday"].fullmatch(wording):
        # "They met on Monday" was last Monday.
        earlier = days[0] - _WEEK
        return replace(stated, when=When(date.fromordinal(earlier).isoformat(), wording), days=(earlier, earlier))
    return replace(stated, chance=_ELSEWHERE)


def _week_meant(wording: str, days: Span, today: int) -> Span | None:
    """A reader gives "last week" as a month, which would fit anything else of that month."""
    week = _CUES["week"].search(wording)
    if week is None or days[0] == days[1]:
        return None
    monday = today - date.fromordinal(today).weekday() + _WEEK * _WEEKS_AHEAD[week[1].lower()]
    # For some, a week starts on Sunday.
    meant = max(days[0], monday - 1), min(days[1], monday + _WEEK - 1)
    return meant if meant[0] < meant[1] else None


def _has_a_year(wording: str) -> bool:
    return bool(re.search(r"\d{4}|\bnext year\b", wording))


def _has_words(sentence: str, wording: str) -> bool:
    return bool(wording) and " ".join(wording.split()) in " ".join(sentence.split())


def noun_of(event: Event) -> str:
    """The words by which the sentence refers to the event."""
    return event.words.removeprefix(f"{event.kind}:").strip() or event.kind


def ordinal_of(event: Event) -> str | None:
    """Which round of talks the sentence tells of, if it numbers only one."""
    ordinals = {word.lower() for word in _CUES["ordinal"].findall(event.evidence.text)}
    return ordinals.pop() if len(ordinals) == 1 else None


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
    if not _has_words(sentence, wording):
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
    if _CUES["month"].search(wording) and not _has_a_year(wording) and abs(today - days[0]) > _RECENT:
        yield from ((days[0] + years * _YEAR, days[1] + years * _YEAR) for years in (-2, -1, 1))
