"""Telling a line that was wrapped from a paragraph that has ended."""

import re
from itertools import pairwise

_WIDTHS = range(25, 161)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’“»)\]]*$""")
_UNFINISHED = re.compile(r"(?:,|(?<!\S)(?:a|an|the|of|and|or|to|by|with|from|that|its|their|between))$")
_BROKEN_AT_HYPHEN = re.compile(r"\w-$")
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
    lengths = [len(line) for line, following in pairwise(lines) if _runs_on(line, following)]
    if not lengths:
        return text
    width = max(lengths)
    wrapped = width in _WIDTHS and sum(len(line) > width + 20 for line in lines) <= len(lines) // 10
    parts = []
    for line, following in pairwise(lines):
        # Where no blank line marks paragraphs, a sentence that ends near the margin may well end one.
        margin = width if ends_sentence(line) and "\n\n" not in text[:5_000] else 0.8 * width
        full = wrapped and line and following and len(line) + 1 + len(following.split(" ", 1)[0]) > margin
        parts += [line, joint(line) if full or _runs_on(line, following) else "\n"]
    return "".join(parts) + lines[-1]


def _runs_on(line: str, following: str) -> bool:
    return bool(line and following and (following[0].islower() or _UNFINISHED.search(line[-_ENDING:])))
