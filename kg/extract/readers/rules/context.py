from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from kg.extract.entities import Document, Sides
from kg.extract.nlp.dates import date_of
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.extract.readers.rules.statements import Speech
from kg.records import Actor, Status, When


@dataclass
class Context:
    """What every extractor may ask about the article."""

    document: Document
    sides: Sides
    speech: list[Speech]

    @cached_property
    def captivity_words(self) -> int:
        """How much the article is about captives. "Prisoner exchange" counts twice."""
        names = ("release.captivity_word", "exchange.noun")
        return sum(len(list(sentence.find(name))) for sentence in self.document.sentences for name in names)

    @cached_property
    def reports_a_swap(self) -> bool:
        return any(sentence.first("exchange.noun") for sentence in self.document.sentences)

    def speaker(self, sentence: Sentence, position: int) -> Referent | None:
        """Who says the word at this position, if not the article itself."""
        offset = sentence[position].start
        index = bisect_right(self.speech, offset, key=lambda speech: speech.start) - 1
        return self.speech[index].speaker if index >= 0 and offset < self.speech[index].end else None

    def source(self, sentence: Sentence, position: int) -> Actor | None:
        return actor(self.speaker(sentence, position))

    def when(self, sentence: Sentence, start: int, end: int, status: Status) -> When | None:
        return date_of(sentence, start, end, self.document.article.date, future=status is Status.PLANNED)


def actor(referent: Referent | None) -> Actor | None:
    return referent.actor if referent else None
