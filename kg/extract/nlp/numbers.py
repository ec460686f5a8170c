"""Numbers, in digits or words, with the bounds that their wording sets."""

import re

from kg.extract.nlp.sentence import Match, Sentence
from kg.records import Quantity

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = (
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS + _TEENS, 1)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_DIGITS = re.compile(r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}", re.ASCII)
_YEAR = re.compile(r"(19|20)\d\d")
_ORDINAL = re.compile(r"\d\d?(st|nd|rd|th)", re.ASCII)


def mark_digits(sentence: Sentence) -> None:
    """Gives digits the form `@digits`, `@year` or `@ordinal`, for the patterns to build on."""
    for position in range(len(sentence)):
        word = sentence.form(position)
        if _DIGITS.fullmatch(word):
            form = "@year" if _YEAR.fullmatch(word) else "@digits"
            sentence.merge(position, position + 1, form)
        elif _ORDINAL.fullmatch(word):
            sentence.merge(position, position + 1, "@ordinal")


def mark_numbers(sentence: Sentence) -> None:
    for match in sentence.backwards("number.phrase"):
        if sentence.at("number.particle", match.start - 1):
            # The "over" of "handed over nine" belongs to the verb, and sets no bound.
            match = Match(match.start + 1, match.end, {"value": match.groups["value"]})
        quantity = _quantity(sentence, match)
        unit = sentence.merge(match.start, match.end, "@num")
        unit.quantity = quantity


def _quantity(sentence: Sentence, match: Match) -> Quantity:
    wording = sentence.words(match)
    number = match.get("value")
    if number is None:
        return Quantity(wording)  # "Dozens"
    value = _value(sentence, number)
    lower, upper = _bounds(sentence, match, value)
    return Quantity(wording, value, lower, upper)


def _bounds(sentence: Sentence, match: Match, value: int) -> tuple[int | None, int | None]:
    range_end = match.get("upper")
    if range_end:
        other = _value(sentence, range_end)
        return min(value, other), max(value, other)
    bounds: dict[str, tuple[int | None, int | None]] = {
        "above": (value + 1, None),
        "from": (value, None),
        "below": (None, max(0, value - 1)),
        "to": (None, value),
        "about": (None, None),
    }
    for capture in bounds:
        if match.get(capture):
            return bounds[capture]
    return value, value


def _value(sentence: Sentence, match: Match) -> int:
    units = sentence.units[match.start : match.end]
    words = [unit.text.lower().replace(",", "") for unit in units]
    total = current = 0
    for word in words:
        if word in _MULTIPLES:
            current = (current or 1) * _MULTIPLES[word]
            if _MULTIPLES[word] >= 1_000:
                total, current = total + current, 0
        elif word.isdigit():
            current += int(word)
        else:
            current += _VALUES.get(word, 0)
    total += current
    return total // 2 if "half" in words else total
