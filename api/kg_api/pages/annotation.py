"""Cuts an article into paragraphs and runs of text, each with the claims that rest on it."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from kg.interface.web import LinkedArticle
from kg.records import Claim, Event, Evidence, Role, Statement

Span = tuple[int, int]
Highlight = tuple[Span, Claim]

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
    highlights = _highlights(linked.claims)
    focused = [_span(focus)] if focus else []
    unread = [_span(passage) for passage in not_understood(linked)] if full_text else []
    lines = list(_lines(text)) if full_text else []
    quoted = [_span(claim.evidence) for claim in claims]

    for start, end in _joined([*lines, *quoted]):
        highlights_here = [(span, claim) for span, claim in highlights if start <= span[0] < end]
        unread_here = [(left, right) for left, right in unread if left < end and start < right]
        stretches = _stretches(text, (start, end), highlights_here, unread_here, focused)
        claims_here = [claim for claim in claims if start <= claim.evidence.start < end]
        minor = [claim for claim in _minor(claims_here) if claim.id not in pinned]
        major = [claim for claim in claims_here if claim not in minor]
        yield Paragraph(stretches, major, minor, bool(unread_here))


def _span(passage: Evidence) -> Span:
    return passage.start, passage.end


def _highlights(claims: Iterable[Claim]) -> list[Highlight]:
    """Where two overlap, the first wins. Speech is last, since it often holds other claims."""
    in_order = sorted(claims, key=lambda claim: (isinstance(claim, Statement), isinstance(claim, Event)))
    return [(span, claim) for claim in in_order for span in _own_words(claim)]


def _stretches(
    text: str, paragraph: Span, highlights: list[Highlight], unread: list[Span], focused: list[Span]
) -> list[tuple[bool, list[Run]]]:
    """Cuts a paragraph into runs wherever a marking starts or ends."""
    start, end = paragraph
    spans = [span for span, _ in highlights] + unread + focused
    cuts = {edge for edge in chain(*spans) if start < edge < end}
    stretches: list[tuple[bool, list[Run]]] = []
    for left, right in pairwise(sorted({start, *cuts, end})):
        in_focus = _within(left, focused)
        if not stretches or stretches[-1][0] != in_focus:
            stretches.append((in_focus, []))
        run = Run(text[left:right], _claim_at(left, highlights), _within(left, unread))
        stretches[-1][1].append(run)
    return stretches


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
    lesser: list[Claim] = []
    for kind in (Role, Event, Statement):
        lesser += [claim for claim in claims if isinstance(claim, kind)]
    always_shown = len(claims) - len(lesser)
    room = max(0, _NOTES_OF_A_PARAGRAPH - always_shown)
    folded = lesser[room:]
    return folded if len(folded) > 1 else []


def _own_words(claim: Claim) -> list[Span]:
    """Where the words that set a claim apart stand in the article. Failing those, its whole passage."""
    passage = claim.evidence
    # Where the words are a name and a title, they are joined by a colon.
    parts = [claim.words] if claim.words in passage.text else claim.words.split(": ")
    if isinstance(claim, Event) and len(parts) > 1:
        parts = parts[1:]
    spans = []
    for part in parts:
        if part and part in passage.text:
            start = passage.start + passage.text.index(part)
            spans.append((start, start + len(part)))
    return spans or [_span(passage)]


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


def _claim_at(position: int, highlights: Sequence[Highlight]) -> Claim | None:
    return next((claim for (start, end), claim in highlights if start <= position < end), None)
