"""Chooses when a release or an event was, or leaves it undated."""

from collections import defaultdict
from datetime import timedelta

from kg.extract.candidates import Time
from kg.extract.readers.model.nodes import Kind, Node
from kg.extract.readers.model.readings import Reading
from kg.extract.readers.model.times import day_of_publication, value_of
from kg.records import Article

_SURE_ENOUGH = 0.35
_FRESH_DAYS = 2
_AHEAD = ("will", "shall", "to", "'ll")


def time_of(reading: Reading, article: Article, *, future: bool | None) -> Time | None:
    """`future` is None where the status does not tell: a truce is agreed on Monday, and will start on Friday."""
    part, chances = reading.part, reading.dates
    times: dict[int, Time] = {}
    for row in (each for each in chances if each < len(part.nodes)):
        node = part.nodes[row]
        ahead = _is_ahead(node) if future is None or node.sentence is not reading.node.sentence else future
        # The "Monday" of an earlier deed is not the day of a planned one.
        if future in (None, ahead):
            times[row] = Time(node.span, ahead, value_of(node, article, future=ahead) or "")
    if day_of_publication(article) and not future:
        times[part.today] = Time(_deed(reading).span, reading=article.date, is_news=True)
    # "Tuesday", "today" and the day of publication may all be one day.
    by_day: dict[object, float] = defaultdict(float)
    for row, time in times.items():
        by_day[time.reading or row] += chances[row]
    if not by_day or max(by_day.values()) < max(_SURE_ENOUGH, 0.6 * chances[part.no_date]):
        return None
    day = max(by_day, key=by_day.__getitem__)
    rows = [row for row, time in times.items() if (time.reading or row) == day]
    # Words of time are better evidence than the day of publication.
    return times[max(rows, key=lambda row: chances[row] / (10 if row == part.today else 1))]


def is_fresh(time: Time | None, article: Article) -> bool:
    """Whether it was in the last few days, and so is no background."""
    today = day_of_publication(article)
    day = (time and time.reading) or ""
    return today is not None and len(day) == len("YYYY-MM-DD") and day >= str(today - timedelta(days=_FRESH_DAYS))


def _deed(reading: Reading) -> Node:
    """The word that stands for the day of publication, where the news has no words of time."""
    node = reading.node
    cues = [each for each in reading.part.nodes if each.kind is Kind.CUE and each.sentence is node.sentence]
    return min(cues, key=lambda cue: cue.span.distance(node.span), default=node)


def _is_ahead(date: Node) -> bool:
    verb = next((token for token in date.unit.head.ancestors if token.pos_ in ("VERB", "AUX")), None)
    return verb is not None and any(child.dep_ == "aux" and child.lower_ in _AHEAD for child in verb.children)
