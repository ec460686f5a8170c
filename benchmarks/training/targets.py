"""Turns the large model's answers into what the network should say at each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from kg.extract.candidates import Candidate
from kg.extract.entities import Document
from kg.extract.grounding import NotInText, claim_of
from kg.extract.nlp.referent import Referent
from kg.extract.readers.llm.answer import parse_answer
from kg.extract.readers.llm.items import ItemAligner
from kg.extract.readers.llm.names import Names
from kg.extract.readers.llm.passages import Passages
from kg.extract.readers.llm.prompting import questions
from kg.extract.readers.model import heads
from kg.extract.readers.model.heads import Head
from kg.extract.readers.model.nodes import Kind, Node, Part
from kg.extract.readers.model.selection import cue_of
from kg.extract.readers.model.times import value_of
from kg.extract.spans import Span, occurrences
from kg.records import Captivity, Event, Function, Objection, Release, Role, slug

_BY_NAME = {head.name: head for head in heads.HEADS}


@dataclass(frozen=True)
class Target:
    """One fact. An answer quotes it once, so other nodes may tell it too, or may not."""

    head: str
    quoted: int | None
    """None where another part has the quotation."""
    allowed: list[int]
    fields: dict[str, int]
    parties: list[tuple[int, ...]]
    """Each right choice. Empty where the part lacks the party."""
    dates: list[int]
    """The rows that give its date. Empty where none does."""


def taught(document: Document, answers: Sequence[str]) -> list[Candidate]:
    """This changes the sides of the document's people, so take the inputs first."""
    passages = Passages(document)
    names = Names(document, passages)
    found = [
        each
        for question, content in zip(questions(document.article), answers, strict=True)
        for each in ItemAligner(document, passages, names, Span(question.start, question.end)).align(
            parse_answer(content)
        )
    ]
    return [each for each in found if isinstance(each, Candidate)]


