"""Which spellings may be one name. Transliterations differ mostly in vowels and doubled letters."""

import re

from rapidfuzz import fuzz

from kg.records import slug

_PARTICLES = frozenset({"al", "el", "ul", "bin", "ben", "de", "van", "von", "jr", "sr"})
_FILLERS = frozenset({"of", "the", "for", "and", "affairs"})
_SOUNDS = (("ph", "f"), ("x", "ks"), ("q", "k"), ("ce", "se"), ("c", "k"), ("dj", "j"), ("w", "v"), ("z", "s"))
_ALIKE = 66


def words(name: str) -> list[str]:
    every = slug(name).split("-")
    return [word for word in every if word not in _PARTICLES] or every


def skeleton(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    return re.sub(r"([a-z])\1+", r"\1", re.sub(r"[aeiouyh]", "", word)) or word


def surname_key(name: str) -> str:
    return skeleton(words(name)[-1])


def body_key(name: str) -> str:
    """The same for "Defense Ministry" and "Ministry of Defence"."""
    plain = (re.sub(r"(?<=[ni])[cz](?=e|ation)", "s", word) for word in slug(name).split("-") if word not in _FILLERS)
    return "-".join(sorted(plain)) or slug(name)


def same_word(one: str, other: str) -> bool:
    # A final "a" tells Maria from Mario, and Ivanova from Ivanov.
    if one.rstrip("h").endswith("a") != other.rstrip("h").endswith("a"):
        return False
    return one == other or (skeleton(one) == skeleton(other) and fuzz.ratio(one, other) >= _ALIKE)


def variants(one: str, other: str) -> bool:
    """Whether two full names differ only in spelling, in spacing, or by middle names that one leaves out."""
    short, long = sorted((words(one), words(other)), key=len)
    if "".join(short) == "".join(long):
        return True
    if len(short) == 1 < len(long) or not same_word(short[-1], long[-1]):
        return False
    rest = iter(long[1:-1])
    in_order = all(any(same_word(word, candidate) for candidate in rest) for word in short[1:-1])
    return (same_word(short[0], long[0]) and in_order) or same_word("".join(short[:-1]), "".join(long[:-1]))
