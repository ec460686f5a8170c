"""Finds the reprints of a wire story, whose claims are no second report."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from kg.records import Mention, digest

_SENTENCES, _WORDS, _SHORTEST = 12, 20, 5
_DATELINE = re.compile(r"^[A-Z][A-Z .,'-]{2,}[^.\n]{0,40}?(\s[-–—]+\s|[:—]\s*)")
_SAME_SENTENCE = 85


def story_of(text: str) -> tuple[str, ...]:
    sentences = re.split(r"(?<=[a-z\d]{2}[.!?])\s+|\n+", _DATELINE.sub("", text[:6000]))
    worded = [words for sentence in sentences if len(words := re.findall(r"\w+", sentence.lower())) >= _SHORTEST]
    return tuple(sorted({digest(*words[-_WORDS:], length=8) for words in worded[:_SENTENCES]}))


@dataclass(frozen=True)
class Reprints:
    first_printing: dict[str, str]
    """For each article, the one that first carried its story."""
    originals: dict[str, Mention]
    """For the id of each copied claim, the claim that it copies."""


def find(mentions: Sequence[Mention]) -> Reprints:
    """Two articles carry one story if they share over half the sentences of the shorter."""
    by_article: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_article[mention.article].append(mention)

    def earliest_and_fullest(article: str) -> tuple[str, int, int, str]:
        first = by_article[article][0]
        return first.published or "undated", -len(first.where.story), -len(by_article[article]), article

    found = Reprints({}, {})
    carriers: dict[str, list[str]] = defaultdict(list)
    told: dict[str, list[Mention]] = defaultdict(list)
    for article in sorted(by_article, key=earliest_and_fullest):
        story = by_article[article][0].where.story
        shared = Counter(other for sentence in story for other in carriers[sentence])
        alike = [o for o, n in shared.items() if 2 * n > min(len(story), len(by_article[o][0].where.story))]
        first = found.first_printing[article] = min(alike, key=earliest_and_fullest, default=article)
        for sentence in story if first == article else ():
            carriers[sentence].append(article)
        earlier = list(told[first])
        for mention in by_article[article]:
            if copies := [other for other in earlier if _copies(mention, other)]:
                original = max(copies, key=lambda other: other.claim.evidence.text == mention.claim.evidence.text)
                found.originals[mention.local] = original
                earlier.remove(original)
            else:
                told[first].append(mention)
    return found


def _copies(mention: Mention, other: Mention) -> bool:
    """A later version that changes a number or a day says something new."""

    def gist(each: Mention) -> tuple[object, ...]:
        claim = each.claim
        return type(claim), claim.words, claim.when and claim.when.wording, each.where.giver, each.where.status

    texts = mention.claim.evidence.text, other.claim.evidence.text
    return gist(mention) == gist(other) and fuzz.partial_ratio(*texts) >= _SAME_SENTENCE
