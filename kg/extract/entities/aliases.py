"""Finds the later mentions of the names and acronyms that an article itself introduces."""

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence

_MAX_NAME_UNITS = 12


def acronym_after(sentence: Sentence, position: int) -> str | None:
    """The "NPF" of "National Peace Front (NPF)", given the position after the name."""
    match = sentence.at("name.acronym", position)
    if match is None:
        return None
    acronym = sentence.words(match.groups["acronym"])
    capitals = sum(map(str.isupper, acronym))
    return acronym if capitals > 1 else None


class Aliases:
    """The referent of each name so far. The first referent to be given a name keeps it."""

    def __init__(self) -> None:
        self._referents: dict[str, Referent] = {}
        self._prefixes: set[str] = set()  # Two letters rule out most units cheaply.

    def get(self, name: str) -> Referent | None:
        return self._referents.get(name)

    def add(self, referent: Referent, *names: str | None) -> None:
        for name in filter(None, names):
            self._referents.setdefault(name, referent)
            self._prefixes.add(name[:2])

    def mark(self, sentence: Sentence, form: str) -> None:
        """Merges each mention of a name into a unit of this form."""
        start = 0
        while start < len(sentence):  # The sentence shrinks as units are merged.
            if sentence[start].text[:2] in self._prefixes:
                self._mark_longest(sentence, start, form)
            start += 1
        _join_names_to_acronyms(sentence)

    def _mark_longest(self, sentence: Sentence, start: int, form: str) -> None:
        # A unit that has a referent can still be the start of a longer name.
        shortest = start + 2 if sentence[start].referent else start + 1
        longest = min(len(sentence), start + _MAX_NAME_UNITS)
        for end in range(longest, shortest - 1, -1):
            name = sentence.text(start, end)
            referent = self.get(name)
            if referent:
                referent.aliases.add(name)
                sentence.merge(start, end, form, referent)
                return


def _join_names_to_acronyms(sentence: Sentence) -> None:
    """Makes one mention of "National Peace Front (NPF)"."""
    for match in sentence.backwards("name.repeated"):
        first, second = sentence.referents(match)
        if first is second:
            sentence.merge(match.start, match.end, sentence.form(match.start), first)