class Targets:
    def __init__(self, document: Document, part: Part, candidates: list[Candidate]) -> None:
        self._document, self._part, self._candidates = document, part, candidates

    def __iter__(self) -> Iterator[Target]:
        for candidate in self._candidates:
            try:
                claim = claim_of(candidate, self._document)
            except NotInText:
                continue
            values = candidate.values
            if isinstance(claim, Release | Captivity):
                yield from self._of_captives(candidate, claim)
            elif isinstance(claim, Event):
                yield self._of_event(candidate, claim)
            elif isinstance(claim, Objection):
                against = values["against"]
                fields = {"against": against.about or "release"} if against else {}
                yield self._target(heads.OBJECTOR, candidate, self._naming(values["objector"]), fields)
            elif isinstance(claim, Role) and claim.function is Function.MEDIATOR:
                yield self._target(heads.MEDIATOR, candidate, self._naming(values["holder"]), {})
            elif isinstance(claim, Role) and claim.function is Function.NEGOTIATOR:
                target = self._target(heads.NEGOTIATOR, candidate, self._naming(values["holder"]), values)
                yield replace(target, parties=self._choices((values["holder"].party,)))

    def _of_captives(self, candidate: Candidate, claim: Release | Captivity) -> Iterator[Target]:
        values = dict(candidate.values)
        head, dates = heads.HELD, []
        if isinstance(claim, Release):
            head, dates = heads.RELEASE, self._dates(candidate, claim)
            values["kind"] = "overall_total" if claim.over_many_swaps else str(claim.kind)
            values["each"] = self._is_mirrored(candidate)
            values["in_exchange"] = values["reported_exchange"] is not None
        parties = self._choices(tuple(values[pointer] for pointer in head.pointers))
        for allowed in self._places(candidate, claim):
            is_a_name = bool(allowed) and self._part.nodes[allowed[0]].kind is Kind.NAME
            fields = values | {"each": False, "kind": "group"} if is_a_name else values
            yield replace(self._target(head, candidate, allowed, fields), parties=parties, dates=dates)

    def _places(self, candidate: Candidate, claim: Release | Captivity) -> Iterator[list[int]]:
        nodes = list(enumerate(self._part.nodes))
        if claim.quantity:
            # From the text, since a rate has no value in its claim.
            units = self._document.units_in(candidate.values["quantity"])
            counts = [unit.quantity.value for unit in units if unit.quantity]
            yield [row for row, node in nodes if node.unit.quantity and node.unit.quantity.value in counts]
        yield from map(self._naming, candidate.values["named"])
        if not claim.quantity and not claim.named:
            yield [row for row, node in nodes if cue_of(node.unit.form) in ("release", "exchange")]

    def _is_mirrored(self, release: Candidate) -> bool:
        ours = release.values
        mirror = (ours["quantity"], ours["to"], ours["by"])
        others = (each.values for each in self._candidates if each.kind is Release and each is not release)
        return all(mirror) and any((each["quantity"], each["by"], each["to"]) == mirror for each in others)

    def _of_event(self, candidate: Candidate, claim: Event) -> Target:
        cues = [row for row, node in enumerate(self._part.nodes) if node.kind is Kind.CUE]
        fitting = [row for row in cues if cue_of(self._part.nodes[row].unit.form) == claim.kind]
        head = _BY_NAME[claim.kind]
        target = self._target(head, candidate, fitting, candidate.values)
        if target.quoted is None:
            quoted = self._target(head, candidate, cues, {}).quoted
            target = replace(target, quoted=quoted)
        pairs = (pair for sides in combinations(candidate.values["sides"], 2) for pair in product(*sides))
        parties = [choice for pair in pairs for choice in self._choices(pair)]
        return replace(target, allowed=cues, parties=parties, dates=self._dates(candidate, claim))

    def _target(self, head: Head, candidate: Candidate, allowed: list[int], values: Any) -> Target:
        nodes, quote = self._part.nodes, candidate.trigger
        assert isinstance(quote, Span)
        inside = [row for row in allowed if candidate.passage.covers(nodes[row].span)]
        quoted = min(inside, key=lambda row: (quote.distance(nodes[row].span), _is_a_verb(nodes[row])), default=None)
        if quoted is None and head.at != (Kind.CUE,) and candidate.kind in (Role, Release, Captivity):
            # "He was freed" is about the name before it.
            names = [row for row in allowed if nodes[row].kind is Kind.NAME and nodes[row].span.distance(quote) < 300]
            quoted = min(names, key=lambda row: quote.distance(nodes[row].span), default=None)
        fields = {name: each.index(values[name]) for name, each in head.fields.items() if values.get(name) in each}
        return Target(head.name, quoted, allowed, fields, [], [])

    def _naming(self, actor: Referent) -> list[int]:
        """The nodes that stand for somebody, although the entities may have cut the name otherwise."""
        nodes = [(row, node) for row, node in enumerate(self._part.nodes) if node.referent]
        meant: set[Referent | None] = {
            node.referent for _, node in nodes if node.referent and _is_called(node.referent, actor)
        }
        if not meant:
            spans = list(occurrences(self._document.article.text, actor.label))
            touching = [node for _, node in nodes if any(map(node.span.overlaps, spans))]
            longest = max(touching, key=lambda node: node.span.end - node.span.start, default=None)
            meant = {longest.referent} if longest else set()
        return [row for row, node in nodes if node.referent in meant or node.party is actor]

    def _choices(self, parties: tuple[Referent | None, ...]) -> list[tuple[int, ...]]:
        columns = [self._column(party) if party else 0 for party in parties]
        found = tuple(column for column in columns if column is not None)
        is_one_party = len(found) == 2 and found[0] == found[1] != 0
        return [found] if len(found) == len(parties) and not is_one_party else []

    def _column(self, party: Referent) -> int | None:
        parties = self._part.parties
        if party in parties:
            return parties.index(party)
        called = [column for column, each in enumerate(parties) if each and _is_called(each, party)]
        if called or party.known:
            return next(iter(called), None)
        meant = (self._part.nodes[row].party for row in self._naming(party))
        return next((parties.index(each) for each in meant if each and not each.is_state), None)

    def _dates(self, candidate: Candidate, claim: Release | Event) -> list[int]:
        part, article, time = self._part, self._document.article, candidate.values["when"]
        if claim.when is None:
            return [part.no_date]
        dates = [(row, node) for row, node in enumerate(part.nodes) if node.kind is Kind.DATE]
        rows = [row for row, node in dates if node.span.overlaps(time.span)]
        if claim.when.value is None:
            return rows or [part.no_date]
        rows += [row for row, node in dates if value_of(node, article, future=time.future) == claim.when.value]
        return sorted({*rows, part.today} if claim.when.value == article.date else set(rows))


def _is_called(referent: Referent, actor: Referent) -> bool:
    return referent is actor or slug(actor.label) in map(slug, (referent.label, *referent.aliases))


def _is_a_verb(node: Node) -> bool:
    return node.unit.head.pos_ == "VERB"
