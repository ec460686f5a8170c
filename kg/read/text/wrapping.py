"""Telling a line that was wrapped from a paragraph that has ended."""

import re
from itertools import pairwise

_WIDTHS = range(25, 161)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’“»)\]]*$""")
_UNFINISHED = re.compile(
    r"(?:,|(?<!\S)(?:a|an|the|of|and|or|to|by|with|from|that|its|their|between))$",
)
_BROKEN_AT_HYPHEN = re.compile(r"\w-$")
_SUFFIX = re.compile(
    r"\w?(?:ing|ed|ers?|ions?|ments?|ly|ors?|ties|ity|al|ates?|ages?|ences?|ances?)",
)
_WORDS_LIKE_SUFFIXES = ("led", "fed", "red", "wing", "ring", "rate", "date", "age", "for", "per", "al")
_TAIL_CHARACTERS = 12  # Only the end of a line is searched, so that a long line costs no more.


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-_TAIL_CHARACTERS:]))


def separator_after(line: str) -> str:
    """What joins a wrapped line to the next: a space, or nothing after a hyphen."""
    return "" if _BROKEN_AT_HYPHEN.search(line[-2:]) else " "


def unwrap(text: str) -> str:
    """Cleaned text with each paragraph on one line.

    Only a break in mid-sentence shows that a text is wrapped. None is left afterwards, so a
    second pass does nothing.
    """
    lines = text.split("\n")
    broken = [line for line, following in pairwise(lines) if runs_on(line, following)]
    if not broken:
        return text
    width = max(map(len, broken))
    has_margin = _is_wrapped_at(width, lines)
    has_blank_lines = "\n\n" in text[:5_000]
    words = words_in(text)
    parts = []
    for line, following in pairwise(lines):
        # Without blank lines, a sentence that ends near the margin may well end a paragraph.
        may_end_paragraph = ends_sentence(line) and not has_blank_lines
        margin = width if may_end_paragraph else 0.8 * width
        if is_hyphenated(line, following, words):
            parts.append(line[:-1])
        elif runs_on(line, following) or (has_margin and _is_full(line, following, margin)):
            parts.append(line + separator_after(line))
        else:
            parts.append(line + "\n")
    return "".join(parts) + lines[-1]


def _is_wrapped_at(width: int, lines: list[str]) -> bool:
    overlong = sum(len(line) > width + 20 for line in lines)
    return width in _WIDTHS and overlong <= len(lines) // 10


def _is_full(line: str, following: str, margin: float) -> bool:
    """Whether the next word would not have fitted on the line."""
    if not line or not following:
        return False
    next_word = following.split(" ", 1)[0]
    return len(line) + 1 + len(next_word) > margin


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence plainly continues on the following line."""
    if not line or not following:
        return False
    return following[0].islower() or bool(_UNFINISHED.search(line[-_TAIL_CHARACTERS:]))


def is_hyphenated(line: str, following: str, words: set[str]) -> bool:
    """Whether a line ends in a hyphen that only splits a word. `words` are those of the text."""
    start = re.search(r"(\w+)(?:-|\xad)$", line[-40:])
    end = re.match(r"[a-z]+", following)
    if not (start and end):
        return False
    if line.endswith("\xad") or (start[1] + end[0]).lower() in words:
        return True
    return bool(_SUFFIX.fullmatch(end[0])) and end[0] not in _WORDS_LIKE_SUFFIXES


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
