"""Finds "X said", "said X" and "according to X", and who X is."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.extract.entities import Document
from kg.extract.nlp.grammar import subject
from kg.extract.nlp.referent import Referent, first_side
from kg.extract.nlp.sentence import Match, Sentence, Unit
from kg.records import ActorKind

# For how many sentences "the spokesman" still means the one who was named.
_TITLE_MEMORY = 8
_NOBODY = ("neither", "nor", "no", "not", "n't", "never", "yet")


@dataclass(frozen=True)
class Attribution:
    """A speaker with a verb of speech."""

    sentence: Sentence
    start: int
    """The offset at which speaker and verb begin."""
    content: int
    """The position at which the reported words would begin."""
    speaker: Referent
    mention: str
    outlet: str | None
    may_trail: bool
    """Whether the reported words may come before the attribution, as in "..., Ruiz said"."""
    needs_quote: bool = False
    """Whether it reports speech only when there is a quotation with it."""
    in_a_relative: bool = False
    """Whether it is in a relative clause: "an aide who said so"."""


def attributions(sentence: Sentence, document: Document, quoting: bool) -> Iterator[Attribution]:
    """`quoting` says that the sentence has a quotation, for which weaker cues will do."""
    found = list(_cues(sentence, "speech.cue", document))
    if not quoting:
        return iter(found)
    # "An aide who said so" is the speaker of a quotation only if nobody else can be.
    in_main_clauses = [cue for cue in found if not cue.in_a_relative]
    return iter(
        in_main_clauses
        or list(_cues(sentence, "speech.loose_verb", document))
        or found
        or _signature(sentence, document)
    )


def confirmations(sentence: Sentence, document: Document) -> Iterator[tuple[Referent, str, Match]]:
    """Who is said to confirm a handover, the words that name them, and those that say so."""
    for match in (*sentence.find("speech.confirming"), *sentence.find("speech.confirmed_by")):
        verb = match.get("verb")
        if sentence[match.start].quoted or (verb and sentence.before("speech.not_speech", verb.start)):
            continue
        phrase = _speaker_phrase(sentence, verb) if verb else match.get("speaker")
        if phrase and not any(unit.form in _NOBODY for unit in sentence.units[: match.end]):
            yield *_identify(sentence, phrase, document), match.groups["said"]


def _signature(sentence: Sentence, document: Document) -> Iterator[Attribution]:
    """A name that follows a quotation with no verb."""
    signature = sentence.first("speech.signature")
    if signature:
        speaker, mention = _identify(sentence, signature.groups["speaker"], document)
        yield Attribution(
            sentence=sentence,
            start=sentence[signature.start].start,
            content=len(sentence),
            speaker=speaker,
            mention=mention,
            outlet=None,
            may_trail=True,
            needs_quote=True,
        )


def introduced(document: Document, quotation: Sentence) -> Attribution | None:
    """Attributes a bare quotation to the person who is the subject of the sentence before it."""
    if quotation.number == 0:
        return None
    before = document.sentences[quotation.number - 1]
    ends_in_a_colon = before.form(len(before) - 1) == ":"
    if before.paragraph != quotation.paragraph and not ends_in_a_colon:
        return None
    for unit in before.units:
        if unit.referent and unit.referent.kind is ActorKind.PERSON and _is_main_subject(unit):
            return Attribution(
                sentence=before,
                start=unit.start,
                content=len(before),
                speaker=unit.referent,
                mention=unit.text,
                outlet=None,
                may_trail=False,
            )
    return None


def _is_main_subject(unit: Unit) -> bool:
    return not unit.quoted and unit.head.dep_ == "nsubj" and unit.head.head.dep_ == "ROOT"


def _cues(sentence: Sentence, pattern: str, document: Document) -> Iterator[Attribution]:
    """An attribution for each verb that matches the pattern and has a speaker."""
    previous: Match | None = None
    for verb in sentence.find(pattern):
        if sentence[verb.start].quoted or sentence.before("speech.not_speech", verb.start):
            continue
        phrase = _speaker_phrase(sentence, verb)
        if phrase is None and sentence.form(verb.start).endswith("ing"):
            phrase = previous  # "Ruiz said so, adding that"
        if phrase is None or sentence[phrase.start].quoted:
            continue
        first = verb.start if phrase == previous else _first_position(sentence, phrase, verb)
        previous = phrase
        end = max(verb.end, phrase.end)
        outlet, after_outlet = _outlet(sentence, verb, end)
        lead_in = sentence.at("speech.lead_in", after_outlet)
        speaker, mention = _identify(sentence, phrase, document)
        inverted = phrase.start > verb.start
        yield Attribution(
            sentence=sentence,
            start=sentence[first].start,
            content=lead_in.end if lead_in else end,
            speaker=speaker,
            mention=mention,
            outlet=outlet,
            may_trail=inverted or bool(sentence.at("speech.afterthought", end)),
            needs_quote=pattern == "speech.loose_verb",
            in_a_relative=bool(sentence.before("speech.in_a_relative", verb.start)),
        )


def _first_position(sentence: Sentence, phrase: Match, verb: Match) -> int:
    """Where speaker and verb begin, counting any title before the speaker."""
    speaker = sentence.before("speech.title", phrase.start) or phrase
    return min(speaker.start, verb.start)


def _outlet(sentence: Sentence, verb: Match, position: int) -> tuple[str | None, int]:
    """The outlet that was told, if it is named at this position, and the position after it."""
    pattern = "speech.told_outlet" if sentence.at("speech.told", verb.start) else "speech.outlet"
    match = sentence.at(pattern, position)
    if match is None:
        return None, position
    name = match.get("outlet")
    return (sentence.words(name) if name else None), match.end


def _speaker_phrase(sentence: Sentence, verb: Match) -> Match | None:
    """Tries word order first, then the parse, then whatever stands just before the verb."""
    if sentence.at("speech.according_to", verb.start):
        return sentence.at("speech.noun_phrase", verb.end)
    inverted = sentence.at("speech.inverted", verb.end)
    if inverted and _may_invert(sentence, verb):
        return inverted.get("speaker")
    plain = sentence.before("speech.plain_subject", verb.start)
    if plain and plain.get("speaker"):
        return plain.get("speaker")
    head = subject(sentence, verb.start)
    if head is not None and head < verb.start and not sentence[head].quoted:
        return sentence.before("speech.speaker", head + 1)
    adjacent = sentence.before("speech.subject", verb.start)
    return adjacent.get("speaker") if adjacent else None


def _may_invert(sentence: Sentence, verb: Match) -> bool:
    """Whether a name after the verb can be the speaker. In "told Reuters" it is the listener."""
    if sentence.at("speech.takes_an_object", verb.start):
        return False
    return bool(sentence.before("speech.before_inversion", verb.start))


def _identify(sentence: Sentence, phrase: Match, document: Document) -> tuple[Referent, str]:
    """The speaker, and the words that name them."""
    head = sentence[phrase.end - 1]
    if head.referent and head.form not in ("@adj", "@place", "@folk"):
        return head.referent, head.text
    words = sentence.words(phrase)
    if head.form == "it" and head.antecedent:
        return head.antecedent, words
    speaker = (
        _title_holder(sentence, phrase, document)
        or _author_of_a_document(sentence, phrase)
        or _anonymous(sentence, phrase)
    )
    return speaker, words


def _title_holder(sentence: Sentence, phrase: Match, document: Document) -> Referent | None:
    """The holder of a title in the phrase, or of the recent one that "the spokesman" refers to."""
    noun = sentence.form(phrase.end - 1)
    is_definite = sentence.form(phrase.start) == "the"
    sides = {referent.side for referent in sentence.referents(phrase)}
    for post in reversed(document.posts):
        distance = sentence.number - post.sentence.number
        if post.holder is None or not 0 <= distance <= _TITLE_MEMORY:
            continue
        if distance == 0 and phrase.start <= post.position < phrase.end:
            return post.holder
        same_title = post.title.lower().endswith(noun)
        if is_definite and same_title and sides <= {post.holder.party}:
            return post.holder
    return None


def _author_of_a_document(sentence: Sentence, phrase: Match) -> Referent | None:
    """The ministry of "a foreign ministry statement"."""
    owners = sentence.referents(phrase)
    if owners and sentence.at("speech.document", phrase.end - 1):
        return owners[-1]
    return None


def _anonymous(sentence: Sentence, phrase: Match) -> Referent:
    """A speaker such as "a Cuban official", with the party that the phrase gives."""
    served = sentence.referents(sentence.at("post.serves", phrase.end))
    party = first_side(sentence.referents(phrase) + served)
    label = sentence.words(phrase)
    if sentence.at("determiner", phrase.start):
        label = label[0].lower() + label[1:]
    return Referent(ActorKind.ANONYMOUS, label, party=party)
