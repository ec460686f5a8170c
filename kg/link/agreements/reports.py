"""What one mention says of an agreement: the step in its life, its name, and whether it dates the signing."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kg.link.events import event_of
from kg.records import Event, Mention, Stage, Status, slug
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


@dataclass(frozen=True, eq=False)
class Report:
    mention: Mention
    stage: Stage
    topic: str | None
    name: str | None
    published: Span | None
    stated: Span | None
    signed: Span | None
    """When it was reached: the date that the sentence gives for that, or the day of the news."""
    is_news: bool
    """The article announces, with no date, that it has just been reached."""
    looks_back: bool
    """The wording leaves no doubt that there was an agreement."""

    @property
    def event(self) -> Event:
        return event_of(self.mention)

    @property
    def name_key(self) -> tuple[str, ...]:
        """The same for "Arauca Accords" and "the Arauca peace agreement"."""
        words = slug(self.name).split("-") if self.name else ()
        return tuple(word for word in words if word.removesuffix("s") not in _COMMON_WORDS)


def report_of(mention: Mention) -> Report:
    event = event_of(mention)
    cues = _cues(event.evidence.text, _noun(event))
    stage = _stage(event, cues)
    stated = span(event.when.value) if event.when else None
    published = span(mention.published)
    is_news = stage is Stage.REACHED and not stated and day(mention.published) is not None and _is_news(event, cues)
    is_dated = stage is Stage.REACHED and _dates_the_signing(event, cues)
    return Report(
        mention=mention,
        stage=stage,
        # A reader that gives no stage says "other" whenever it finds no topic.
        topic=None if event.topic == "other" and event.stage is None else event.topic,
        name=event.name or _name(event),
        published=published,
        stated=stated,
        signed=published if is_news else stated if is_dated else None,
        is_news=is_news,
        looks_back=_is_beyond_doubt(event) or bool(cues - {"indefinite"}),
    )


def _noun(event: Event) -> str:
    """The words by which the sentence refers to the agreement."""
    return event.words.removeprefix(f"{event.kind}:").strip() or event.kind


@lru_cache(2**13)
def _cues(sentence: str, noun: str) -> frozenset[str]:
    if noun.startswith("agreed"):
        noun = noun.split()[-1]
    marked = re.sub(rf"{re.escape(noun)}( (deal|agreement))?", "§", " ".join(sentence.split()))
    return frozenset(name for name, cue in _CUES.items() if cue.search(marked))


def _is_beyond_doubt(event: Event) -> bool:
    """A claim has no confidence where a language model read it, or a person amended it."""
    return event.confidence is None


def _stage(event: Event, cues: frozenset[str]) -> Stage:
    if event.status not in REACHED:
        return Stage.SOUGHT
    if event.stage:
        # The status may have been amended since.
        return Stage.REACHED if event.stage is Stage.SOUGHT else event.stage
    is_hypothetical = Stage.SOUGHT in cues or (cues == {"indefinite"} and not event.when)
    if is_hypothetical and not _is_beyond_doubt(event):
        return Stage.SOUGHT
    return next((stage for stage in (Stage.BROKEN, Stage.EXTENDED) if stage in cues), Stage.REACHED)


def _dates_the_signing(event: Event, cues: frozenset[str]) -> bool:
    """Otherwise the date may be that of anything which happened under the agreement."""
    if event.stage or _is_beyond_doubt(event) or Stage.REACHED in cues:
        return True
    wording = event.when.wording if event.when else None
    before_noun = rf"{re.escape(wording or '')}.{{0,{_DATE_BEFORE_NOUN}}}{re.escape(_noun(event))}"
    return bool(wording and re.search(before_noun, event.evidence.text))


def _is_news(event: Event, cues: frozenset[str]) -> bool:
    if event.recalled or event.evidence.start > _OPENING:
        return False
    return Stage.REACHED in cues and "standing" not in cues


def _name(event: Event) -> str | None:
    """A proper name around the reader's words, as in "the Arauca Accords"."""
    if event.stage:
        return None
    names = (name for name in _NAME.findall(event.evidence.text) if _noun(event).split()[-1] in name)
    return next(names, None)
