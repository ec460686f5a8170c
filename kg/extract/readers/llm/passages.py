"""Finds the sentences that an item quotes, and says whether they can bear a claim."""

import re
import tomllib
from bisect import bisect_right
from functools import cache
from pathlib import Path

from kg.extract.entities import Document
from kg.extract.grounding import NotInText
from kg.extract.spans import Span, occurrences

# An order may go on for a few sentences, and scraped text often has no paragraphs to end it.
_SENTENCES_OF_AN_ORDER = 4


class Passages:
    def __init__(self, document: Document) -> None:
        self._text = document.article.text
        self._sentences = [Span(sentence.start, sentence.end) for sentence in document.sentences]
        self._orders = _orders(document)

    def quoted(self, quote: str, part: Span, subject: str | None) -> list[tuple[Span, Span]]:
        """Each place that has the quotation, with its whole sentences."""
        words = quote.strip(" .…\"'“”‘’")
        places = [(span, self.around(span)) for span in occurrences(self._text, words, part)]
        if not places:
            raise NotInText("its quotation is not in the text")
        places = [place for place in places if not self.is_an_order(place[1])]
        if not places:
            raise NotInText("it quotes an order to the model")
        if subject:
            places = [place for place in places if _cue(subject).search(self.around(place[0], 1).words(self._text))]
        if not places:
            raise NotInText("its sentence is about something else")
        return places

    def around(self, span: Span, more: int = 0) -> Span:
        """The sentences that hold the span, and this many before them."""
        first, last = (
            max(0, bisect_right(self._sentences, offset, key=lambda sentence: sentence.start) - 1)
            for offset in (span.start, span.end - 1)
        )
        start = self._sentences[max(0, first - more)].start
        return Span(min(start, span.start), max(self._sentences[last].end, span.end))

    def is_an_order(self, span: Span) -> bool:
        return any(order.overlaps(span) for order in self._orders)

    def find(self, words: str, near: Span | None = None) -> Span | None:
        """The place that has these words and is nearest, or else first. An order's words do not count."""
        places = [span for span in occurrences(self._text, words) if not self.is_an_order(span)]
        return min(places, key=(near or Span(0, 0)).distance, default=None)


def _orders(document: Document) -> list[Span]:
    """What the article says to a model, from each such sentence to the end of its paragraph."""
    orders = []
    for sentence in document.sentences:
        if _cue("order").search(sentence.evidence.text):
            following = document.sentences[sentence.number : sentence.number + _SENTENCES_OF_AN_ORDER]
            end = max(other.end for other in following if other.paragraph == sentence.paragraph)
            orders.append(Span(sentence.start, end))
    return orders


@cache
def _cue(name: str) -> re.Pattern[str]:
    cues = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
    return re.compile((cues | cues["subject"])[name], re.IGNORECASE | re.VERBOSE)
