from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from kg.extract.candidates import Time
from kg.extract.entities import Document, Sides
from kg.extract.nlp.dates import date_of
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.extract.readers.rules.pointing import matched
from kg.extract.readers.rules.statements import Speech
from kg.records import Status


@dataclass
class Context:
    """What every rule may ask about the article."""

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

    def when(self, sentence: Sentence, start: int, end: int, status: Status) -> Time | None:
        found = date_of(sentence, start, end)
        return Time(matched(sentence, found), future=status is Status.PLANNED) if found else None
