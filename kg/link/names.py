"""Which spellings may be one name. Transliterations differ mostly in vowels and doubled letters."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Indel

from kg.records import slug

WORDS = tomllib.loads(Path(__file__).with_name("personhood.toml").read_text("utf-8"))
_FULL_FORMS: dict[str, str] = {form: forms[0] for forms in WORDS["short_forms"] for form in forms}
_PARTICLES = frozenset({"al", "el", "ul", "bin", "ben", "de", "van", "von", "jr", "sr", "iii"})
_FILLERS = frozenset({"of", "the", "for", "and", "affairs"})
_SOUNDS = (("ph", "f"), ("x", "ks"), ("q", "k"), ("ce", "se"), ("c", "k"), ("dj", "j"), ("w", "v"), ("z", "s"))
_RARER_SOUNDS = (("sch", "sh"), ("cz", "ch"), ("gh", "q"))
_FINAL_A = ("a", "ah", "eh")
_ALIKE = 66
_KEY_LENGTH = 4
# Transliteration turns Usama into Osama and Imad into Emad, but not Anna into Inna.
_FIRST_VOWELS = str.maketrans("uiy", "oee")
# These letters have no accent to take off, and a slug would lose them.
_STROKED = str.maketrans("łøđı", "lodi")
_REMEMBERED = 2**13


@lru_cache(_REMEMBERED)
def words(name: str) -> tuple[str, ...]:
    plain = slug(name.lower().translate(_STROKED))
    # "Abdul Salam", "Abd al-Salam" and "Abdelsalam" are one word.
    every = re.sub(r"\babd-?[aeu]l-?(?=[a-z]{3})", "abdul", plain).split("-")
    return tuple([word for word in every if word not in _PARTICLES] or every)


@lru_cache(_REMEMBERED)
def outline(word: str) -> str:
    """Its consonants, with an "a" for each run of vowels."""
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    return re.sub(r"([a-z])\1+", r"\1", re.sub(r"[aeiouy]", "a", word)).removesuffix("h")


@lru_cache(_REMEMBERED)
def skeleton(word: str) -> str:
    return re.sub(r"([a-z])\1+", r"\1", re.sub(r"[ah]", "", outline(word))) or outline(word)


def surname_key(name: str) -> str:
    """Its last consonants, in any order: a double surname may be one word or two, and letters get mistyped."""
    consonants = skeleton(_blurred(words(name)[-1]).replace("g", "k"))
    return "".join(sorted(list(dict.fromkeys(reversed(consonants)))[:_KEY_LENGTH]))


def sound(name: str) -> str:
    """The same for most spellings of a surname, and seldom for two surnames."""
    word = _blurred(words(name)[-1])
    return skeleton(word) if len(skeleton(word)) > 2 else outline(word)


def initials(name: str) -> set[str]:
    """The first sounds of the given names. Variants of a name have one in common."""
    given = words(name)[:-1] or words(name)
    return {outline(form)[:1] for word in given for form in (word, _FULL_FORMS.get(word, word))}


def body_key(name: str) -> str:
    """The same for "Defense Ministry" and "Ministry of Defence"."""
    plain = (re.sub(r"(?<=[ni])[cz](?=e|ation)", "s", word) for word in slug(name).split("-") if word not in _FILLERS)
    return "-".join(sorted(plain)) or slug(name)


def same_word(one: str, other: str) -> bool:
    if not _same_ends(one, other):
        return False
    # Two consonants say too little alone: John is not Jane.
    sound = skeleton if len(skeleton(one)) > 2 else outline
    return sound(one) == sound(other) and fuzz.ratio(one, other) >= _ALIKE


def variants(one: str, other: str) -> bool:
    """Whether two full names differ only in spelling, in spacing, or by given names that one leaves out."""
    short, long = sorted((words(one), words(other)), key=len)
    if "".join(short) == "".join(long) or (sorted(short), short[-1]) == (sorted(long), long[-1]):
        return True
    if len(short) == 1 < len(long) or not same_word(short[-1], long[-1]):
        return False
    if len(short) > 1 and all(map(same_word, short[::-1], long[::-1])):
        return True
    rest = iter(long[1:-1])
    in_order = all(any(same_word(word, candidate) for candidate in rest) for word in short[1:-1])
    return (same_word(short[0], long[0]) and in_order) or same_word("".join(short[:-1]), "".join(long[:-1]))


def loose_variants(one: str, other: str) -> bool:
    """Whether they are alike but for a short form, a slip of the pen or another language's vowels."""
    ours, theirs = words(one), words(other)
    if min(len(ours), len(theirs)) < 2:
        return False
    if same_word(ours[0], theirs[0]):
        return ours[1:-1] == theirs[1:-1] and _nearly(ours[-1], theirs[-1])
    return same_word(ours[-1], theirs[-1]) and (_nearly(ours[0], theirs[0]) or _shortened(ours[0], theirs[0]))


def misspelt(usual: str, rare: str) -> bool:
    """Whether one letter too many or too few, in the surname, is all that sets these apart."""
    ours, theirs = words(usual), words(rare)
    is_bare = len(theirs) == 1
    if not is_bare and not same_word(ours[0], theirs[0]):
        return False
    one, other = (re.sub(r"(.)\1+", r"\1", name[-1]) for name in (ours, theirs))
    # A short word with a letter more is often another name.
    is_long = min(len(one), len(other)) >= (6 if is_bare else 5)
    return is_long and _same_ends(one, other) and Indel.distance(one, other) == 1


def ends_with(name: str, surname: str) -> bool:
    word = "".join(words(surname))
    last = words(name)[-1]
    return same_word(last, word) or _mistyped(last, word) or "".join(words(name)[-2:]) == word


def _same_ends(one: str, other: str) -> bool:
    # A final "a" tells Maria from Mario, and Ivanova from Ivanov.
    if one.endswith(_FINAL_A) != other.endswith(_FINAL_A):
        return False
    if outline(one)[:1] == outline(other)[:1] == "a":
        return one[0].translate(_FIRST_VOWELS) == other[0].translate(_FIRST_VOWELS)
    return outline(one)[:1] == outline(other)[:1]


def _blurred(word: str) -> str:
    for spelling, sound in _RARER_SOUNDS:
        word = word.replace(spelling, sound)
    return word


def _nearly(one: str, other: str) -> bool:
    same_consonants = len(skeleton(one)) > 3 and skeleton(one) == skeleton(other) and _same_ends(one, other)
    return same_consonants or same_word(_blurred(one), _blurred(other)) or _mistyped(one, other)


def _mistyped(one: str, other: str) -> bool:
    """Two letters are transposed, in a word that is long enough for that to be no other name."""
    ours, theirs = outline(one), outline(other)
    return len(one) > 5 and sorted(ours) == sorted(theirs) and OSA.distance(ours, theirs) == 1


def _shortened(one: str, other: str) -> bool:
    if _FULL_FORMS.get(one, one) == _FULL_FORMS.get(other, other):
        return True
    short, long = sorted((one, other), key=len)
    return len(short) > 2 and long.startswith(short) and _same_ends(short, long)
