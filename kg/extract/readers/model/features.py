"""What the network is told beside the words: of each row, and of each two rows."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.extract.entities import Document, Sides
from kg.extract.entities.sides import allied
from kg.extract.nlp.referent import Referent
from kg.extract.readers.model.nodes import Kind, Node, Part
from kg.extract.readers.model.selection import cue_of
from kg.extract.readers.model.strangers import Strangers
from kg.extract.readers.model.times import day_of_publication, value_of
from kg.records import When

Relations = dict[str, NDArray[np.bool_]]

_UNITS_APART = (-999, -16, -8, -4, -2, -1, 0, 1, 2, 3, 5, 9, 17, 999)
_SENTENCES_APART = (-99_999, -3, -1, 0, 1, 2, 4, 99_999)


class Features:
    def __init__(self, document: Document, strangers: Strangers) -> None:
        self._document, self._strangers = document, strangers
        self._sides = Sides(document, ())
        self._ranks = {party: rank for rank, (party, _) in enumerate(self._sides.counts.most_common())}

    def of_rows(self, part: Part) -> list[set[str]]:
        rows = [set(self._of_node(node)) for node in part.nodes]
        rows += [{"party"} if party else {"nobody"} for party in part.parties]
        rows.append({"today" if day_of_publication(self._document.article) else "undated"})
        for row, party in zip(rows, part.row_parties, strict=True):
            row.update(self._of_party(party) if party else ())
        return rows

    def _of_node(self, node: Node) -> Iterator[str]:
        unit = node.unit
        yield node.kind
        yield f"sentence {bisect_right((1, 2, 3, 6, 12), node.sentence.number)}"
        yield f"is {unit.head.dep_}"
        yield f"under {unit.head.head.dep_}"
        if unit.quoted:
            yield "quoted"
        match node.kind:
            case Kind.NUMBER if unit.quantity:
                yield f"size {bisect_right((1, 2, 3, 10, 100, 1_000, 20_000), unit.quantity.value or 0)}"
            case Kind.DATE:
                yield from self._of_date(node)
            case Kind.CUE:
                yield f"cue {cue_of(unit.form)}"
            case Kind.NAME if node.referent:
                yield (
                    f"form {unit.form}"
                    if unit.referent
                    else "unmarked"
                    if node.referent in self._strangers
                    else "pronoun"
                )
                yield f"named as {unit.head.ent_type_}"
                yield from self._posts.get(node.referent, ())
                if node.referent.party_inferred:
                    yield "party inferred"

    def _of_date(self, node: Node) -> Iterator[str]:
        value = value_of(node, self._document.article)
        today = day_of_publication(self._document.article)
        span = When(value).span if today else None
        yield f"precision {len(value or '')}"
        if today and span:
            yield f"age {bisect_right((0, 1, 2, 4, 8, 32, 366), (today - span[1]).days)}"

    def _of_party(self, party: Referent) -> Iterator[str]:
        document, counts = self._document, self._sides.counts
        yield "state" if party.is_state else "group" if party.is_group else "organisation"
        yield f"rank {min(self._ranks.get(party, 5), 5)}"
        yield f"mentions {bisect_right((1, 2, 3, 6, 12), counts[party])}"
        signs = {
            "stranger": party in self._strangers,
            "scene": party is document.scene,
            "dateline": party is document.dateline,
            "implied": party is document.implied_rebels,
            "main": party in (self._sides.main or ()),
            "in the headline": party.label in (document.article.title or ""),
        }
        yield from (name for name, holds in signs.items() if holds)

    @cached_property
    def _posts(self) -> dict[Referent, set[str]]:
        posts: dict[Referent, set[str]] = {}
        for post in self._document.posts:
            if post.holder:
                posts.setdefault(post.holder, set()).add(f"post {post.kind}")
        return posts

    def of_pairs(self, part: Part) -> Relations:
        size = part.today + 1
        between_nodes = _in_the_text(part.nodes) | self._alike(part.nodes)
        relations = {name: np.pad(holds, (0, size - len(holds))) for name, holds in between_nodes.items()}
        return relations | self._between_parties(part)

    def _alike(self, nodes: list[Node]) -> Relations:
        article = self._document.article
        counts = [node.unit.quantity.value if node.unit.quantity else None for node in nodes]
        sizes = np.array([count or np.nan for count in counts])
        return {
            "same referent": _same([node.referent for node in nodes]),
            "same number": _same(counts),
            "larger": sizes[:, None] < sizes,
            "smaller": sizes[:, None] > sizes,
            "same date": _same([value_of(node, article) if node.kind is Kind.DATE else None for node in nodes]),
            "same cue": _same([node.unit.head.lemma if node.kind is Kind.CUE else None for node in nodes]),
        }

    def _between_parties(self, part: Part) -> Relations:
        names = ("same party", "opponents", "allies", "its country", "its group", "set against")
        table = np.zeros((len(part.parties), len(part.parties), len(names)), bool)
        for (i, a), (j, b) in product(enumerate(part.parties), repeat=2):
            if a and b:
                listed, stated = self._sides.listed(a, b), self._sides.stated(a, b)
                table[i, j] = (a is b, listed, a is not b and allied(a, b), a.country is b, b.country is a, stated > 0)
        columns = _party_columns(part)
        return {name: table[:, :, number][np.ix_(columns, columns)] for number, name in enumerate(names)}


def members(part: Part) -> NDArray[np.float32]:
    """For each row, the party that is meant by pointing at it."""
    table = np.eye(len(part.parties), dtype=np.float32)[_party_columns(part)]
    table[:, 0] = 0
    table[len(part.nodes), 0] = 1
    return table


def _party_columns(part: Part) -> list[int]:
    columns = {party: column for column, party in enumerate(part.parties)}
    return [columns[party] for party in part.row_parties]


def _in_the_text(nodes: list[Node]) -> Relations:
    sentences = _differences([node.sentence.number for node in nodes])
    units = _differences([node.start for node in nodes])
    together = sentences == 0
    heads = [node.unit.head for node in nodes]
    verbs = [next((token.i for token in (head, *head.ancestors) if token.pos_ == "VERB"), None) for head in heads]
    above = [{token.i for token in head.ancestors} for head in heads]
    governs = np.zeros_like(together)
    for lower, upper in zip(*together.nonzero(), strict=True):
        governs[lower, upper] = heads[upper].i in above[lower]
    return {
        **{f"units {a}": together & (a <= units) & (units < b) for a, b in pairwise(_UNITS_APART)},
        **{f"sentences {a}": (a <= sentences) & (sentences < b) for a, b in pairwise(_SENTENCES_APART)},
        "same verb": together & _same(verbs),
        "above": governs,
        "below": governs.T,
    }


def _differences(values: list[int]) -> NDArray[Any]:
    row = np.array(values)
    differences: NDArray[Any] = row - row[:, None]
    return differences


def _same(values: Sequence[Hashable]) -> NDArray[np.bool_]:
    """None is like nothing."""
    numbers: dict[Hashable, int] = {None: 0}
    row = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    same: NDArray[np.bool_] = (row == row[:, None]) & (row > 0)
    return same
