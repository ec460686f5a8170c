"""Which frames are about captives let go in a conflict, and not about bail, a rescue or a homecoming."""

from kg.extract.readers.rules.context import Context
from kg.extract.readers.rules.releases.frames import Frame, frames

# An article with fewer words such as "prisoner" or "captured" is not about captives.
_CAPTIVITY_WORDS = 2


def of_captives(context: Context) -> list[Frame]:
    found = [
        frame
        for sentence in context.document.sentences
        if sentence.first("release.any_trigger")
        for frame in frames(sentence)
    ]
    words = context.captivity_words
    sure = [frame for frame in found if frame.captives.quantity and _is_a_release(frame, context, words)]
    if context.sides.main and (sure or context.reports_a_swap):
        words += _CAPTIVITY_WORDS  # After one plain release, "six more" are captives too.
    return _answered([frame for frame in found if _is_a_release(frame, context, words)])


def _answered(found: list[Frame]) -> list[Frame]:
    """ "In return, 40 were freed" goes the other way from the release just before it."""
    tied: list[Frame] = []
    for frame in found:
        last = next((earlier for earlier in reversed(tied) if not earlier.part), None)
        free = last and not (frame.against_frame or frame.with_frame or frame.rule == "joined")
        sentence, start = frame.sentence, min(frame.captives.start, frame.trigger.start)
        if last and free and sentence.number - last.sentence.number <= 1:
            opening = sentence is not last.sentence and sentence.first("release.in_turn", 0, start)
            if opening or sentence.at("release.in_turn", max(frame.captives.end, frame.trigger.end)):
                frame.against_frame = last
        tied.append(frame)
    return tied


def _is_a_release(frame: Frame, context: Context, captivity_words: int) -> bool:
    sentence, captives = frame.sentence, frame.captives
    if frame.modality.status is None or sentence.before("release.of_the_dead", captives.start):
        return False
    if is_ordinary(frame):
        return False
    counted = captives.quantity is not None
    if not counted and not _worth_keeping_uncounted(frame):
        return False
    if frame.rule == "participle" and sentence.before("release.rate_before", captives.start):
        return False  # "A day's pause for every ten freed"
    if captives.plainly_captive or _between_enemies(frame, context):
        return True
    weak = frame.rule in ("back", "home", "swap", "in_return", "split") or sentence.at(
        "release.returning", frame.trigger.start
    )
    if sentence.at("release.gone_free", frame.trigger.start) or (
        frame.rule == "split" and sentence.first("release.set_free")
    ):
        weak = None
    owned = bool(captives.owner or sentence.first("captives.of_a_side", captives.start, captives.end))
    answers = frame.against_frame and frame.rule != "in_return"
    if weak and not answers and not (counted and captives.owner and frame.rule in ("in_return", "swap")):
        return bool(sentence.first("release.captivity_word") or sentence.first("release.plain_swap")) or (
            counted
            and (captives.description is not None or frame.rule == "in_return")
            and (frame.rule != "split" or bool(owned and sentence.at("release.handing", frame.trigger.start)))
            and captivity_words + owned > _CAPTIVITY_WORDS
        )
    return captivity_words >= _CAPTIVITY_WORDS or bool(sentence.first("release.captivity_word"))


def _between_enemies(frame: Frame, context: Context) -> bool:
    """ "Cuba freed 40 Haitian soldiers" needs no word such as "prisoner" if the two are at odds."""
    agent, owner = frame.agent, frame.captives.owner
    if not frame.captives.quantity or frame.rule not in ("active", "joined", "passive"):
        return False
    if agent is None:
        return owner is not None and owner.is_group and context.sides.takes_part(owner)
    if owner is None:
        return agent.is_group and bool(frame.captives.description) and context.sides.takes_part(agent)
    return context.sides.enmity(agent, owner) > 1


def _worth_keeping_uncounted(frame: Frame) -> bool:
    """With no number, only a plain statement of its own makes a claim: most such phrases refer back to another."""
    captives = frame.captives
    if not frame.modality.stated or frame.sentence.before("release.within_a_phrase", captives.start):
        return False
    by_whom = frame.sentence.form(frame.trigger.end) == "by"
    return bool(captives.named) or by_whom or frame.rule in ("active", "passive", "back", "nominal", "in_return")


def is_ordinary(frame: Frame) -> bool:
    """Bail, parole, or a discharge from hospital."""
    sentence, trigger = frame.sentence, frame.trigger
    sign = sentence.first("release.ordinary", trigger.start - 8, max(frame.captives.end, trigger.end) + 6)
    return bool(sign) and not sentence.first("release.swap_context")


def is_a_rescue(frame: Frame) -> bool:
    """Troops who free hostages, or their own people, do it by force."""
    sentence, trigger, owner = frame.sentence, frame.trigger, frame.captives.owner
    if sentence.first("release.swap_context"):
        return False
    if sentence.first("release.assault", 0, trigger.start) and sentence.first("release.victims", trigger.end):
        return True
    active = frame.rule == "active"
    troops = (
        sentence.before("release.by_force", trigger.start)
        if active
        else sentence.at("release.by_force_after", trigger.end)
    )
    if not troops or sentence.form(trigger.start) not in ("freed", "free", "liberated"):
        return False
    sides = [unit.side for unit in sentence.units[max(0, troops.start - 1) : troops.end] if unit.side]
    victims = sentence.first("release.victims", frame.captives.start, frame.captives.end)
    return owner in sides or bool(victims and all(side.is_state for side in sides))
