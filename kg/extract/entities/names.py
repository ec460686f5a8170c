"""The names that an article itself introduces."""

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence

_LONGEST_NAME = 12


def acronym_after(sentence: Sentence, position: int) -> str | None:
    match = sentence.at("name.acronym", position)
    acronym = sentence.words(found) if match and (found := match.get("acronym")) else ""
    return acronym if sum(map(str.isupper, acronym)) > 1 else None


class Spellings:
    """Finds the later mentions of names that were introduced once."""

    def __init__(self) -> None:
        self._referents: dict[str, Referent] = {}
        self._first_words: set[str] = set()

    def get(self, name: str) -> Referent | None:
        return self._referents.get(name)

    def add(self, referent: Referent, *names: str | None) -> None:
        for name in filter(None, names):
            self._referents.setdefault(name, referent)
            self._first_words.add(name[:2])

    def mark(self, sentence: Sentence, form: str) -> None:
        start = 0
        while start < len(sentence):
            if sentence[start].text[:2] in self._first_words:
                for end in range(min(len(sentence), start + _LONGEST_NAME), start, -1):
                    name = sentence.text(start, end)
                    if name in self._referents and (end > start + 1 or not sentence[start].referent):
                        self._referents[name].aliases.add(name)
                        sentence.merge(start, end, form, self._referents[name])
                        break
            start += 1
        for match in sentence.backwards("name.repeated"):
            first, second = sentence.referents(match)
            if first is second:
                sentence.merge(match.start, match.end, sentence.form(match.start), first)
