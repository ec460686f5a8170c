"""Who releases to whom: from the sentence where it says, and otherwise from the rest of the article."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kg.extract.cast.sides import allied
from kg.extract.claims.captives import holder_after
from kg.extract.claims.context import Context
from kg.extract.claims.release_frames import Frame, doer
from kg.extract.text.referent import Referent
from kg.records import Status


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


def directions(frames: Sequence[Frame], context: Context) -> list[Direction]:
    found = {id(frame): _stated(frame, context) for frame in frames}
    holders = Counter((_noun(frame), found[id(frame)].by) for frame in frames if found[id(frame)].by)
    previous: Direction | None = None
    for frame in frames:
        # In "X were freed in exchange for Y", what is said of Y also tells about X.
        direction, other = found[id(frame)], found.get(id(frame.against_frame))
        if other and not other.both_ways and direction.to:
            _fill(other, context.sides.combatant(direction.to), direction.by)
    for frame in frames:
        direction = found[id(frame)]
        if same := found.get(id(frame.with_frame)):
            _fill(direction, same.by, same.to)
        elif (other := found.get(id(frame.against_frame))) and not other.both_ways:
            _fill(direction, other.to and context.sides.combatant(other.to), other.by)
        elif (frame.kind or frame.captives.description is None) and previous:
            _fill(direction, previous.by, previous.to)
        if not direction.both_ways:
            _infer(frame, direction, holders, context)
        previous = direction
    return [found[id(frame)] for frame in frames]


def _stated(frame: Frame, context: Context) -> Direction:
    sentence, captives = frame.sentence, frame.captives
    end = max(captives.end, frame.trigger.end)
    reach = sentence.at("release.reach", end)
    limit = reach.end if reach else end
    destination = sentence.referents(sentence.first("release.destination", end, limit))
    to = captives.owner or frame.receiver or (destination[-1].side if destination else None)
    speaker = context.speaker(sentence, captives.start)
    if to is None and speaker and sentence.first("release.ours", captives.start, captives.end):
        to = speaker.side
    agent = frame.agent
    if speaker and sentence.before("release.we", frame.trigger.start):
        agent = speaker.side
    if agent and sentence.at("release.out_of_captivity", end):
        # "We freed 40 from captivity" is said by the side that got them back.
        agent, to = None, to or agent
    holder = holder_after(sentence, captives.end, limit, context.sides.pair_at(sentence) or ())
    by = agent or holder
    if by and to and allied(by, to):
        # "Cuba freed 40 Cubans from Haitian jails": the subject won their release.
        by = holder if holder and not allied(holder, to) else None
    direction = Direction(by, to)
    mutual = sentence.before("release.mutual", frame.trigger.start)
    if captives.quantity and (
        sentence.at("release.each", captives.end) or sentence.before("release.each_side", frame.trigger.start)
    ):
        direction.mirrored = True
    elif sentence.first("release.equal", captives.end, captives.end + 12):
        direction.mirrored, direction.by = True, None if mutual else by
    elif (
        frame.rule != "in_return"
        and sentence.at("release.swap_word", frame.trigger.start)
        and not captives.owner
        and not captives.named
    ):
        direction.both_ways = not (frame.against_frame or sentence.first("release.for", end, end + 16))
        if direction.both_ways:
            direction.by = direction.to = None
    elif mutual:
        direction.by = None
    return direction


def _fill(direction: Direction, by: Referent | None, to: Referent | None) -> None:
    if direction.by is None and by and not (direction.to and allied(by, direction.to)):
        direction.by, direction.by_inferred = by, True
    if direction.to is None and to and not (direction.by and allied(to, direction.by)):
        direction.to, direction.to_inferred = to, True


def _infer(frame: Frame, direction: Direction, holders: Counter[tuple[str, Referent | None]], context: Context) -> None:
    sides, sentence = context.sides, frame.sentence
    if direction.by is None and direction.to is None and frame.modality.position is not None:
        # A side demands its own people, and refuses those of the other.
        side = doer(sentence, frame.modality.position)
        if frame.modality.status is Status.DEMANDED:
            _fill(direction, None, side)
        elif frame.modality.status is Status.REFUSED:
            _fill(direction, side, None)
    near = sides.pair_at(sentence)
    pair = near and (sides.combatant(near[0]), sides.combatant(near[1]))
    home = direction.to.country if direction.to else None
    if home and sides.nearness(sentence).get(home) == 1:
        _fill(direction, home, None)  # Rebels are in their own country's jails.
    if direction.by is None and direction.to and pair and any(allied(direction.to, side) for side in pair):
        _fill(direction, next(side for side in pair if not allied(direction.to, side)), None)
    noun = _noun(frame)
    for (other_noun, holder), _ in holders.most_common():
        # "Prisoners" are held on both sides, but an article keeps "hostages" for those of one.
        if other_noun == noun == "hostage":
            _fill(direction, holder, None)
    if noun == "hostage" and pair and (groups := [side for side in pair if side.is_group]):
        _fill(direction, groups[0], None)
    if direction.to:
        _fill(direction, sides.opponent(direction.to, sentence), None)
    if direction.by is None and direction.to is None and pair and direction.mirrored:
        _fill(direction, *pair)
    if direction.by is None and len(named := {holder for _, holder in holders}) == 1 and not frame.against_frame:
        _fill(direction, named.pop(), None)
    speaker = context.speaker(sentence, frame.captives.start)
    if direction.by is None and direction.to is None and speaker and pair and speaker.side in pair:
        # A side announces the return of its own people.
        _fill(direction, pair[pair[0] is speaker.side], speaker.side)
    if direction.by:
        _fill(direction, None, sides.opponent(direction.by, sentence))


def _noun(frame: Frame) -> str:
    description = (frame.captives.description or "").lower()
    return "hostage" if "hostage" in description or "captive" in description else description
