"""The wordings that tie a phrase of captives to a release."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kg.extract.nlp.grammar import acting_side, subject
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.extract.readers.rules import qualifiers
from kg.extract.readers.rules.captives import Captives, holder_after, phrases
from kg.extract.readers.rules.qualifiers import Modality
from kg.records import ReleaseKind, Status


@dataclass
class Frame:
    """What one sentence says outright about the release of some captives."""

    sentence: Sentence
    captives: Captives
    rule: str
    trigger: Match
    modality: Modality
    agent: Referent | None = None
    """The side that lets them go."""
    receiver: Referent | None = None
    kind: ReleaseKind | None = None
    with_frame: "Frame | None" = None
    """An earlier frame that goes the same way."""
    against_frame: "Frame | None" = None
    """An earlier frame that goes the other way."""
    part: bool = False


def frames(sentence: Sentence) -> Iterator[Frame]:
    yield from _one_for_one(sentence)
    previous: Frame | None = None
    waiting: list[Captives] = []
    for captives in phrases(sentence):
        if captives.is_whole:
            # Of "freed 250 of the 750 that it is to release", only the relative clause is about the 750.
            if (whole := _before_trigger(sentence, captives)) and whole.rule in ("relative", "participle"):
                yield whole
            continue
        of_whom = sentence.at("captives.of_whom", captives.start + 1) or sentence.before(
            "captives.of_whom", captives.start
        )
        if waiting and not captives.description and of_whom:
            captives = replace(waiting[0], start=captives.start, end=captives.end, quantity=captives.quantity, named=())
        frame = (
            _tally(sentence, captives)
            or _each_way(sentence, captives, previous)
            or _gapped(sentence, captives, previous)
            or _continued(sentence, captives, previous)
            or _after_trigger(sentence, captives)
            or _before_trigger(sentence, captives)
            or _in_return(sentence, captives, previous)
            or _after_noun(sentence, captives)
            or _wanted(sentence, captives)
            or _itemised(sentence, captives)
            or _by_the_parse(sentence, captives)
            or _moved(sentence, captives)
        )
        if frame is None:
            waiting = [captives]
            continue
        if previous and frame.rule == "participle" and sentence.before("release.absolute", captives.start):
            frame = replace(frame, modality=previous.modality)  # "... are to be freed, with 150 released in return"
        if previous and frame.receiver and frame.receiver is previous.agent and captives.quantity:
            frame.against_frame = frame.against_frame or previous  # "Cuba freed 30 and got back 12"
        # In "50 soldiers and 20 civilians were freed", the first shares the verb of the second.
        if waiting and frame.trigger.start >= captives.end and _joins(sentence, waiting[0], captives):
            yield replace(frame, captives=waiting[0])
        yield frame
        previous, waiting = frame, []


def _joins(sentence: Sentence, first: Captives, second: Captives) -> bool:
    joint = sentence.at("release.joined", first.end)
    return bool(first.quantity and joint and joint.end >= second.start)


def _after_trigger(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "Freed 40", "set 40 free", "brought home 40"."""
    for rule in ("active", "swap", "back", "split", "along"):
        match = sentence.before(f"release.frame.{rule}", captives.start)
        if match is None or (rule == "split" and not sentence.at("release.split_end", captives.end)):
            continue
        trigger = match.groups["trigger"]
        describes = sentence.before("release.as_adjective", trigger.start) and not sentence.at("gerund", trigger.start)
        if describes or (rule == "along" and not captives.quantity):
            return None
        side = None if sentence.before("release.no_doer", trigger.start) else doer(sentence, trigger.start)
        frame = Frame(sentence, captives, rule, trigger, qualifiers.of_verb(sentence, trigger.start))
        own = side is captives.owner or sentence.before("release.with_effort", trigger.start)
        receives = sentence.at("release.receiving", trigger.start) or (rule == "back" and own)
        return replace(frame, receiver=side) if receives else replace(frame, agent=side)
    return None


