"""Finds "X said", "said X" and "according to X", and who X is."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.extract.entities import Document
from kg.extract.nlp.grammar import subject
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import ActorKind

_TITLE_MEMORY = 8


@dataclass(frozen=True)
class Attribution:
    sentence: Sentence
    start: int
    """The offset at which speaker and verb begin."""
    content: int
    """The position at which the reported words would begin."""
    speaker: Referent
    mention: str
    outlet: str | None
    may_trail: bool
    """What follows the verb reads as an afterthought, so the words reported may be those before it."""
    needs_quote: bool = False
    in_a_relative: bool = False


def attributions(sentence: Sentence, document: Document, quoting: bool) -> Iterator[Attribution]:
    found = list(_cues(sentence, "speech.cue", document))
    if quoting:
        # "An aide who said so" is not the speaker of a quotation elsewhere in the sentence, if another can be.
        main = [cue for cue in found if not cue.in_a_relative]
        found = main or list(_cues(sentence, "speech.loose_verb", document)) or found
    if not found and quoting and (signed := sentence.first("speech.signature")):
        speaker, mention = _identify(sentence, signed.groups["speaker"], document)
        found = [Attribution(sentence, sentence[signed.start].start, len(sentence), speaker, mention, None, True, True)]
    yield from found


def introduced(document: Document, quotation: Sentence) -> Attribution | None:
    """The person who is the subject of the sentence before a bare quotation, in the same paragraph or with a colon."""
    before = document.sentences[quotation.number - 1] if quotation.number else None
    if before is None or (before.paragraph != quotation.paragraph and before.form(len(before) - 1) != ":"):
        return None
    for unit in before.units:
        person = unit.referent if unit.referent and unit.referent.kind is ActorKind.PERSON else None
        if person and not unit.quoted and unit.head.dep_ == "nsubj" and unit.head.head.dep_ == "ROOT":
            return Attribution(before, unit.start, len(before), person, unit.text, None, False)
    return None


def _cues(sentence: Sentence, pattern: str, document: Document) -> Iterator[Attribution]:
    previous: Match | None = None
    for verb in sentence.find(pattern):
        if sentence[verb.start].quoted or sentence.before("speech.not_speech", verb.start):
            continue
        phrase = _speaker_phrase(sentence, verb)
        if phrase is None and sentence.form(verb.start).endswith("ing"):
            phrase = previous
        if phrase is None or sentence[phrase.start].quoted:
            continue
        repeated, previous = phrase == previous, phrase
        end = max(verb.end, phrase.end)
        outlet = sentence.at("speech.told_outlet" if sentence.at("speech.told", verb.start) else "speech.outlet", end)
        lead_in = sentence.at("speech.lead_in", outlet.end if outlet else end)
        speaker, mention = _identify(sentence, phrase, document)
        titled = sentence.before("speech.title", phrase.start)
        begins = verb.start if repeated else min(titled.start if titled else phrase.start, verb.start)
        yield Attribution(
            sentence=sentence,
            start=sentence[begins].start,
            content=lead_in.end if lead_in else end,
            speaker=speaker,
            mention=mention,
            outlet=sentence.words(name) if outlet and (name := outlet.get("outlet")) else None,
            may_trail=phrase.start > verb.start or bool(sentence.at("speech.afterthought", end)),
            needs_quote=pattern == "speech.loose_verb",
            in_a_relative=bool(sentence.before("speech.in_a_relative", verb.start)),
        )


def _speaker_phrase(sentence: Sentence, verb: Match) -> Match | None:
    inverted = sentence.at("speech.inverted", verb.end)
    if sentence.at("speech.according_to", verb.start):
        return sentence.at("speech.noun_phrase", verb.end)
    if inverted and sentence.before("speech.before_inversion", verb.start) and _may_invert(sentence, verb):
        return inverted.get("speaker")
    if (plain := sentence.before("speech.plain_subject", verb.start)) and (phrase := plain.get("speaker")):
        return phrase
    head = subject(sentence, verb.start)
    if head is not None and head < verb.start and not sentence[head].quoted:
        return sentence.before("speech.speaker", head + 1)
    adjacent = sentence.before("speech.subject", verb.start)
    return adjacent.get("speaker") if adjacent else None


def _may_invert(sentence: Sentence, verb: Match) -> bool:
    """In "Ana Ruiz, a spokeswoman, told Reuters" the name after the verb is the listener."""
    return not sentence.at("speech.takes_an_object", verb.start)


def _identify(sentence: Sentence, phrase: Match, document: Document) -> tuple[Referent, str]:
    """The speaker, and the words that name them."""
    head = sentence[phrase.end - 1]
    if head.referent and head.form not in ("@adj", "@place", "@folk"):
        return head.referent, head.text
    words = sentence.words(phrase)
    if head.form == "it" and head.antecedent:
        return head.antecedent, words
    recent = [p for p in document.posts if 0 <= sentence.number - p.sentence.number <= _TITLE_MEMORY and p.holder]
    for post in reversed(recent):
        assert post.holder is not None
        here = post.sentence is sentence and phrase.start <= post.position < phrase.end
        recalled = sentence.form(phrase.start) == "the" and post.title.lower().endswith(head.form)
        if here or (recalled and all(r.side is post.holder.party for r in sentence.referents(phrase))):
            return post.holder, words
    owners = sentence.referents(phrase)
    if owners and sentence.at("speech.document", phrase.end - 1):
        return owners[-1], words
    served = sentence.referents(sentence.at("post.serves", phrase.end))
    party = next((referent.side for referent in (*owners, *served) if referent.side), None)
    label = words[0].lower() + words[1:] if sentence.at("determiner", phrase.start) else words
    return Referent(ActorKind.ANONYMOUS, label, party=party), words
