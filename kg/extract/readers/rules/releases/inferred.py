"""Who releases to whom, worked out from the rest of the article where the sentence does not say."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kg.extract.entities.sides import allied
from kg.extract.nlp.referent import Referent
from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.releases.frames import Frame, doer
from kg.extract.readers.rules.releases.stated import Direction, of_no_side, stated_direction
from kg.records import Status

# A smaller number may recur by chance.
_DISTINCTIVE = 3


def directions(frames: Sequence[Frame], context: Context) -> list[Direction]:
    sides = context.sides
    found = {id(frame): stated_direction(frame, context) for frame in frames}
    stated = [(_noun(frame), replace(found[id(frame)])) for frame in frames if found[id(frame)].by]
    repeats = _repeats(frames, found)
    for same in repeats:
        for direction in same:
            direction.fill(_commonest(each.by for each in same), _commonest(each.to for each in same))
    for frame in frames:
        # In "X were freed in exchange for Y", what is said of Y also tells about X.
        direction, other = found[id(frame)], found.get(id(frame.against_frame))
        if other and not other.both_ways and direction.to:
            other.fill(sides.holder_for(direction.to), direction.by)
    previous: Direction | None = None
    last: Frame | None = None
    of_person: dict[Referent, Direction] = {}
    for frame in frames:
        direction = found[id(frame)]
        if whole := found.get(id(frame.with_frame)):
            direction.fill(whole.by, whole.to)
        elif (other := found.get(id(frame.against_frame))) and not other.both_ways:
            direction.fill(sides.holder_for(other.to), other.by)
        elif (
            _refers_back(frame)
            and previous
            and direction.by in (None, previous.by)
            and not _other_captives(frame, last)
        ):
            direction.fill(previous.by, previous.to if sides.takes_part(previous.to) else None)
        for person in frame.captives.named:
            if earlier := of_person.get(person):
                direction.fill(earlier.by, earlier.to)
            elif direction.by or direction.to:
                of_person[person] = direction
        if not direction.both_ways:
            _infer(frame, direction, stated, context)
        _to_the_rebels(direction, context)
        if direction.to_inferred and of_no_side(frame, context):
            direction.to, direction.to_inferred = None, False
        previous, last = direction, frame
    for same in repeats:
        _agree(same)
    return [found[id(frame)] for frame in frames]


def _to_the_rebels(direction: Direction, context: Context) -> None:
    """A state that holds another's nationals, and fights only its rebels, holds the rebels' people."""
    by, to, sides = direction.by, direction.to, context.sides
    if by and to and by.is_state and to.is_state and not sides.listed(by, to) and not sides.stated(by, to):
        for group in sides.parties:
            if group.country is to and group.is_rebel and sides.listed(by, group) and sides.counts[group] > 1:
                direction.to, direction.to_inferred = group, True
                return


def _repeats(frames: Sequence[Frame], found: dict[int, Direction]) -> list[list[Direction]]:
    """The directions of each number that is told again, unless anything says that it goes both ways."""
    by_count: dict[int, list[Frame]] = defaultdict(list)
    for frame in frames:
        if (count := frame.captives.quantity and frame.captives.quantity.value) and count >= _DISTINCTIVE:
            by_count[count].append(frame)
    repeats = []
    for told in by_count.values():
        same = [found[id(frame)] for frame in told]
        holders, receivers = {each.by for each in same} - {None}, {each.to for each in same} - {None}
        one_way = len(holders) < 2 and len(receivers) < 2 and not holders & receivers
        once_a_sentence = len({frame.sentence for frame in told}) == len(told)
        if one_way and once_a_sentence and not any(each.mirrored or each.both_ways for each in same):
            repeats.append(same)
    return repeats


def _agree(same: list[Direction]) -> None:
    """Guesses about one number follow the likeliest of them."""
    ways = Counter((each.by, each.to) for each in same if each.by)
    for (by, to), _ in ways.most_common(1):
        for each in same:
            stated_by, stated_to = (None if each.by_inferred else each.by), (None if each.to_inferred else each.to)
            if stated_by in (None, by) and stated_to in (None, to):
                each.by, each.to = by, to
                each.by_inferred, each.to_inferred = not stated_by, bool(to and not stated_to)


def _refers_back(frame: Frame) -> bool:
    """ "Another 20" and "the prisoners" are more of those just mentioned."""
    captives = frame.captives
    if frame.modality.status is Status.DEMANDED and frame.modality.position is not None:
        return False  # Who demands them is the better clue.
    return bool(frame.kind or frame.sentence.at("captives.the_same", captives.start)) or not (
        captives.description or captives.named
    )


def _other_captives(frame: Frame, last: Frame | None) -> bool:
    return last is not None and _noun(frame) == "hostage" and _noun(last).endswith("prisoners")


def _infer(frame: Frame, direction: Direction, stated: list[tuple[str, Direction]], context: Context) -> None:
    """Each step fills only what is still empty, so the surer ones come first."""
    sides, sentence = context.sides, frame.sentence
    near = sides.pair_at(sentence)
    pair = (sides.combatant(near[0]), sides.combatant(near[1])) if near else None
    if direction.by is None and direction.to is None and pair and pair[0].is_group != pair[1].is_group:
        # Between a state and an armed group, soldiers belong to the one and fighters to the other.
        state, group = sorted(pair, key=lambda side: side.is_group)
        if sentence.first("captives.of_a_group", frame.captives.start, frame.captives.end):
            direction.fill(None, group)
        elif sentence.first("captives.of_the_state", frame.captives.start, frame.captives.end):
            direction.fill(group, state)
    if direction.by is None and direction.to is None and frame.modality.position is not None:
        # A side demands its own people, and refuses those of the other.
        owner = sentence.referents(sentence.before("cue_owner", frame.modality.position))
        side = owner[0].side if owner else doer(sentence, frame.modality.position)
        if sentence.before("release.we", frame.modality.position) and (
            we := context.speaker(sentence, frame.trigger.start)
        ):
            side = we.side
        if frame.modality.status is Status.DEMANDED and side and any(allied(side, each) for each in pair or ()):
            direction.fill(None, side)
        elif frame.modality.status is Status.REFUSED or (
            frame.modality.status is Status.AGREED and side in (pair or ()) and _noun(frame) != "hostage"
        ):
            direction.fill(side, None)
    if to := direction.to:
        direction.fill(next(iter(sentence.referents(sentence.first("release.swap_with"))), None), None)
        direction.fill(_commonest(other.by for _, other in stated if other.to and allied(other.to, to)), None)
        if to.country and sides.counts[to.country] * 3 >= sides.counts[sides.opponent(to, sentence) or to]:
            direction.fill(to.country, None)  # Rebels are in their own country's jails.
        if pair and any(allied(to, side) for side in pair):
            direction.fill(pair[allied(to, pair[0])], None)
    if _noun(frame) == "hostage":
        # "Prisoners" are held on both sides, but an article keeps "hostages" for those of one.
        direction.fill(_commonest(other.by for noun, other in stated if noun == "hostage"), None)
        direction.fill(next((side for side in pair or () if side.is_group), None), None)
    if not frame.captives.description and not frame.captives.named and _after_hostages(frame, context):
        direction.fill(next((side for side in pair or () if side.is_group), None), None)
    if direction.to:
        direction.fill(sides.opponent(direction.to, sentence), None)
    if direction.by is None and direction.to is None and pair:
        speaker = context.speaker(sentence, frame.captives.start)
        if direction.mirrored:
            direction.fill(*pair)
        elif speaker and speaker.side in pair and sentence.first("release.goodwill"):
            direction.fill(speaker.side, None)
        elif speaker and speaker.side in pair and not frame.captives.plainly_captive:
            direction.fill(pair[pair[0] is speaker.side], speaker.side)  # A side announces its own people's return.
    one_way = not frame.against_frame and not (frame.captives.named and context.reports_a_swap)
    if len(holders := {other.by for _, other in stated}) == 1 and one_way:
        direction.fill(holders.pop(), None)
    if direction.to is None and pair and pair[0].is_group != pair[1].is_group and _from_prison(frame):
        direction.fill(pair[pair[0].is_group], None)  # Failing all else, it is the state that has prisons.
    if direction.by:
        _infer_receiver(frame, direction, direction.by, stated, context)


def _infer_receiver(
    frame: Frame, direction: Direction, by: Referent, stated: list[tuple[str, Direction]], context: Context
) -> None:
    sides, sentence, captives = context.sides, frame.sentence, frame.captives
    alike = (other.to for noun, other in stated if other.by is by and noun == _noun(frame))
    direction.fill(None, _commonest(filter(sides.takes_part, alike)))
    if by.is_rebel and sentence.first("captives.of_the_state", captives.start, captives.end):
        direction.fill(None, by.country)
    if (other := sides.opponent(by, sentence)) and other.country and other.fights_for(other.country):
        # Those freed to a group that fights for a people are that people's, if the article calls them so.
        called = (r for each in context.document.sentences for r in each.referents(each.first("captives.of_a_people")))
        direction.fill(None, other.country if other.country in called else None)
    direction.fill(None, other)


def _from_prison(frame: Frame) -> bool:
    sentence, trigger = frame.sentence, frame.trigger
    return _noun(frame) in ("prisoners", "inmates", "detainees", "political prisoners") or bool(
        sentence.first("release.in_prison", trigger.start, trigger.end + 6)
        or sentence.before("release.head_of_state", trigger.start)
    )


def _after_hostages(frame: Frame, context: Context) -> bool:
    """Whether the sentence before spoke of hostages, and of no other captives."""
    earlier = context.document.sentences[max(0, frame.sentence.number - 1)]
    return bool(earlier.first("release.taken")) and not earlier.first("release.jailed")


def _commonest(sides: Iterable[Referent | None]) -> Referent | None:
    return next((side for side, _ in Counter(sides).most_common() if side), None)


def _noun(frame: Frame) -> str:
    description = (frame.captives.description or "").lower()
    # A bare number is of those who were last mentioned: "250 were taken hostage, and 100 have been freed".
    start = 0 if description in ("", "people") else frame.captives.start
    taken = frame.sentence.first("release.taken", start, max(frame.captives.end, frame.trigger.start))
    return "hostage" if taken or "hostage" in description or "captive" in description else description
