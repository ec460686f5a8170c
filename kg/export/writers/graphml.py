"""GraphML, as Gephi and NetworkX read it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="articles" for="node" attr.name="articles" attr.type="int"/>
<key id="relation" for="edge" attr.name="relation" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="directed">
"""


@dataclass(frozen=True)
class Node:
    id: str
    label: str
    kind: str
    articles: int


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    relation: str
    weight: int


def document(elements: Iterable[Node | Edge]) -> Iterator[bytes]:
    yield _OPENING.encode()
    for each in elements:
        if isinstance(each, Node):
            data = _data(label=each.label, kind=each.kind, articles=each.articles)
            yield f"<node id={quoteattr(each.id)}>{data}</node>\n".encode()
        else:
            data = _data(relation=each.relation, weight=each.weight)
            yield f"<edge source={quoteattr(each.source)} target={quoteattr(each.target)}>{data}</edge>\n".encode()
    yield b"</graph>\n</graphml>\n"


def _data(**values: object) -> str:
    return "".join(f'<data key="{key}">{escape(_NOT_XML.sub(" ", str(value)))}</data>' for key, value in values.items())
