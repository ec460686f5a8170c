"""The two sides of an exchange, an agreement or talks."""

from dataclasses import dataclass

from kg.extract.cast.sides import Pair, Sides, allied
from kg.extract.text.grammar import acting_side
from kg.extract.text.referent import Referent
from kg.extract.text.sentence import Match, Sentence


@dataclass(frozen=True)
class Parties:
    pair: Pair
    rule: str

    @property
    def inferred(self) -> bool:
        return self.rule in ("with_opponent", "context")


def parties_of(sentence: Sentence, trigger: Match, sides: Sides) -> Parties | None:
    """The sides that the sentence names for the event, or else those that the article is about at that point."""
    stated = {
        "compound": sentence.before("parties.compound", trigger.start),
        "between": sentence.at("parties.between", trigger.end),
        "by": sentence.at("parties.by", trigger.end),
    }
    for rule, match in stated.items():
        if pair := _pair(sentence, match):
            return Parties(pair, rule)
    if (match := sentence.at("parties.with", trigger.end)) and (other := _side(sentence, match.get("b"))):
        if first := _counterpart(sentence, trigger, other, sides):
            return Parties((first, other), "with")
        first = sides.opponent(other, sentence)
        return Parties((first, other), "with_opponent") if first else None
    pair = _pair(sentence, sentence.before("parties.joint_subject", trigger.start))
    if pair and (sides.enmity(*pair) >= 1 or not sides.main):
        return Parties(pair, "joint_subject")
    pair = sides.pair_at(sentence)
    return Parties(pair, "context") if pair else None


def _counterpart(sentence: Sentence, trigger: Match, other: Referent, sides: Sides) -> Referent | None:
    """In "X held talks with Y", X: the subject, else the nearest party before that could face Y."""
    before = [unit.side for unit in sentence.units[: trigger.start] if unit.side and unit.form != "@place"]
    doer = acting_side(sentence, trigger.start)
    if doer and not allied(doer, other):
        return doer
    return next((side for side in reversed(before) if sides.enmity(side, other) >= 1), None)


def _pair(sentence: Sentence, match: Match | None) -> Pair | None:
    a, b = (_side(sentence, match.get(name)) for name in "ab") if match else (None, None)
    return (a, b) if a and b and a is not b else None


def _side(sentence: Sentence, phrase: Match | None) -> Referent | None:
    return next((referent.side for referent in reversed(sentence.referents(phrase)) if referent.side), None)
