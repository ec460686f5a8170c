"""Files and addresses in, normalised articles out.

`sources` opens what it is given, `unpacking` opens containers, `formats` makes drafts of what they
hold, and `finishing` makes articles of the drafts. `text` knows encodings, dates and headings, and
`web` fetches.
"""

from kg.read.inputs import CommandInput, Input
from kg.read.problem import Problem
from kg.read.sources import Source, articles_from, read
from kg.read.text.normalise import normalise
from kg.read.web.memory import Memory

__all__ = ["CommandInput", "Input", "Memory", "Problem", "Source", "articles_from", "normalise", "read"]
