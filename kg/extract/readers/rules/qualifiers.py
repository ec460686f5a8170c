"""Whether something happened. Every extractor asks here, and gets the cue that decided it."""

from dataclasses import dataclass

from kg.extract.nlp.patterns import family
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import Status

_GOVERNS_A_FUTURE = (Status.AGREED, Status.OFFERED, Status.PLANNED, Status.REFUSED)


@dataclass(frozen=True)
class Modality:
    status: Status | None
    """None where the event is only supposed: "if they are freed"."""
    cue: str | None = None
    stated: bool = True
    """False where nothing in the sentence says either way, as with a bare noun: "the release of 40"."""
    position: int | None = None
    """Where the cue is, if it is a word such as "demanded" that has a subject of its own."""


def clause_start(sentence: Sentence, position: int) -> int:
    return max((match.end for match in sentence.find("clause.boundary", 0, position)), default=0)


def of_verb(sentence: Sentence, verb: int) -> Modality:
    """From the auxiliaries of the verb, and failing those from the words that govern it."""
    group = sentence.before("verb.auxiliaries", verb)
    first = group.start if group else verb
    if condition := sentence.before("clause.conditional", first):
        word = sentence.form(condition.start)
        # "No truce unless they are freed" asks for it, as does the price of an offer. A bare "if" only supposes.
        price = word == "if" and sentence.first("clause.offer", 0, condition.start)
        return Modality(Status.DEMANDED if sentence.at("clause.insisting", condition.start) or price else None, word)
    if sentence.at("verb.present", first) and (later := sentence.before("clause.future_time", first)):
        # "Talks will start after 40 have been freed"
        insisting = sentence.first("clause.insisting", later.start, first)
        return Modality(Status.DEMANDED, sentence.words(insisting)) if insisting else Modality(None)
    if sentence.before("verb.not_quite", verb):
        return Modality(None)
    if negation := sentence.first("negation", first, verb) or sentence.before("negated_subject", first):
        return Modality(Status.REFUSED, sentence.words(negation))
    start = clause_start(sentence, first)
    outer = _governing(sentence, start, first + (sentence.form(first) == "to"))
    kinds = (name.rpartition(".")[2] for name in family("auxiliary") if sentence.first(name, first, verb + 1))
    kind = next(kinds, "past" if sentence.at("verb.finite_past", verb) else None)
    if sentence.before("verb.reported_past", verb):
        kind = "past"
    if kind == "dependent" or (kind == "past" and not group and sentence.before("verb.subjunctive", verb)):
        return _of_infinitive(sentence, first, outer)
    if kind == "past":
        denial = sentence.before("denial", first) or sentence.first("called_false", verb)
        return (
            Modality(Status.REFUSED, sentence.text(denial.start, denial.start + 2))
            if denial
            else Modality(Status.COMPLETED)
        )
    if kind:
        own = Modality(Status(kind), sentence.text(first, verb) or None)
        # In "they demanded 20 and would free 5", the demand does not reach the second verb.
        if outer and outer.status is not Status.COMPLETED and outer.status in (own.status, *_GOVERNS_A_FUTURE):
            return outer
        return _in_the_frame(sentence) or own
    # A participle or gerund has no tense of its own.
    if sentence.before("verb.outcome", verb) and not sentence.first("clause.unreal", start, verb):
        return Modality(Status.COMPLETED)  # "They made a swap, releasing 40"
    if sentence.at("verb.present", first) and sentence.first("clause.terms") and (frame := _in_the_frame(sentence)):
        return frame  # "Under the plan, Cuba frees 40"
    if outer:
        return outer
    modality = _from_the_clause(sentence, start, verb)
    unproven = modality.status is Status.COMPLETED and sentence.at("gerund", verb) and not _was_done(sentence, verb)
    return Modality(None, stated=False) if unproven else modality


def _was_done(sentence: Sentence, gerund: int) -> bool:
    """ "By freeing 40" is a deed, and "foresees Cuba freeing 40" or "rules for freeing 40" are not."""
    foreseen = sentence.before("clause.present", gerund, clause_start(sentence, gerund))
    return bool(sentence.before("verb.done_gerund", gerund)) and not foreseen


def _of_infinitive(sentence: Sentence, first: int, outer: Modality | None) -> Modality:
    frame = _in_the_frame(sentence)
    if frame and sentence.before("verb.obliged", first):
        return frame  # "Was asked to free 40 under the deal" is what the deal provides.
    if outer and outer.status is Status.COMPLETED and not sentence.at("cue_of_success", outer.position or 0):
        outer = None  # "Welcomed the effort to free" reports no deed.
    return outer or frame or Modality(None)


