"""Cuts an article into paragraphs and runs of text, each with the claims that rest on it."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from kg.interface.web import LinkedArticle
from kg.records import Claim, Event, Evidence, Role, Statement

Span = tuple[int, int]

_NOTES_OF_A_PARAGRAPH = 2
_LONG_LINE, _PIECE = 1_000, 300
# Three small letters before the stop, so that "U.S." and "Mr." end nothing.
_SENTENCE_END = re.compile(r"[a-z]{3}[.?!][\"”]? +(?=[\"“]?[A-Z])")


@dataclass(frozen=True)
class Run:
    """Text that is marked in one way throughout."""

    text: str
    claim: Claim | None
    """The claim whose own words these are."""
    unread: bool


@dataclass(frozen=True)
class Paragraph:
    stretches: list[tuple[bool, list[Run]]]
    """Runs, grouped by whether they lie in the sentence that the reader came to see."""
    claims: list[Claim]
    minor: list[Claim]
    """Folded away, so that the notes do not tear the text apart."""
    unread: bool


def paragraphs(
    linked: LinkedArticle, focus: Evidence | None, pinned: Container[str], full_text: bool
) -> Iterator[Paragraph]:
    """Without the full text, only the passages that the graph quotes. The `pinned` claims are never folded away."""
    text = linked.article.text
    claims = sorted((*linked.claims, *linked.rejected), key=lambda claim: claim.evidence.start)
    unread = not_understood(linked) if full_text else ()
    # Speech is marked last, because it often holds the words of the other claims.
    marked = sorted(linked.claims, key=lambda claim: (isinstance(claim, Statement), isinstance(claim, Event)))
    marks = [(span, claim) for claim in marked for span in _own_words(claim)]
    quoted = [(claim.evidence.start, claim.evidence.end) for claim in claims]
    lines = list(_lines(text)) if full_text else []
    for start, end in _joined([*lines, *quoted]):
        here = [mark for mark in marks if start <= mark[0][0] < end]
        missed = [(passage.start, passage.end) for passage in unread if passage.start < end and start < passage.end]
        wanted = [(focus.start, focus.end)] if focus else []
        edges = {edge for span in (*(span for span, _ in here), *missed, *wanted) for edge in span}
        runs = [
            (_within(left, wanted), Run(text[left:right], _claim_at(left, here), _within(left, missed)))
            for left, right in pairwise(sorted({start, end, *(edge for edge in edges if start < edge < end)}))
        ]
        stretches = [(focused, [run for _, run in group]) for focused, group in groupby(runs, lambda each: each[0])]
        noted = [claim for claim in claims if start <= claim.evidence.start < end]
        minor = [claim for claim in _minor(noted) if claim.id not in pinned]
        yield Paragraph(stretches, [claim for claim in noted if claim not in minor], minor, bool(missed))


def not_understood(linked: LinkedArticle) -> list[Evidence]:
    """The sentences that look like a release and gave none. One that gave an objection was understood."""
    objections = {objection.evidence for objection in linked.claims.objections}
    return [passage for passage in linked.claims.unread if passage not in objections]


def _lines(text: str) -> Iterator[Span]:
    """Many sources lose their paragraphs. A long line is cut between sentences, to keep each note near its words."""
    for line in re.finditer(r"[^\n]+", text):
        start, end = line.span()
        while len(line[0]) > _LONG_LINE and (stop := _SENTENCE_END.search(text, start + _PIECE, end)):
            yield start, stop.end()
            start = stop.end()
        yield start, end


def _minor(claims: Sequence[Claim]) -> list[Claim]:
    """Claims about captives always show. Roles, events and speech, in that order, fill the room that is left."""
    lesser: list[Claim] = [claim for kind in (Role, Event, Statement) for claim in claims if isinstance(claim, kind)]
    folded = lesser[max(0, _NOTES_OF_A_PARAGRAPH - (len(claims) - len(lesser))) :]
    return folded if len(folded) > 1 else []


def _own_words(claim: Claim) -> list[Span]:
    """Where the words that set a claim apart stand in the article. Failing those, its whole passage."""
    passage = claim.evidence
    # Where the words are a name and a title, they are joined by a colon.
    parts = [claim.words] if claim.words in passage.text else claim.words.split(": ")
    parts = parts[1:] if isinstance(claim, Event) and len(parts) > 1 else parts
    found = [(passage.start + at, len(part)) for part in parts if part and (at := passage.text.find(part)) >= 0]
    return [(start, start + length) for start, length in found] or [(passage.start, passage.end)]


def _joined(spans: Sequence[Span]) -> list[Span]:
    """Spans that overlap become one, so that a quotation over two paragraphs stays with its claim."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _within(position: int, spans: Sequence[Span]) -> bool:
    return any(start <= position < end for start, end in spans)


def _claim_at(position: int, marks: Sequence[tuple[Span, Claim]]) -> Claim | None:
    return next((claim for (start, end), claim in marks if start <= position < end), None)
