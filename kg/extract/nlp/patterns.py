"""The pattern language of `patterns/*.toml`: regular expressions whose letters are whole words.

    word  ~lemma  :TAG  word:TAG    one word, by its lower-case form, its lemma or its Penn tag
    Cap  _                          any capitalised word; any word
    @party  @num  @date ...         a name, number or date that an earlier step merged into a unit
    @person  @body  @adj  @place    likewise; the last two only for a known party's adjective or place
    ~@agents                        a plural whose ending suggests people
    <name>                          another pattern; a TOML list is a choice, a table a prefix
    a b   a | b   ( )               sequence, choice and grouping
    ?  *  +  {0,3}                  repetition, with ? after it for the fewest
    (name= ...)   (! ...)  (& ...)  a capture; what must not follow; what must follow
    ^  $  \\(                       the start and the end; a backslash makes a word of one sign

Patterns run on a sentence's sketch: a string with four characters for each unit, which stand for
its capital, form, lemma and tag. With one character for a whole word, a list of words becomes a
character class, which is quick to match. This module translates a pattern into such an expression.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count, groupby

from kg.extract.nlp.pattern_files import definitions, family

__all__ = ["WIDTH", "compiled", "definitions", "family", "sketch_line"]

WIDTH = 4
_ELEMENT = re.compile(
    r"""
      \\\S                              # an escaped sign
    | \(\w+= | \([!&]                   # the opening of a capture or a lookahead
    | [()|^$]
    | (?:[?*+] | \{\d+(?:,\d+)?\}) \??  # repetition
    | <[\w.]+>                          # another pattern
    | [^\s()|?*+{]+                     # a word
    """,
    re.VERBOSE,
)
_LOOKAHEADS = {"(!": "(?!", "(&": "(?="}
_ANCHORS = {"^": r"\A", "$": r"\Z"}
_CAPITAL, _NO_CAPITAL, _UNLISTED = "A", "B", "C"
_AT_A_UNIT = f"(?![^{_CAPITAL}{_NO_CAPITAL}])"
# Stands for a serial number in a group's name, since `re` allows each name only once.
_SERIAL = "#"

# What each of a unit's four characters must be, with "." for any.
_Word = tuple[str, ...]
# Alternatives, each one word or a finished regular expression.
_Choice = list[_Word | str]


def sketch_line(form: str, lemma: str, tag: str, capitalised: bool) -> str:
    """A unit's four characters."""
    letter = _letters().get
    capital = _CAPITAL if capitalised else _NO_CAPITAL
    return f"{capital}{letter(form, _UNLISTED)}{letter(lemma, _UNLISTED)}{letter(tag, _UNLISTED)}"


@cache
def compiled(name: str, *, to_the_end: bool = False) -> re.Pattern[str]:
    """A pattern is compiled at its first use: all of them together would take seconds."""
    serials = count()
    source = re.sub(_SERIAL, lambda _: str(next(serials)), _regex(_translate(name)))
    if to_the_end:
        source += r"\Z"
    try:
        return re.compile(_AT_A_UNIT + source, re.DOTALL)
    except re.error as error:
        raise ValueError(f"the pattern <{name}> is malformed: {error.msg}") from None


@cache
def _elements(name: str) -> list[str]:
    if name not in definitions():
        raise ValueError(f"there is no pattern <{name}>")
    return _ELEMENT.findall(" | ".join(definitions()[name]))


@cache
def _letters() -> dict[str, str]:
    """A character for each word and tag. The commonest get the lowest, which compile faster."""
    uses: Counter[str] = Counter()
    for name in definitions():
        for element in _elements(name):
            uses.update(_fields(element))
    return {field: chr(0x80 + rank) for rank, (field, _) in enumerate(uses.most_common()) if field}


def _fields(element: str) -> tuple[str, str, str]:
    """The form, lemma and tag that a word asks for, with "" for any."""
    if element.startswith("\\"):
        return element[1:], "", ""
    word, _, tag = element.partition(":")
    tag = tag.replace("PRPS", "PRP$")  # In a pattern, $ is the end.
    if word.startswith("~"):
        return "", word[1:], tag
    return word, "", tag


@cache
def _translate(name: str) -> _Choice:
    elements = _elements(name)
    if "|" in (elements[0], elements[-1]):
        raise ValueError(f"the pattern <{name}> has an empty choice")
    if sum(element[0] == "(" for element in elements) != elements.count(")"):
        raise ValueError(f"the pattern <{name}> is malformed: its brackets do not pair up")
    remaining = iter(elements)
    choice = _choice(remaining)
    if next(remaining, None):
        raise ValueError(f"the pattern <{name}> is malformed: a bracket closes before it opens")
    return choice


def _choice(elements: Iterator[str]) -> _Choice:
    """The alternatives up to the closing bracket."""
    choice: _Choice = []
    items: list[_Choice] = []
    for element in elements:
        if element == ")":
            break
        if element == "|":
            choice += _sequence(items)
            items = []
        elif element[0] not in "?*+{":
            items.append(_item(element, elements))
        elif items:
            items[-1] = [f"(?:{_regex(items[-1])}){element}"]
        else:
            items.append([element])  # There is nothing to repeat, which `re` will report.
    return choice + _sequence(items)


def _sequence(items: list[_Choice]) -> _Choice:
    if len(items) == 1:
        return items[0]  # Its words can still share a character class with their neighbours.
    return ["".join(map(_regex, items))]


def _item(element: str, following: Iterator[str]) -> _Choice:
    """Translates one element. An opening bracket consumes `following` up to where it closes."""
    if element == "(":
        return _choice(following)
    if element[0] == "(":
        opening = _LOOKAHEADS.get(element) or f"(?P<{element[1:-1]}_{_SERIAL}>"
        return [f"{opening}{_regex(_choice(following))})"]
    if element[0] == "<":
        return _translate(element[1:-1])
    if element in _ANCHORS:
        return [_ANCHORS[element]]
    if element == "_":
        return [(".", ".", ".", ".")]
    if element == "Cap":
        return [(_CAPITAL, ".", ".", ".")]
    form, lemma, tag = (_letters().get(field, ".") for field in _fields(element))
    return [(".", form, lemma, tag)]


def _regex(choice: _Choice) -> str:
    """Only neighbouring words are combined, since the order of alternatives decides a match."""
    parts: list[str] = []
    for _, run in groupby(choice, key=type):
        alternatives = list(run)
        words = [each for each in alternatives if isinstance(each, tuple)]
        if words:
            parts.append(_any_of(words))
        else:
            parts += map(str, alternatives)
    return parts[0] if len(parts) == 1 else f"(?:{'|'.join(parts)})"


def _any_of(words: list[_Word]) -> str:
    """One unit. Words that differ only in the first character that they ask for share a class."""
    classes: dict[tuple[str, str], str] = defaultdict(str)
    for word in map("".join, words):
        wildcards = WIDTH - len(word.lstrip("."))
        place = min(wildcards, WIDTH - 1)
        before, letter, after = word[:place], word[place], word[place + 1 :]
        classes[before, after] += letter
    parts = []
    for (before, after), letters in classes.items():
        parts.append(before + _character_class(letters) + after)
    # An atomic group: once one alternative has matched the unit, trying the others wastes time.
    return parts[0] if len(parts) == 1 else f"(?>{'|'.join(parts)})"


def _character_class(letters: str) -> str:
    if "." in letters:
        return "."
    return f"[{letters}]" if len(letters) > 1 else letters
