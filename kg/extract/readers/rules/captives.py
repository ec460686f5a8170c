"""Phrases that name captives: "40 wounded Cuban soldiers", "another 200", "the hostages", "Ana Ruiz"."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from kg.extract.nlp.patterns import family
from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Match, Sentence
from kg.records import Quantity


@dataclass(frozen=True)
class Captives:
    start: int
    end: int
    quantity: Quantity | None = None
    description: str | None = None
    owner: Referent | None = None
    """The side that the phrase says they belong to."""
    named: tuple[Referent, ...] = ()
    plainly_captive: bool = False
    other_nationality: Referent | None = None
    whole: int | None = None
    """Where the larger number is, in "80 of the 240 hostages"."""
    is_whole: bool = False


def phrases(sentence: Sentence) -> Iterator[Captives]:
    """Every phrase that could name captives, left to right. Most turn out to have no release."""
    position = 0
    while position < len(sentence):
        found = _counted(sentence, position) or _named(sentence, position) or _uncounted(sentence, position)
        if found and not found.quantity and sentence.first("captives.verb_inside", found.start - 1, found.end):
            found = None  # "Freed" describes "the freed hostages", but is the verb of "Cuba freed hostages".
        if found:
            yield found
            if found.whole is not None:
                yield replace(found, start=found.whole, quantity=sentence[found.whole].quantity, is_whole=True)
        position = found.end if found else position + 1


def _counted(sentence: Sentence, position: int) -> Captives | None:
    quantity = sentence[position].quantity
    if quantity is None or sentence.before("captives.not_a_count", position):
        return None
    if sentence.at("captives.age", position - 2):
        return None
    if match := sentence.at("captives.phrase", position + 1):
        if quantity.value == 1 and sentence.form(position + 1) == "of":
            return None
        return _described(sentence, position, match, quantity)
    if quantity.value != 1 and (match := sentence.at("captives.bare", position + 1)):
        return Captives(position, match.end, quantity, whole=whole.start if (whole := match.get("whole")) else None)
    return None


def _named(sentence: Sentence, position: int) -> Captives | None:
    match = sentence.at("captives.named", position)
    if match is None:
        return None
    if sentence.before("captives.in_office", match.groups["people"].start):
        return None
    people = sentence.referents(match.groups["people"])
    holders = sentence.referents(sentence.first("captives.of_a_place", match.start, match.end))
    sides = [r.side for r in sentence.referents(match.get("who")) if r.side and r not in holders]
    owner = sides[0] if sides else people[0].party
    return Captives(match.start, match.end, owner=owner, named=tuple(people))


def _uncounted(sentence: Sentence, position: int) -> Captives | None:
    match = sentence.at("captives.uncounted", position)
    return _described(sentence, position, match, None) if match else None


def _described(sentence: Sentence, start: int, match: Match, quantity: Quantity | None) -> Captives:
    who = match.groups["who"]
    owners = [unit.side for unit in sentence.units[match.start : match.end] if unit.side and unit.form != "@place"]
    if not owners and (own := sentence.at("captives.own", match.start)):
        owners = [referent.side for referent in sentence.meant(own) if referent.side]
    if not owners:
        owners = [r.side for r in sentence.referents(sentence.at("captives.belonging", match.end)) if r.side]
    if backed := sentence.first("captives.backed", who.start, who.end):
        owners = [r.side for r in sentence.referents(backed.groups["who"]) if r.side]  # "Pro-Cuban Haitians"
    dual = len(owners) > 1 and sentence.first("captives.dual", who.start, who.end)
    if dual and sentence.form(dual.start) == "@party":
        owners.reverse()  # "US-Iranian" puts first the side that "Iranian-American" puts last.
    return Captives(
        start,
        match.end,
        quantity,
        description=sentence.words(who),
        owner=owners[-1 if dual else 0]
        if owners and (dual or not sentence.first("captives.other_citizens", who.start, who.end))
        else None,
        other_nationality=owners[0] if dual else None,
        whole=whole.start if (whole := match.get("whole")) else None,
        plainly_captive=bool(sentence.first("release.captivity_word", who.start, who.end)),
    )


def holder_after(sentence: Sentence, start: int, end: int, combatants: Collection[Referent]) -> Referent | None:
    """The holder that these units name: "held by X", "in X jails", "freed from X"."""
    for name in family("holder"):
        for match in sentence.find(name, start - (name == "holder.from"), end):
            unit = sentence[match.groups["who"].start]
            side = unit.antecedent.side if unit.antecedent else unit.side
            # "Ten prisoners from Peru" are more often Peruvian than held there.
            if side and (name != "holder.from" or side in combatants):
                return side
    return None
