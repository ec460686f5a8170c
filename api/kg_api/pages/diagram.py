"""Lays out the ontology's diagram: a box for each class, with a line from each of its links to the class it leads to.

Most links lead to actors, so these stand in the middle, between the events and the claims.
"""

from dataclasses import dataclass

from kg_api.pages.vocabulary import Term, Vocabulary

_WIDTH, _GUTTER, _MARGIN = 230, 150, 50
_TOP, _HEAD, _ROW, _GAP = 36, 32, 19, 16
_HEADINGS = ("Events, and what is worked out", "Actors", "Claims of one article, and their evidence")
_ACTORS = ("prov:Agent", "org:Organization", "schema:Person")


@dataclass(frozen=True)
class Box:
    name: str
    column: int
    x: int
    y: int
    height: int
    rows: list[tuple[Term, int]]
    """Each link, with the height of its line."""
    width: int = _WIDTH


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    lines: list[tuple[Box, str]]
    """Each SVG path, with the box that it leaves."""
    headings: list[tuple[str, int]]
    width: int
    height: int


def diagram(vocabulary: Vocabulary) -> Diagram:
    columns = _columns(vocabulary)
    drawn = {name for column in columns for name in column}
    links = [term for term in vocabulary.links if drawn.intersection(term.ranges)]
    rows = {name: [term for term in links if name in term.domains] for name in drawn}
    sizes = {name: _HEAD + _ROW * len(rows[name]) + (6 if rows[name] else 0) for name in drawn}
    height = max(sum(sizes[name] + _GAP for name in column) - _GAP for column in columns)
    boxes: dict[str, Box] = {}
    for number, column in enumerate(columns):
        x, y = _left(number), _TOP
        gap = (height - sum(sizes[name] for name in column)) // max(1, len(column) - 1)
        for name in column:
            placed = [(term, y + _HEAD + _ROW * row + _ROW // 2) for row, term in enumerate(rows[name])]
            boxes[name] = Box(name, number, x, y, sizes[name], placed)
            y += sizes[name] + gap
    lines = [(box, _line(box, y, boxes[term.ranges[0]])) for box in boxes.values() for term, y in box.rows]
    headings = [(heading, _left(number)) for number, heading in enumerate(_HEADINGS)]
    return Diagram(list(boxes.values()), lines, headings, _left(2) + _WIDTH + _MARGIN, _TOP + height + 2)


def _columns(vocabulary: Vocabulary) -> list[list[str]]:
    """The names of the classes under each heading, from the top down."""
    claims: set[str] = set()
    for term in vocabulary.values:
        if term.name == "pl:rule":  # Only claims have a rule.
            claims.update(term.domains)
    evidence = [*sorted(claims), "pl:Evidence"]
    actors = [*_ACTORS, *(term.name for term in vocabulary.classes if "prov:Agent" in term.parents)]
    others = [term for term in vocabulary.classes if term.name not in evidence + actors]
    others.sort(key=lambda term: "schema:Event" not in term.parents)
    return [[term.name for term in others], actors, evidence]


def _left(column: int) -> int:
    return _MARGIN + column * (_WIDTH + _GUTTER)


def _line(source: Box, y: int, target: Box) -> str:
    end = target.y + _HEAD // 2
    if source.column == target.column:
        # A loop on the outer side of its column.
        x, reach = (source.x, -_MARGIN) if source.column == 0 else (source.x + _WIDTH, _MARGIN)
        return f"M{x},{y} C{x + reach},{y} {x + reach},{end} {x},{end}"
    rightwards = source.column < target.column
    start, stop = (source.x + _WIDTH, target.x) if rightwards else (source.x, target.x + _WIDTH)
    middle = (start + stop) // 2
    return f"M{start},{y} C{middle},{y} {middle},{end} {stop},{end}"
