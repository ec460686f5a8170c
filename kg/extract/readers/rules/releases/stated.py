"""Who releases to whom, as far as the sentence itself says."""

from dataclasses import dataclass

from kg.extract.entities.sides import allied
from kg.extract.nlp.grammar import subject
from kg.extract.nlp.referent import Referent
from kg.extract.readers.rules.captives import holder_after
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.releases.frames import Frame


@dataclass
class Direction:
    by: Referent | None = None
    to: Referent | None = None
    by_inferred: bool = False
    to_inferred: bool = False
    both_ways: bool = False
    """The number is a sum over both directions."""
    mirrored: bool = False
    """The same number goes the other way too."""

    def fill(self, by: Referent | None, to: Referent | None) -> None:
        """Infers a side that is still missing, unless it would release to itself."""
        if self.by is None and by and not (self.to and allied(by, self.to)):
            self.by, self.by_inferred = by, True
        if self.to is None and to and not (self.by and allied(to, self.by)):
            self.to, self.to_inferred = to, True


def stated_direction(frame: Frame, context: Context) -> Direction:
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    end = max(captives.end, trigger.end)
    limit = reach.end if (reach := sentence.at("release.reach", end)) else end
    speaker = context.speaker(sentence, captives.start)
    ours = speaker.side if speaker else None
    we = sentence.before("release.we", trigger.start) or (frame.rule == "active" and _subject_form(frame) == "we")
    agent = ours if we else frame.agent
    receiver = frame.receiver or (ours if sentence.first("release.ours", captives.start, captives.end) else None)
    gets_back = we and sentence.at("release.receiving", trigger.start)
    if agent and (sentence.at("release.out_of_captivity", end) or agent is receiver or gets_back):
        agent, receiver = None, agent  # "We freed 40 from captivity" is said by the side that got them back.
    heading = sentence.first("release.destination", trigger.start if frame.rule == "home" else end, limit)
    destination = next((referent.side for referent in sentence.referents(heading)), None)
    if destination and (destination in context.sides.mediators or _only_carries(destination)):
        destination = None
    if receiver and _only_carries(receiver):
        receiver = None
    if agent and _only_carries(agent):
        agent = destination = None
    combatants = context.sides.pair_at(sentence) or ()
    holder = holder_after(sentence, captives.end, limit, combatants)
    holder = holder or next(
        iter(sentence.referents(sentence.first("captives.of_a_place", captives.start, captives.end))), None
    )
    to = captives.owner or receiver or destination
    if frame.against_frame and sentence.at("captives.own", captives.start + 1):
        to = None  # In "swapped 20 for 9 of its own", the first number tells whose they are.
    if to and agent in (None, to) and of_no_side(frame, context):
        return Direction(to)  # "Cuban political prisoners" are held by Cuba.
    if (
        agent
        and to
        and allied(agent, to)
        and frame.rule in ("active", "joined")
        and sentence.at("captives.own", captives.start + 1)
    ):
        to = None  # In "freed 30 of its men", "its" was taken for the subject's, and is the other side's.
    if agent and to and allied(agent, to):
        agent = None  # "Cuba freed 40 Cubans": the subject won their release.
    if holder and receiver and allied(holder, receiver):
        holder = None  # "Cuba confirmed the return of 40 soldiers from Cuba": it is where they are from.
    by = agent or holder
    if by and to and allied(by, to):
        # A state's own nationals in its jails go to the other side.
        to = captives.other_nationality if captives.other_nationality is not by else None
    direction = Direction(by, to)
    _mark_two_ways(frame, direction)
    return direction


def of_no_side(frame: Frame, context: Context) -> bool:
    """Foreigners go to no side of the conflict, nor do dissidents unless there are rebels to claim them."""
    sentence, captives = frame.sentence, frame.captives
    rebels = any(side.is_group for side in context.sides.main or ())
    dissidents = not rebels and sentence.first("captives.dissidents", captives.start, captives.end)
    return bool(dissidents or sentence.first("captives.foreigners", captives.start, captives.end))


def _mark_two_ways(frame: Frame, direction: Direction) -> None:
    sentence, captives, trigger = frame.sentence, frame.captives, frame.trigger
    end = max(captives.end, trigger.end)
    each = (
        frame.rule in ("one_for_one", "each_way")
        or sentence.at("release.each", captives.end)
        or sentence.at("release.each", end)
        or sentence.before("release.each_side", trigger.start)
    )
    verb = sentence.first("release.own_verb", end) if frame.rule == "nominal" else None
    clause_end = verb.start if verb and sentence.form(verb.start - 1) not in ("who", "that") else len(sentence)
    both_act = frame.rule != "nominal" and _subject_form(frame) == "@pair"
    if mutual := sentence.before("release.mutual", trigger.start) or both_act:
        direction.by = None
    if captives.quantity and (each or sentence.first("release.equal", captives.end, captives.end + 18)):
        direction.mirrored = True
    elif frame.rule != "in_return" and not captives.owner and not captives.named and not frame.against_frame:
        swapped = sentence.at("release.swap_word", trigger.start) and not sentence.first(
            "release.for", end, min(end + 16, clause_end)
        )
        in_a_swap = (
            direction.by is None
            and (sentence.at("release.in_a_swap", end) or sentence.at("release.in_a_swap", 0))
            and _of_either_side(frame)
        )
        if (
            swapped
            or in_a_swap
            or (mutual and captives.quantity)
            or (sentence.first("release.both", captives.end, end + 3) and sentence.form(end) != ",")
        ):
            direction.by, direction.to, direction.both_ways = None, None, True


def _only_carries(party: Referent) -> bool:
    """The Red Cross hands captives over, but neither holds nor claims them."""
    return party.is_organisation and not (party.known and party.known.side)


def _subject_form(frame: Frame) -> str | None:
    head = subject(frame.sentence, frame.trigger.start)
    return None if head is None else frame.sentence.form(head)


def _of_either_side(frame: Frame) -> bool:
    return bool(frame.sentence.before("captives.of_either_side", frame.captives.end))
