"""What one mention says of an agreement: the step in its life, its name, and whether it dates the signing."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from kg.link import testimony
from kg.link.dating import Dating, dating_of, noun_of
from kg.link.events import event_of
from kg.link.parties import Parties
from kg.link.testimony import is_beyond_doubt
from kg.records import Event, Mention, Stage, Status, When, slug
from kg.records.days import Span, day, span

REACHED = (Status.AGREED, Status.COMPLETED)
_CUES = {
    name: re.compile(pattern.replace("IT", "§"), re.IGNORECASE | re.VERBOSE)
    for name, pattern in tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8")).items()
}
_NAME = re.compile(
    r"(?:\b[Tt]he|\d{4}|so-called) ((?:[A-Z][a-z]+ ){1,3}(?:II? )?(?:[Aa]ccords?|[Aa]greements?|Treaty|Protocol))\b"
)
_COMMON_WORDS = frozenset(
    {"the", "of", "peace", "ceasefire", "truce", "deal", "agreement", "accord", "treaty", "protocol", "plan"}
)
_OPENING = 400
_DATE_BEFORE_NOUN = 30
# The chance that an agreement which the opening announces was reached in the last few days.
_NEWS = 0.9
# The same for one that is told of further down, with a date of those days.
_FRESH, _FRESH_DAYS = 0.7, 2
# The reader has it as reached, and the wording as sought.
_SOUNDS_SOUGHT = 0.7


@dataclass(frozen=True, eq=False)
class Report:
    mention: Mention
    weight: float
    stage: Stage
    topic: str | None
    name: str | None
    published: Span | None
    dating: Dating | None
    signed: Dating | None
    """When it was reached: the date that the sentence gives for that, or the day of the news."""
    looks_back: bool
    """The wording leaves no doubt that there was an agreement."""

    @property
    def vote(self) -> testimony.Vote:
        return self.mention, self.weight

    @property
    def date_vote(self) -> testimony.Vote:
        return self.mention, self.weight * (self.signed.chance if self.signed else 0)

    @property
    def stated(self) -> Dating | None:
        """The date of its step, unless that is more likely the date of something else."""
        return self.dating if self.dating and self.dating.is_credible else None

    @property
    def event(self) -> Event:
        return event_of(self.mention)

    @property
    def name_key(self) -> tuple[str, ...]:
        """The same for "Arauca Accords" and "the Arauca peace agreement"."""
        words = slug(self.name).split("-") if self.name else ()
        return tuple(word for word in words if not _is_common(word))


def report_of(mention: Mention, parties: Parties) -> Report:
    event = event_of(mention)
    cues = _cues(event.evidence.text, noun_of(event))
    stage = _stage(event, cues)
    dating = dating_of(mention)
    sounds_sought = stage is not Stage.SOUGHT and Stage.SOUGHT in cues and Stage.REACHED not in cues
    is_doubtful = sounds_sought and not is_beyond_doubt(event)
    return Report(
        mention=mention,
        weight=testimony.weight(event, parties) * (_SOUNDS_SOUGHT if is_doubtful else 1),
        stage=stage,
        # A reader that gives no stage says "other" whenever it finds no topic.
        topic=None if event.topic == "other" and event.stage is None else event.topic,
        name=event.name or _name(event),
        published=span(mention.published),
        dating=dating,
        signed=_signed(mention, dating, cues) if stage is Stage.REACHED else None,
        looks_back=is_beyond_doubt(event) or bool(event.recalled) or bool(cues - {"indefinite"}),
    )


def _signed(mention: Mention, dating: Dating | None, cues: frozenset[str]) -> Dating | None:
    event, today = event_of(mention), day(mention.published)
    if dating is None:
        return Dating(When(), (today, today), _NEWS) if today and _is_news(event, cues) else None
    is_fresh = today is not None and 0 <= today - dating.days[0] <= _FRESH_DAYS
    if is_fresh and Stage.REACHED in cues:
        # Whatever else this date is of, it is the time of the news.
        return replace(dating, chance=max(_NEWS if _is_news(event, cues) else _FRESH, dating.chance))
    return dating if _dates_the_signing(event, cues) else None


@lru_cache(2**13)
def _cues(sentence: str, noun: str) -> frozenset[str]:
    if noun.startswith("agreed"):
        noun = noun.split()[-1]
    marked = re.sub(rf"{re.escape(noun)}( (deal|agreement))?", "§", " ".join(sentence.split()))
    return frozenset(name for name, cue in _CUES.items() if cue.search(marked))


def _stage(event: Event, cues: frozenset[str]) -> Stage:
    if event.status not in REACHED:
        return Stage.SOUGHT
    if event.stage:
        # The status may have been amended since.
        return Stage.REACHED if event.stage is Stage.SOUGHT else event.stage
    is_hypothetical = Stage.SOUGHT in cues or (cues == {"indefinite"} and not event.when)
    if is_hypothetical and not is_beyond_doubt(event):
        return Stage.SOUGHT
    return next((stage for stage in (Stage.BROKEN, Stage.EXTENDED) if stage in cues), Stage.REACHED)


def _dates_the_signing(event: Event, cues: frozenset[str]) -> bool:
    """Otherwise the date may be that of anything which happened under the agreement."""
    if event.stage or is_beyond_doubt(event) or Stage.REACHED in cues:
        return True
    wording = event.when.wording if event.when else None
    before_noun = rf"{re.escape(wording or '')}.{{0,{_DATE_BEFORE_NOUN}}}{re.escape(noun_of(event))}"
    return bool(wording and re.search(before_noun, event.evidence.text))


def _is_news(event: Event, cues: frozenset[str]) -> bool:
    if event.recalled or event.evidence.start > _OPENING:
        return False
    return Stage.REACHED in cues and "standing" not in cues


def _is_common(word: str) -> bool:
    return word.isdigit() or word.removesuffix("s") in _COMMON_WORDS


def _name(event: Event) -> str | None:
    """A proper name around the reader's words, as in "the Arauca Accords"."""
    if event.stage:
        return None
    names = (name for name in _NAME.findall(event.evidence.text) if noun_of(event).split()[-1] in name)
    return next(names, None)
