"""Leans the network's scores towards what the rules found, and away from what they rule out.

The network often trained without their hints, so it gives them less weight than they earn. The weights are in log odds,
and were set by hand on the tuning and reference articles, and on the sentences of the tests.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kg.extract.candidates import Candidate
from kg.extract.readers.model import heads
from kg.extract.readers.model.heads import Head
from kg.extract.readers.model.hints import family_of, is_at
from kg.extract.readers.model.nodes import Kind, Node, Part
from kg.extract.readers.model.pieces import Arrays
from kg.extract.readers.rules.releases.frames import frames
from kg.extract.readers.rules.releases.sifting import is_a_rescue, is_ordinary
from kg.records import Event, ReleaseKind, Status

WEIGHTS = {
    "told": 3.0,
    "told outright": 6.0,
    "status": 3.0,
    "kind": 2.0,
    "stated side": 5.0,
    "inferred side": 1.5,
    "date": 4.0,
    "unbacked deed": -1.0,
    "supposed deed": -5.0,
}
# For words that leave little doubt: "has freed", "each", "not true", "slain", "on bail".
_PLAIN = 12.0
_OWN_VERB = ("release.active", "release.passive", "release.split")
_HEADS = {head.name: head for head in heads.HEADS} | {"captivity": heads.HELD, "objection": heads.OBJECTOR}


@dataclass(frozen=True)
class _Scores:
    """Of one head at one node."""

    arrays: Arrays
    row: int
    head: Head

    def favour(self, field: str, value: object, weight: float) -> None:
        values = self.head.fields.get(field, heads.FLAG if field == "told" else ())
        if value in values:
            self.arrays["classes"][self.row, heads.COLUMNS[self.head.name, field].start + values.index(value)] += weight

    @property
    def is_hopeless(self) -> bool:
        no, yes = self.arrays["classes"][self.row, heads.COLUMNS[self.head.name, "told"]]
        return bool(yes - no < -3)


def lean(scores: Arrays, part: Part, by_rules: Sequence[Candidate]) -> None:
    with_heads = [(head, each) for each in by_rules if (head := _head_of(each))]
    for row, node in enumerate(part.nodes):
        here: dict[Head, list[Candidate]] = {}
        for head, candidate in with_heads:
            if is_at(candidate, node):
                here.setdefault(head, []).append(candidate)
        for head, candidates in here.items():
            _back(_Scores(scores, row, head), candidates, part)
        if heads.RELEASE in here and heads.HELD not in here:
            _Scores(scores, row, heads.HELD).favour("told", False, WEIGHTS["told"] / 2)
        if node.kind is Kind.NUMBER:
            _mind_the_wording(_Scores(scores, row, heads.RELEASE), node, is_backed=heads.RELEASE in here)


def _head_of(candidate: Candidate) -> Head | None:
    return _HEADS.get(candidate.values["kind"] if candidate.kind is Event else family_of(candidate))


def _back(scores: _Scores, candidates: list[Candidate], part: Part) -> None:
    values = candidates[0].values
    is_denied = scores.head is heads.RELEASE and values["status"] is Status.REFUSED
    is_a_deed = candidates[0].rule in _OWN_VERB and values["status"] is Status.COMPLETED
    scores.favour("told", True, WEIGHTS["told outright" if _is_outright(scores.head, values) else "told"])
    scores.favour("status", values.get("status"), _PLAIN if is_a_deed else WEIGHTS["status"])
    scores.favour("status", Status.COMPLETED, -_PLAIN * is_denied)
    scores.favour("kind", values.get("kind"), WEIGHTS["kind"])
    scores.favour("each", True, _PLAIN * (len(candidates) > 1))
    scores.favour("both_ways", True, _PLAIN * values.get("both_ways", False))
    _back_the_sides(scores, values, part)
    if scores.head is heads.RELEASE and (time := values["when"]):
        rows = [row for row, node in enumerate(part.nodes) if time.span.overlaps(node.span)]
        scores.arrays["dates"][heads.DATED.index(scores.head), scores.row, rows] += WEIGHTS["date"]


def _is_outright(head: Head, values: Mapping[str, Any]) -> bool:
    """The network has seen few objections and remainders, and the rules take both from plain wordings."""
    if head is not heads.RELEASE:
        return head is heads.OBJECTOR
    has_its_side = values["by"] and not values["by_inferred"]
    return bool(values["quantity"] and (has_its_side or values["kind"] is ReleaseKind.REMAINING))


def _back_the_sides(scores: _Scores, values: Mapping[str, Any], part: Part) -> None:
    pointers = scores.head.pointers
    actors = values.get("parties") or [values.get("principal" if name == "side" else name) for name in pointers]
    for pointer, actor in zip(pointers, actors, strict=True):
        if actor and actor.side and actor.side in part.parties:
            is_inferred = values.get(f"{pointer}_inferred", values.get("inferred"))
            weight = WEIGHTS["inferred side" if is_inferred else "stated side"]
            scores.arrays["parties"][heads.POINTERS.index(pointer), scores.row, part.parties.index(actor.side)] += (
                weight
            )


def _mind_the_wording(scores: _Scores, number: Node, *, is_backed: bool) -> None:
    """A false deed is the worst error, and the rules know many wordings that only look like one."""
    sentence = number.sentence
    if scores.is_hopeless:
        return  # Not worth the rules' time.
    if sentence.before("release.of_the_dead", number.start) or sentence.at("release.dead", number.end):
        scores.favour("bodies", True, _PLAIN)
    if sentence.at("release.over_years", number.end) and sentence.first("release.perfect", 0, number.start):
        scores.favour("kind", "overall_total", _PLAIN)
    if is_backed:
        return
    frame = next((each for each in frames(sentence) if each.captives.start == number.start), None)
    is_supposed = frame is not None and frame.modality.status is None
    scores.favour("status", Status.COMPLETED, WEIGHTS["supposed deed" if is_supposed else "unbacked deed"])
    if frame:
        is_ruled_out = is_a_rescue(frame) or is_ordinary(frame)
    else:
        # "Two officials said", and the 240 of "50 of the 240 hostages".
        is_ruled_out = bool(
            sentence.at("release.of_speakers", number.end) or sentence.before("release.of_a_whole", number.start)
        )
    if is_ruled_out:
        scores.favour("told", True, -_PLAIN)
