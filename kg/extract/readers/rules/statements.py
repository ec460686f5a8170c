"""Direct and reported speech, and its speaker."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.nlp.quotes import Quote
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence
from kg.extract.readers.rules.pointing import units, wording
from kg.extract.readers.rules.speakers import Attribution, attributions, confirmations, introduced
from kg.extract.spans import Span
from kg.records import Statement

_SHORTEST_FLOATING_QUOTE = 4
_SHORTEST_REPORT = 3


@dataclass(frozen=True)
class Speech:
    """A statement, and the stretch of text that is in its speaker's voice."""

    start: int
    end: int
    speaker: Referent
    statement: Candidate


def find(document: Document) -> list[Speech]:
    found: list[Speech] = []
    last: Attribution | None = None
    last_passage = -2
    for number, (passage, quotes) in enumerate(_passages(document)):
        cues = [cue for sentence in passage for cue in attributions(sentence, document, quoting=bool(quotes))]
        if cues:
            found += _attributed(passage, quotes, cues)
            last, last_passage = cues[-1], number
        elif _floats(passage, quotes):
            if number - last_passage > 1:
                last = introduced(document, passage[0])
            if last:
                found.append(_speech(passage, last, "statement.floating", _spans(quotes), direct=True))
                last_passage = number
    confirming = [each for each in _confirmations(document) if not any(_overlap(each, other) for other in found)]
    return sorted([*found, *confirming, *_turns(document)], key=lambda speech: speech.start)


def _confirmations(document: Document) -> Iterator[Speech]:
    for sentence in document.sentences:
        for speaker, mention, words in confirmations(sentence, document):
            said = units(sentence, words.start, words.end)
            values = {"speaker": speaker, "mention": wording(sentence, mention), "text": said, "direct": False}
            passage = Span(sentence.start, sentence.end)
            statement = Candidate(
                kind=Statement, passage=passage, trigger=said, rule="statement.confirms", values=values
            )
            yield Speech(said.start, sentence.end, speaker, statement)


def _overlap(speech: Speech, other: Speech) -> bool:
    return speech.start < other.end and other.start < speech.end


def _turns(document: Document) -> Iterator[Speech]:
    """In a transcript, a speaker has the rest of the paragraph."""
    for _, sentences in groupby(document.sentences, lambda sentence: sentence.paragraph):
        first, *others = sentences
        speaker = first[0].referent if first[0].form == "@person" and first[0].text.isupper() else None
        turn = speaker and first.at("speech.turn", 0)
        if speaker and turn and turn.end < len(first):
            said = Span(first[turn.end].start, (others or [first])[-1].end)
            values = {"speaker": speaker, "mention": units(first, 0, 1), "text": said, "direct": True}
            passage = Span(first.start, said.end)
            statement = Candidate(kind=Statement, passage=passage, trigger=said, rule="statement.turn", values=values)
            yield Speech(said.start, said.end, speaker, statement)


def _passages(document: Document) -> Iterator[tuple[list[Sentence], list[Quote]]]:
    """Single sentences, or all those that one quotation runs through."""
    starts = [quote.start for quote in document.quotes]
    passage: list[Sentence] = []
    for sentence in document.sentences:
        passage.append(sentence)
        quotes = document.quotes[bisect_left(starts, passage[0].start) : bisect_left(starts, sentence.end)]
        runs_on = quotes and sentence.source[sentence.end : quotes[-1].end].strip()
        if not runs_on or sentence is document.sentences[-1]:
            yield passage, quotes
            passage = []


def _floats(passage: list[Sentence], quotes: list[Quote]) -> bool:
    """Whether the passage is nothing but quotation."""
    units = [unit for sentence in passage for unit in sentence.units if not unit.tokens[0].is_punct]
    return bool(quotes) and len(units) >= _SHORTEST_FLOATING_QUOTE and all(unit.quoted for unit in units)


def _attributed(passage: list[Sentence], quotes: list[Quote], cues: list[Attribution]) -> Iterator[Speech]:
    owned: dict[int, list[Quote]] = {}
    for quote in quotes:
        owned.setdefault(_owner(quote, cues), []).append(quote)
    text = passage[0].source
    for index, cue in enumerate(cues):
        own = owned.get(index, [])
        limit = cues[index + 1].start if index + 1 < len(cues) else cue.sentence.end
        reported = _reported(cue, limit, first=index == 0)
        whole = any(text[quote.start : quote.start + 1].isupper() and _ends_clause(text, quote) for quote in own)
        if reported and not whole and all(reported[0] <= quote.start and quote.end <= reported[1] for quote in own):
            yield _speech(passage, cue, "statement.reported", [reported], direct=False)
        elif own:
            yield _speech(passage, cue, "statement.quoted", _spans(own), direct=True)


def _ends_clause(text: str, quote: Quote) -> bool:
    return not quote.closed or any(mark in text[quote.end - 2 : quote.end + 2] for mark in ",.?!")


def _owner(quote: Quote, cues: list[Attribution]) -> int:
    """The cue that closely follows the quotation, else the last before it, else the first."""
    text = cues[0].sentence.source
    for index, cue in enumerate(cues):
        if 0 <= cue.start - quote.end <= 4 and any(mark in text[quote.end - 2 : cue.start] for mark in ",?!"):
            return index
    return max((index for index, cue in enumerate(cues) if cue.start < quote.start), default=0)


def _reported(cue: Attribution, limit: int, first: bool) -> tuple[int, int] | None:
    """The clause after "X said", or else the one before ", X said"."""
    if cue.needs_quote:
        return None
    sentence = cue.sentence
    rest = [n for n in range(cue.content, len(sentence)) if sentence[n].end <= limit]
    opening = [unit for unit in sentence.units if unit.end <= cue.start]
    trailing = first and len(opening) > _SHORTEST_REPORT and opening[-1].form in (",", '"')
    follows = len(rest) >= _SHORTEST_REPORT and sentence.first("speech.clause", rest[0], rest[-1] + 1)
    if follows and not (trailing and cue.may_trail):
        return sentence[rest[0]].start, sentence[rest[-1]].end
    dateline = sentence.at("speech.dateline", 0)
    first_word = sentence[dateline.end if dateline and dateline.end < len(opening) else 0]
    return (first_word.start, opening[-1].end) if trailing else None


def _spans(quotes: list[Quote]) -> list[tuple[int, int]]:
    return [(quote.start, quote.end) for quote in quotes]


def _speech(passage: list[Sentence], cue: Attribution, rule: str, spans: list[tuple[int, int]], direct: bool) -> Speech:
    start, end = min(passage[0].start, spans[0][0]), max(passage[-1].end, spans[-1][1])
    said = tuple(Span(*span) for span in spans)
    statement = Candidate(
        kind=Statement,
        passage=Span(start, end),
        trigger=said,
        rule=rule,
        values={
            "speaker": cue.speaker,
            "mention": wording(cue.sentence, cue.mention),
            "text": said,
            "direct": direct,
            "outlet": wording(cue.sentence, cue.outlet),
        },
    )
    return Speech(spans[0][0], spans[-1][1], cue.speaker, statement)
