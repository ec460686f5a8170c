"""Numbers, in digits or words, with the bounds that their wording sets."""

import re

from kg.extract.nlp.sentence import Match, Sentence
from kg.records import Quantity

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_UNITS + _TEENS, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1_000, "million": 1_000_000}
_DIGITS = re.compile(r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}", re.ASCII)


def mark_digits(sentence: Sentence) -> None:
    """Gives whole numbers in digits one form, `@digits`, for the patterns of dates and numbers to build on."""
    for position in range(len(sentence)):
        if _DIGITS.fullmatch(form := sentence.form(position)):
            sentence.merge(position, position + 1, "@year" if re.fullmatch(r"(19|20)\d\d", form) else "@digits")
        elif re.fullmatch(r"\d\d?(st|nd|rd|th)", form, re.ASCII):
            sentence.merge(position, position + 1, "@ordinal")


def mark_numbers(sentence: Sentence) -> None:
    for match in sentence.backwards("number.phrase"):
        if sentence.at("number.particle", match.start - 1):
            match = Match(match.start + 1, match.end, {"value": match.groups["value"]})  # "Handed over nine"
        quantity = _quantity(sentence, match)
        sentence.merge(match.start, match.end, "@num").quantity = quantity


def _quantity(sentence: Sentence, match: Match) -> Quantity:
    wording = sentence.words(match)
    if not (number := match.get("value")):
        return Quantity(wording)
    value = _value(sentence, number)
    if upper := match.get("upper"):
        return Quantity(wording, value, *sorted((value, _value(sentence, upper))))
    bounds: dict[str, tuple[int | None, int | None]] = {
        "above": (value + 1, None),
        "from": (value, None),
        "below": (None, max(0, value - 1)),
        "to": (None, value),
        "about": (None, None),
    }
    return Quantity(wording, value, *next((bounds[name] for name in bounds if match.get(name)), (value, value)))


def _value(sentence: Sentence, match: Match) -> int:
    total = current = 0
    words = [unit.text.lower().replace(",", "") for unit in sentence.units[match.start : match.end]]
    for word in words:
        if word in _MULTIPLES:
            current = (current or 1) * _MULTIPLES[word]
            if _MULTIPLES[word] >= 1_000:
                total, current = total + current, 0
        else:
            current += int(word) if word.isdigit() else _VALUES.get(word, 0)
    return (total + current) // (2 if "half" in words else 1)
