"""The pattern language of `patterns/*.toml`: regular expressions whose letters are whole words.

    word  ~lemma  :TAG  word:TAG     one word, by its lower-case form, its lemma or its Penn tag
    Cap  _                           any capitalised word; any word
    @party  @num  @date ...          a name, number or date that an earlier step merged into one unit
    ~@agents                         a plural whose ending suggests people
    <name>                           another pattern; a list in the TOML is a choice, and a table prefixes names
    a b   a | b   ( )   ? * + {0,3}  sequence, choice, grouping and repetition, with ? after it for the fewest
    (name= ...)   (! ...)  (& ...)   a capture; what must not follow; what must follow
    ^  $  \\(                        the start and the end; a backslash makes a word of one sign

Patterns run on a sentence's sketch, which has four characters for each unit: its capital, form, lemma and tag. With
one character for a whole word, a list of words is a character class, which is quick both to compile and to match.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count, groupby
from pathlib import Path
from typing import Any

WIDTH = 4
_RULES = Path(__file__).parents[1] / "patterns"
_ELEMENT = re.compile(r"\\\S|\(\w+=|\([!&]|[()|^$]|(?:[?*+]|\{\d+(?:,\d+)?\})\??|<[\w.]+>|[^\s()|?*+{]+")
_OPENINGS = {"(!": "(?!", "(&": "(?="}
_CAPITAL, _NO_CAPITAL, _UNLISTED = "A", "B", "C"

# What each of a unit's four characters must be, with "." for any.
_Word = tuple[str, ...]
_Choice = list[_Word | str]


def sketch_line(form: str, lemma: str, tag: str, capitalised: bool) -> str:
    letter = _letters().get
    capital = _CAPITAL if capitalised else _NO_CAPITAL
    return f"{capital}{letter(form, _UNLISTED)}{letter(lemma, _UNLISTED)}{letter(tag, _UNLISTED)}"


@cache
def definitions() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted(_RULES.glob("*.toml")):
        for name, choices in _flatten(tomllib.loads(path.read_text("utf-8"))):
            if name in found:
                raise ValueError(f"{path.name} defines the pattern <{name}> again")
            found[name] = choices
    return found


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, [value] if isinstance(value, str) else value


@cache
def family(table: str) -> tuple[str, ...]:
    """The names of the patterns in one table, in the file's order."""
    return tuple(name for name in definitions() if name.rpartition(".")[0] == table)


@cache
def compiled(name: str, *, to_the_end: bool = False) -> re.Pattern[str]:
    serial = count()  # Python allows a group's name only once.
    source = re.sub("#", lambda _: str(next(serial)), _group(_translate(name)))
    try:
        return re.compile(f"(?![^{_CAPITAL}{_NO_CAPITAL}]){source}" + (r"\Z" if to_the_end else ""), re.DOTALL)
    except re.error as error:
        raise ValueError(f"the pattern <{name}> is malformed: {error.msg}") from None


@cache
def _elements(name: str) -> list[str]:
    if name not in definitions():
        raise ValueError(f"there is no pattern <{name}>")
    return _ELEMENT.findall(" | ".join(definitions()[name]))


@cache
def _letters() -> dict[str, str]:
    """A character for each word and tag of the rules. The commonest come first: classes of low ones compile faster."""
    uses = Counter(field for name in definitions() for element in _elements(name) for field in _fields(element))
    return {field: chr(0x80 + rank) for rank, (field, _) in enumerate(uses.most_common()) if field}


def _fields(element: str) -> tuple[str, str, str]:
    word, _, tag = (element[1:], "", "") if element[0] == "\\" else element.partition(":")
    form, lemma = ("", word[1:]) if word.startswith("~") else (word, "")
    return form, lemma, tag.replace("PRPS", "PRP$")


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
    sequences: list[list[_Choice]] = [[]]
    for element in elements:
        if element == ")":
            break
        if element == "|":
            sequences.append([])
        elif element[0] in "?*+{":
            sequences[-1].append([f"(?:{_group(sequences[-1].pop())}){element}" if sequences[-1] else element])
        else:
            sequences[-1].append(_item(element, elements))
    return [each for items in sequences for each in (items[0] if len(items) == 1 else ["".join(map(_group, items))])]


def _item(element: str, following: Iterator[str]) -> _Choice:
    if element == "(":
        return _choice(following)
    if element[0] == "(":
        return [f"{_OPENINGS.get(element) or f'(?P<{element[1:-1]}_#>'}{_group(_choice(following))})"]
    if element[0] == "<":
        return _translate(element[1:-1])
    if element in ("^", "$"):
        return [r"\A" if element == "^" else r"\Z"]
    if element in ("_", "Cap"):
        return [(_CAPITAL if element == "Cap" else ".", ".", ".", ".")]
    return [(".", *(_letters().get(field, ".") for field in _fields(element)))]


def _group(choice: _Choice) -> str:
    parts: list[str] = []
    for _, run in groupby(choice, key=type):
        alternatives = list(run)
        words = [each for each in alternatives if isinstance(each, tuple)]
        parts += [_any_of(words)] if words else map(str, alternatives)
    return parts[0] if len(parts) == 1 else f"(?:{'|'.join(parts)})"


def _any_of(words: list[_Word]) -> str:
    """One unit. Words that differ only in the first thing that they ask for share a character class."""
    classes: dict[tuple[str, str], str] = defaultdict(str)
    for word in map("".join, words):
        place = min(WIDTH - len(word.lstrip(".")), WIDTH - 1)
        classes[word[:place], word[place + 1 :]] += word[place]
    parts = [
        before + ("." if "." in letters else f"[{letters}]" if len(letters) > 1 else letters) + after
        for (before, after), letters in classes.items()
    ]
    # Once one alternative has matched the unit, trying the others again could only waste time.
    return parts[0] if len(parts) == 1 else f"(?>{'|'.join(parts)})"
