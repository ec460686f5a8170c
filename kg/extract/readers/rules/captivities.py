"""Who, or how many, are still held."""

from collections.abc import Iterator, Sequence

from kg.extract.candidates import Candidate
from kg.extract.entities.sides import allied
from kg.extract.nlp.grammar import acting_side
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules.captives import Captives, holder_after, phrases
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.pointing import units, whole, wording
from kg.records import Captivity, Release, Status


def find(context: Context, releases: Sequence[Release]) -> Iterator[Candidate]:
    freed = {(release.evidence.start, release.words) for release in releases if release.status is Status.COMPLETED}
    for sentence in context.document.sentences if context.captivity_words else ():
        if not sentence.first("captivity.sign"):
            continue
        for captives in phrases(sentence):
            words = sentence.text(captives.start, captives.end)
            still_held = (captives.quantity or captives.named) and (sentence.start, words) not in freed
            if still_held and (found := _held(sentence, captives)):
                captivity = _captivity(sentence, captives, *found, context)
                # Outside a conflict or a swap, those held are a court's business.
                if context.sides.main or (context.reports_a_swap and captivity.values["holder"]):
                    yield captivity


def _held(sentence: Sentence, captives: Captives) -> tuple[str, Match] | None:
    if (match := sentence.before("captivity.active", captives.start)) and (captives.description or captives.named):
        rule = "active"
    elif (captives.description or captives.named or sentence.at("captivity.said_of_a_number", captives.end)) and (
        match := sentence.at("captivity.after", captives.end)
    ):
        rule = "passive"
    elif captives.plainly_captive and (match := sentence.at("captivity.remain", captives.end)):
        rule = "remain"
    else:
        return None
    return None if sentence.first("captivity.over", match.start - 4, match.end) else (rule, match)


def _captivity(sentence: Sentence, captives: Captives, rule: str, match: Match, context: Context) -> Candidate:
    stated = acting_side(sentence, match.groups["verb"].start) if rule == "active" else None
    stated = stated or holder_after(sentence, captives.end, match.end + 8, context.sides.main or ())
    inferred = None if stated else _likely_holder(sentence, captives, context)
    return Candidate(
        kind=Captivity,
        passage=whole(sentence),
        trigger=units(sentence, captives.start, captives.end),
        rule=f"captivity.{rule}",
        values={
            "source": context.speaker(sentence, captives.start),
            "holder": stated or inferred,
            "holder_inferred": inferred is not None,
            "quantity": units(sentence, captives.start, captives.start + 1) if captives.quantity else None,
            "captives": wording(sentence, captives.description),
            "named": captives.named,
            "when": context.when(sentence, match.start, match.start, Status.HELD) if rule == "active" else None,
        },
    )


def _likely_holder(sentence: Sentence, captives: Captives, context: Context) -> Referent | None:
    pair = context.sides.pair_at(sentence) or ()
    if captives.owner and any(allied(captives.owner, side) for side in pair):
        return next(context.sides.combatant(side) for side in pair if not allied(captives.owner, side))
    taken = sentence.first("release.victims", captives.start, captives.end)
    return next((side for side in map(context.sides.combatant, pair) if side.is_group), None) if taken else None
