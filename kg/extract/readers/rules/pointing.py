"""The spans of what the rules matched."""

from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.spans import Span, locate


def whole(sentence: Sentence) -> Span:
    return Span(sentence.start, sentence.end)


def units(sentence: Sentence, start: int, end: int) -> Span:
    return Span(sentence[start].start, sentence[min(end, len(sentence)) - 1].end)


def matched(sentence: Sentence, match: Match) -> Span:
    return units(sentence, match.start, match.end)


def wording(sentence: Sentence, words: str | None) -> Span | None:
    """For words that an earlier step took from this sentence."""
    return locate(sentence.source, words, whole(sentence))
