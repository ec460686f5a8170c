"""What the network is asked about, and what it may point at: parties, names, numbers, dates and cue words."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from kg.extract.nlp.referent import Referent
from kg.extract.nlp.sentence import Sentence, Unit
from kg.extract.readers.model.selection import cue_of, parts
from kg.extract.readers.model.strangers import Strangers
from kg.extract.readers.rules.context import Context
from kg.extract.spans import Span

# These may be a side even where only the sentences that are left out name them.
_MAIN_PARTIES = 6
_WORDS_OF_TIME = ("weekend", "overnight")


class Kind(StrEnum):
    NAME = "name"
    NUMBER = "number"
    DATE = "date"
    CUE = "cue"


@dataclass(frozen=True, eq=False)
class Node:
    """Some units of a sentence."""

    kind: Kind
    sentence: Sentence
    start: int
    end: int
    referent: Referent | None = None
    party: Referent | None = None
    """The party that is meant by pointing here."""

    @property
    def unit(self) -> Unit:
        return self.sentence[self.end - 1]

    @property
    def span(self) -> Span:
        return Span(self.sentence[self.start].start, self.unit.end)

    @property
    def passage(self) -> Span:
        return Span(self.sentence.start, self.sentence.end)


@dataclass(frozen=True)
class Part:
    """What the network reads at once. Its rows are the nodes, then the parties, then the day of publication."""

    sentences: list[Sentence]
    nodes: list[Node]
    parties: list[Referent | None]
    """The first is None: nobody. Its row also stands for "no date"."""

    @property
    def no_date(self) -> int:
        return len(self.nodes)

    @property
    def today(self) -> int:
        return len(self.nodes) + len(self.parties)

    @property
    def row_parties(self) -> list[Referent | None]:
        return [*(node.party for node in self.nodes), *self.parties, None]


def parts_of(context: Context, strangers: Strangers) -> list[Part]:
    document = context.document
    main = [party for party, _ in document.party_counts().most_common(_MAIN_PARTIES)]
    found = []
    for sentences in parts(document):
        nodes = [node for sentence in sentences for node in _nodes(sentence, context, strangers)]
        parties = list(filter(None, (*main, document.implied_rebels, *(node.party for node in nodes))))
        parties += [party.country for party in parties if party.country]
        if nodes:
            found.append(Part(sentences, nodes, [None, *dict.fromkeys(parties)]))
    return found


def _nodes(sentence: Sentence, context: Context, strangers: Strangers) -> Iterator[Node]:
    for match, stranger in strangers.named_in(sentence):
        yield Node(Kind.NAME, sentence, match.start, match.end, stranger, stranger)
    for position, unit in enumerate(sentence.units):
        place = (sentence, position, position + 1)
        speaker = context.speaker(sentence, position) if unit.form == "we" else None
        if meant := unit.referent or unit.antecedent or (speaker and speaker.side):
            yield Node(Kind.NAME, *place, meant, meant.side or strangers.as_a_party(meant))
        elif unit.quantity:
            yield Node(Kind.NUMBER, *place)
        elif unit.form == "@date" or unit.form in _WORDS_OF_TIME:
            yield Node(Kind.DATE, *place)
        elif cue_of(unit.form):
            yield Node(Kind.CUE, *place)
