"""Finds a model's count in its sentence, where the number counts people and not years or money."""

import re

from kg.extract.entities import Document
from kg.extract.spans import Span, occurrences

_CONTEXT = 12  # characters
# What stands before and after a number that is only part of one, or that measures something else.
_BEFORE = re.compile(r"([$€£]|\d[,.:]|[A-Z]-|\baged? )$")
_AFTER = re.compile(r"[,.:]\d|%|[ -](years?|months?|weeks?|days?|hours?|per ?cent|dollars|euros|km|miles)\b")
_YEAR = re.compile(r"\b(since|in|until) (19|20)\d\d$")


def find_count(count: str, quote: Span, passage: Span, document: Document) -> Span | None:
    spans = [span for span in occurrences(document.article.text, count, passage) if _counts_people(span, document)]
    if count.split() and not spans:
        # "12" where the text has "twelve", or "at least 12" where it has other words before the number.
        last_word = count.split()[-1].replace(",", "").lower()
        for unit in document.units_in(passage):
            span = Span(unit.start, unit.end)
            is_the_same = unit.quantity and last_word in (str(unit.quantity.value), unit.text.split()[-1].lower())
            if is_the_same and _counts_people(span, document):
                spans.append(span)
    return min(spans, key=quote.distance, default=None)


def _counts_people(span: Span, document: Document) -> bool:
    text, start = document.article.text, max(0, span.start - _CONTEXT)
    is_a_name = all(unit.form in ("@party", "@person", "@place") for unit in document.units_in(span))
    if is_a_name and span.words(text).istitle():
        return False
    return not (
        _BEFORE.search(text, start, span.start) or _AFTER.match(text, span.end) or _YEAR.search(text, start, span.end)
    )
