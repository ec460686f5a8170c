"""The pattern language of `rules/*.toml`: regular expressions whose letters are whole words.

    word  ~lemma  :TAG  word:TAG     one word, by its lower-case form, its lemma or its Penn tag
    Cap  _                           any capitalised word; any word
    @party  @num  @date ...          a name, number or date that an earlier step merged into one unit
    ~@agents                         a plural whose ending suggests people
    <name>                           another pattern; a list in the TOML is a choice, and a table prefixes names
    a b   a | b   ( )   ? * + {0,3}  sequence, choice, grouping and repetition, with ? after it for the fewest
    (name= ...)   (! ...)  (& ...)   a capture; what must not follow; what must follow
    ^  $  \\(                        the start and the end; a backslash makes a word of one sign

Patterns run on a sentence's sketch, which has one line for each unit: form, lemma, tag and capital.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

_RULES = Path(__file__).parents[1] / "rules"
_ELEMENT = re.compile(r"\\\S|\(\w+=|\([!&]|[()|^$]|(?:[?*+]|\{\d+(?:,\d+)?\})\??|<[\w.]+>|[^\s()|?*+{]+")
_PLAIN = re.compile(r"[@\w'.&-]{2,}|[a-z,.;%-]")
_REST = r"[^\n]*+"
_FIELD = r"[^\t]*+\t"


def sketch_line(form: str, lemma: str, tag: str, capitalised: bool) -> str:
    return f"\n{form}\t{lemma}\t{tag}\t{'C' if capitalised else 'c'}"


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
    try:
        return re.compile(_translate(name, count()) + (r"\Z" if to_the_end else ""))
    except re.error as error:
        raise ValueError(f"the pattern <{name}> is malformed: {error}") from None


def _translate(name: str, serial: Iterator[int]) -> str:
    if name not in definitions():
        raise ValueError(f"there is no pattern <{name}>")
    source = " | ".join(definitions()[name])
    elements = _ELEMENT.findall(source)
    if "|" in (elements[0], elements[-1]):
        raise ValueError(f"the pattern <{name}> has an empty choice")
    if set(elements[1::2]) == {"|"} and all(map(_PLAIN.fullmatch, elements[::2])):
        return rf"(?:\n(?:{'|'.join(map(re.escape, elements[::2]))})\t{_REST})"  # A word list, the common case.
    return f"(?:{''.join(_element(element, serial) for element in elements)})"


def _element(element: str, serial: Iterator[int]) -> str:
    if element in ("(", "(!", "(&", "$", "^"):
        return {"(": "(?:", "(!": "(?!", "(&": "(?=", "$": r"\Z", "^": r"\A"}[element]
    if element[0] == "(":
        return f"(?P<{element[1:-1]}_{next(serial)}>"  # Python allows a group's name only once.
    if element[0] in ")|?*+{":
        return element
    if element[0] == "<":
        return _translate(element[1:-1], serial)
    if element == "_":
        return rf"(?:\n{_REST})"
    if element == "Cap":
        return rf"(?:\n(?!@){_FIELD}{_FIELD}{_FIELD}C)"
    word, _, tag = (element[1:], "", "") if element[0] == "\\" else element.partition(":")
    form, lemma = ("", word[1:]) if word.startswith("~") else (word, "")
    fields = (rf"{re.escape(field)}\t" if field else _FIELD for field in (form, lemma, tag.replace("PRPS", "PRP$")))
    return rf"(?:\n{''.join(fields)}.)"
