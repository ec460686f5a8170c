"""Finds the token at which the parser stops.

Oxigraph reads as many characters as a keyword has before it compares them, so the place that it
reports is up to 14 characters late. In a copy with wide gaps, that is still before the next token.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

Parser = Callable[[str], SyntaxError | None]
# Oxigraph allows no space between these words and their bracket, nor in BNODE().
UNSPACED = ("COALESCE", "CONCAT")
_GAP = " " * 20
# No query can end in this, so a copy is never run, whatever a repair has made of it.
_END = "\n`"


def accepted(words: list[str], syntax_error: Parser) -> int:
    """How many of the words the parser gets past."""
    spaced = [word if word.upper() in (*UNSPACED, "BNODE") else word + _GAP for word in words]
    copy = "".join(spaced) + _END
    place = re.match(r"error at (\d+):(\d+)", str(syntax_error(copy)))
    if not place:
        return len(words)
    earlier_lines = copy.split("\n")[: int(place[1]) - 1]
    offset = sum(len(line) + 1 for line in earlier_lines) + int(place[2]) - 1
    return bisect_right(list(accumulate(map(len, spaced))), offset)