def of_participle(sentence: Sentence, phrase: int) -> Modality:
    """ "The 40 freed on Monday" is a deed, but "wants 40 freed" and "would see 40 freed" are not."""
    if governor := sentence.before("verb.with_object_and_participle", phrase):
        if sentence.at("cue.demanded", governor.start):
            return Modality(Status.DEMANDED, sentence[governor.start].text, position=governor.start)
        return of_verb(sentence, governor.start)
    return Modality(Status.COMPLETED)


def of_noun(sentence: Sentence, start: int, end: int) -> Modality:
    """From the words before the noun, else from what the sentence says of it."""
    if sentence.before("dated_noun", start) and not sentence.first("clause.ahead"):
        return Modality(Status.COMPLETED)
    opening = clause_start(sentence, start)
    outer = _governing(sentence, opening, start)
    if (
        outer
        and outer.status is Status.COMPLETED
        and outer.position is not None
        and sentence.before("verb.auxiliaries", outer.position)
    ):
        return of_verb(sentence, outer.position)  # "Will complete the release" has not completed it.
    if outer and outer.status is Status.COMPLETED and sentence.first("clause.unreal", outer.position or 0, start):
        outer = None
    if sentence.before("clause.purpose", start) and (outer is None or outer.status is Status.COMPLETED):
        return Modality(None, stated=False)  # "Met to secure the release of 40" is an aim.
    predicate = sentence.which("predicate", end)
    if outer and not (predicate and predicate[0] == Status.REFUSED and outer.status is Status.PLANNED):
        return outer
    if predicate:
        return Modality(Status(predicate[0]), sentence.words(predicate[1].get("cue") or predicate[1]))
    modality = _from_the_clause(sentence, opening, start)
    # "Pondered the release of 40": a verb that no rule knows may mean anything.
    unknown = sentence.before("verb.with_object", start) or (
        sentence.before("indefinite_subject", start) and not sentence.at("took_place", end)
    )
    return Modality(None, stated=False) if unknown and modality.status is Status.COMPLETED else modality


def of_deed(sentence: Sentence, start: int, end: int) -> Modality:
    """For a noun such as "release", which is as often hoped for as done. It is done only where some word shows it."""
    modality = of_noun(sentence, start, end)
    shown = sentence.before("deed.before", start) or sentence.at("deed.after", end)
    if modality.status is Status.COMPLETED and not modality.stated and not shown:
        return Modality(None, stated=False)
    return modality


def condition(sentence: Sentence, end: int) -> str | None:
    found = sentence.first("condition", end) or sentence.at("condition", 0)
    return sentence.words(found) if found else None


def exception(sentence: Sentence, start: int, end: int | None) -> str | None:
    found = sentence.first("exception", start, end)
    return sentence.words(found) if found else None


def _governing(sentence: Sentence, start: int, end: int) -> Modality | None:
    """The nearest cue in the clause. "Rejected a deal to free" is a refusal, so one of those reaches further."""
    cues: list[tuple[Match, Status]] = [
        (match, Status(name.rpartition(".")[2])) for name in family("cue") for match in sentence.find(name, start, end)
    ]
    cues = [(match, status) for match, status in cues if not sentence.first("clause.new_verb", match.end, end)]
    if not cues:
        return None
    nearest, status = max(cues, key=lambda cue: (cue[0].end, -cue[0].start))
    if status is Status.DEMANDED and sentence.before("cue_after_a_deal", nearest.end):
        status = Status.AGREED  # "The truce, which Cuba brokered, calls for"
    if status is not Status.REFUSED:
        if negation := sentence.before("negated_cue", nearest.start, start):
            return Modality(Status.REFUSED, sentence.text(negation.start, nearest.end))
        if sentence.before("cue_of_a_dispute", nearest.start):
            return Modality(status, sentence.words(nearest), position=nearest.start)  # "Stalled over a demand"
        if sentence.at("cue_noun", nearest.end - 1) and (outer := _governing(sentence, start, nearest.start)):
            weaker = outer.status in (Status.REFUSED, Status.OFFERED, Status.DEMANDED)
            if weaker or (outer.status is Status.AGREED and status is not Status.AGREED):
                return outer
    return Modality(status, sentence.words(nearest), position=nearest.start)


def _in_the_frame(sentence: Sentence) -> Modality | None:
    """ "Under the deal" and its like set the status of any future in the sentence."""
    for name in family("frame"):
        if frame := sentence.first(name):
            return Modality(Status(name.rpartition(".")[2]), sentence.words(frame))
    return None


def _from_the_clause(sentence: Sentence, start: int, position: int) -> Modality:
    if unreal := sentence.first("clause.unreal", start, position):
        return _in_the_frame(sentence) or Modality(Status.PLANNED, sentence.words(unreal), stated=False)
    return Modality(Status.COMPLETED, stated=False)
