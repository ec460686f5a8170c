"""Telling a line that was wrapped from a paragraph that has ended."""

import re
from itertools import pairwise

_WIDTHS = range(25, 161)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’“»)\]]*$""")
_UNFINISHED = re.compile(r"(?:,|(?<!\S)(?:a|an|the|of|and|or|to|by|with|from|that|its|their|between))$")
_BROKEN_AT_HYPHEN = re.compile(r"\w-$")
_WORDS = ("led", "fed", "red", "wing", "ring", "rate", "date", "age", "for", "per", "al")  # They look like endings.
_ENDING = 12  # Characters enough for any of these patterns, so that long lines cost no more than short ones.


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-_ENDING:]))


def joint(line: str) -> str:
    """What stood where this line was wrapped."""
    return "" if _BROKEN_AT_HYPHEN.search(line[-2:]) else " "


def unwrap(text: str) -> str:
    """Cleaned text with each paragraph on one line.

    Only a break in mid-sentence shows that a text is wrapped. None is left afterwards, so a second pass does nothing.
    """
    lines = text.split("\n")
    lengths = [len(line) for line, following in pairwise(lines) if runs_on(line, following)]
    if not lengths:
        return text
    width = max(lengths)
    wrapped = width in _WIDTHS and sum(len(line) > width + 20 for line in lines) <= len(lines) // 10
    parts, words = [], words_in(text)
    for line, following in pairwise(lines):
        # Where no blank line marks paragraphs, a sentence that ends near the margin may well end one.
        margin = width if ends_sentence(line) and "\n\n" not in text[:5_000] else 0.8 * width
        full = wrapped and line and following and len(line) + 1 + len(following.split(" ", 1)[0]) > margin
        if is_hyphenated(line, following, words):
            parts.append(line[:-1])
        else:
            parts += [line, joint(line) if full or runs_on(line, following) else "\n"]
    return "".join(parts) + lines[-1]


def runs_on(line: str, following: str) -> bool:
    return bool(line and following and (following[0].islower() or _UNFINISHED.search(line[-_ENDING:])))


def is_hyphenated(line: str, following: str, words: set[str]) -> bool:
    """Whether a hyphen is the typesetter's: the word occurs whole elsewhere, or what follows is only an ending."""
    start, end = re.search(r"(\w+)(?:-|\xad)$", line[-40:]), re.match(r"[a-z]+", following)
    if not (start and end):
        return False
    ending = re.fullmatch(r"\w?(?:ing|ed|ers?|ions?|ments?|ly|ors?|ties|ity|al|ates?|ages?|ences?|ances?)", end[0])
    return line.endswith("\xad") or (start[1] + end[0]).lower() in words or bool(ending and end[0] not in _WORDS)


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