def _after_noun(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "The release of 40"."""
    match = sentence.before("release.frame.nominal", captives.start)
    if match is None:
        return None
    trigger = match.groups["trigger"]
    owner = sentence.referents(sentence.before("release.owner", trigger.start) or match.get("agent"))
    modality = qualifiers.of_deed(sentence, trigger.start, captives.end)
    frame = Frame(sentence, captives, "nominal", trigger, modality, agent=owner[-1].side if owner else None)
    if sentence.form(trigger.start) == "return" and (announced := sentence.before("release.announcing", trigger.start)):
        return replace(frame, receiver=doer(sentence, announced.start))
    if frame.agent is None and (carrying_out := sentence.before("release.carrying_out", trigger.start)):
        return replace(frame, agent=doer(sentence, carrying_out.start))
    return frame


def _wanted(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "Demanded 200 of their men"."""
    match = sentence.before("release.frame.wanted", captives.start)
    if match is None and sentence.at("release.out", captives.end):
        match = sentence.before("release.frame.wanted_out", captives.start)
    if match is None or not captives.quantity or not (captives.plainly_captive or captives.owner):
        return None
    trigger = match.groups["trigger"]
    modality = Modality(Status.DEMANDED, sentence.words(trigger))
    return Frame(sentence, captives, "wanted", trigger, modality, receiver=doer(sentence, trigger.start))


def _itemised(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "The freed hostages include 13 women"."""
    match = sentence.before("release.frame.itemised", captives.start) if captives.quantity else None
    done = Modality(Status.COMPLETED)
    return Frame(sentence, captives, "itemised", match.groups["trigger"], done, part=True) if match else None


def _by_the_parse(sentence: Sentence, captives: Captives) -> Frame | None:
    """A subject that is too far from "were freed" for the patterns."""
    if not (captives.quantity and captives.description) or sentence.at("release.and_a_number", captives.end):
        return None  # The first of a list takes the frame of the last.
    for trigger in sentence.find("release.freed", captives.end):
        head = subject(sentence, trigger.start) if sentence.before("be", trigger.start) else None
        if head is not None and captives.start <= head < captives.end:
            return Frame(sentence, captives, "parsed", trigger, qualifiers.of_verb(sentence, trigger.start))
    return None


def _moved(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "40 landed in Havana as part of a swap"."""
    if not (captives.quantity and captives.description and sentence.first("release.in_an_exchange")):
        return None
    held = captives.plainly_captive or sentence.at("release.as_held", captives.end)
    if sentence.before("release.other_fate", captives.start) or not (held or captives.owner):
        return None
    match = sentence.before("release.frame.moved_before", captives.start) or sentence.at(
        "release.frame.moved", captives.end
    )
    if match is None:
        return None
    trigger = match.groups["trigger"]
    sends = sentence.at("release.sent_away", trigger.start) and not sentence.before("be", trigger.start)
    agent = doer(sentence, trigger.start) if sends else None
    return Frame(sentence, captives, "moved", trigger, qualifiers.of_verb(sentence, trigger.start), agent)


def _each_way(sentence: Sentence, captives: Captives, previous: Frame | None) -> Frame | None:
    """A number for each side of a swap, in a phrase with no tense. It has the status of the swap."""
    match = sentence.at("release.each_way_after", captives.end)
    match = match or sentence.before("release.each_way_before", captives.start)
    swap = sentence.first("release.swap_word", 0, captives.start)
    if not (captives.quantity and match and swap) or sentence.first("finite", match.start, match.end):
        return None
    if previous is None and sentence.before("release.frame.swap", captives.start):
        return None
    if previous:
        modality = previous.modality
    elif sentence.before("release.record_swap", swap.start):
        modality = Modality(Status.COMPLETED)
    else:
        modality = qualifiers.of_noun(sentence, swap.start, swap.end)
    return Frame(sentence, captives, "each_way", match, modality)


def _gapped(sentence: Sentence, captives: Captives, previous: Frame | None) -> Frame | None:
    """ "Cuba freed 30 and Peru 12"."""
    match = sentence.before("release.gapped", captives.start, previous.captives.end) if previous else None
    if not (match and previous and captives.quantity) or sentence.at("release.own_verb", captives.end):
        return None
    side = next((referent.side for referent in sentence.referents(match.groups["who"])), None)
    if side is None or side in (previous.agent, previous.receiver) or not (previous.agent or previous.receiver):
        return None
    agent, receiver = (side, None) if previous.agent else (None, side)
    return Frame(
        sentence, captives, "gapped", previous.trigger, previous.modality, agent, receiver, None, None, previous
    )


def _one_for_one(sentence: Sentence) -> Iterator[Frame]:
    """ "A 90-for-90 swap"."""
    for match in sentence.find("release.one_for_one"):
        first, second = (sentence[match.start + offset].quantity for offset in (0, 4))
        if first == second and (sentence.first("release.captivity_word") or sentence.first("release.swap_word")):
            captives = Captives(match.start, match.start + 5, first, plainly_captive=True)
            yield Frame(sentence, captives, "one_for_one", match, qualifiers.of_noun(sentence, match.start, match.end))


def doer(sentence: Sentence, verb: int) -> Referent | None:
    adjacent = sentence.before("release.doer", verb)
    if adjacent and (place := sentence.before("release.not_the_doer", adjacent.start)):
        # In "rebels in Chad have freed", Chad is only where they are.
        before = sentence.meant(Match(place.start - 1, place.start, {})) if place.start else []
        return (before[0].side if before else None) or acting_side(sentence, verb)
    named = sentence.meant(adjacent.get("who") if adjacent else None)
    return (named[-1].side if named else None) or acting_side(sentence, verb)


def _before_trigger(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "40 were freed", "40 came home", "the 40 freed prisoners"."""
    if captives.quantity and (inside := sentence.first("release.freed", captives.start, captives.end)):
        return Frame(sentence, captives, "attribute", inside, Modality(Status.COMPLETED))
    if sentence.before("release.other_fate", captives.start) and not sentence.at("release.who", captives.end):
        return None
    if wanted := sentence.at("release.frame.listed", captives.end):
        trigger = wanted.groups["trigger"]
        side = next((r.side for r in sentence.meant(wanted)), None)
        return Frame(
            sentence, captives, "listed", trigger, Modality(Status.DEMANDED, sentence.words(wanted)), receiver=side
        )
    if slated := sentence.at("release.frame.slated", captives.end):
        trigger = slated.groups["trigger"]
        return Frame(sentence, captives, "slated", trigger, Modality(Status.PLANNED, sentence.words(trigger)))
    for rule in ("passive", "home", "participle", "relative", "freed_later"):
        if match := sentence.at(f"release.frame.{rule}", captives.end):
            trigger = match.groups["trigger"]
            if match.get("gap") and sentence.before("release.inside_phrase", captives.start):
                continue
            if rule == "freed_later":
                return Frame(
                    sentence,
                    captives,
                    rule,
                    trigger,
                    Modality(Status.COMPLETED),
                    doer(sentence, trigger.start) if sentence.form(trigger.end) == "them" else None,
                )
            if rule == "relative":
                agent = doer(sentence, trigger.start)
                return Frame(sentence, captives, rule, trigger, qualifiers.of_verb(sentence, trigger.start), agent)
            modality = (
                qualifiers.of_participle(sentence, captives.start)
                if rule == "participle"
                else qualifiers.of_verb(sentence, trigger.start)
            )
            return Frame(sentence, captives, rule, trigger, modality)
    return None


def _continued(sentence: Sentence, captives: Captives, previous: Frame | None) -> Frame | None:
    """ "... and 20 civilians", "... among them 10 women"."""
    if previous is None or not (captives.quantity or captives.named):
        return None
    end = max(previous.captives.end, previous.trigger.end)
    own_verb = sentence.at("release.own_verb", captives.end) or sentence.at("release.sources", captives.end)
    if sentence.before("release.part", captives.start, previous.captives.end):
        if sentence.at("release.own_release", captives.end):
            return None
        return replace(previous, captives=captives, rule="part", with_frame=previous, against_frame=None, part=True)
    if later := sentence.at("release.to_follow", captives.end):
        modality = Modality(Status.PLANNED, sentence.words(later))
        return replace(previous, captives=captives, rule="joined", modality=modality, with_frame=previous)
    if not own_verb and (joint := sentence.at("release.joined_later", end)) and joint.end >= captives.start:
        # Names after a number say who is in it.
        names_them = bool(captives.named and previous.captives.quantity and joint.end == end + 1)
        return replace(previous, captives=captives, rule="joined", part=names_them or previous.part)
    return None


def _in_return(sentence: Sentence, captives: Captives, previous: Frame | None) -> Frame | None:
    """ "... in exchange for 40", "swapped 10 for 40"."""
    match = sentence.before("release.frame.in_return", captives.start)
    if match is None and previous and previous.rule == "active":
        match = sentence.before("release.to_win", captives.start, previous.captives.end)
    if match is None and previous and captives.quantity and captives.description:
        match = sentence.before("release.bare_for", captives.start, previous.captives.end)
        match = match if match and match.start == previous.captives.end else None
    if match is None:
        return None
    trigger = match.groups["trigger"]
    if previous:
        return Frame(sentence, captives, "in_return", trigger, previous.modality, against_frame=previous)
    verbs = [verb.start for verb in sentence.find("release.any_verb", 0, trigger.end)]
    modality = (
        qualifiers.of_verb(sentence, verbs[-1]) if verbs else qualifiers.of_noun(sentence, trigger.start, captives.end)
    )
    if not verbs and modality.status is Status.OFFERED and sentence.at("release.as_the_price", modality.position or 0):
        modality = Modality(Status.DEMANDED, sentence.words(trigger))  # "Offered a truce in return for 40"
    receiver = doer(sentence, verbs[-1]) if verbs and not sentence.before("be", verbs[-1]) else None
    return Frame(sentence, captives, "in_return", trigger, modality, receiver=receiver)


def _tally(sentence: Sentence, captives: Captives) -> Frame | None:
    """ "Bringing the total to 40", "leaving 20 still to be freed"."""
    if not captives.quantity or not sentence.first("release.looks_like"):
        return None
    inverted = sentence.at("release.total_after", captives.start - 2)
    if match := inverted or sentence.before("release.total_so_far", captives.start):
        counted = next(
            (each for each in phrases(sentence) if match.start < each.start < match.end and each.description), None
        )
        acting = sentence.referents(sentence.first("release.has_released", match.start, match.end))
        agent = acting[0].side if acting else holder_after(sentence, match.start, match.end, ())
        captives = replace(captives, description=counted.description, owner=counted.owner) if counted else captives
        done = Modality(Status.COMPLETED)
        return Frame(sentence, captives, "tally", match, done, agent, kind=ReleaseKind.RUNNING_TOTAL)
    # "Still holds 120 of the 5,000 that it is to release"
    withheld = captives.whole is not None and sentence.before("release.still_holds", captives.start)
    if withheld and sentence.at("release.frame.relative", captives.end):
        modality = Modality(Status.PLANNED, sentence.words(withheld))
        return Frame(
            sentence,
            captives,
            "remaining",
            withheld,
            modality,
            doer(sentence, withheld.start),
            kind=ReleaseKind.REMAINING,
        )
    if match := sentence.at("release.remaining_after", captives.start + 1):
        modality = Modality(Status.PLANNED, sentence.words(match))
        return Frame(sentence, captives, "remaining", match, modality, kind=ReleaseKind.REMAINING)
    return None
