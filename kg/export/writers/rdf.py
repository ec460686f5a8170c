"""The RDF syntaxes. Each takes batches of quads and gives the bytes of one document, a batch at a time."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import pyoxigraph as ox
from rdflib import RDF, RDFS, XSD

from kg.rdf import PREFIXES

Batches = Iterable[Sequence[ox.Quad]]

_SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "trig": ox.RdfFormat.TRIG,
    "nquads": ox.RdfFormat.N_QUADS,
}
_FIRST = {str(RDF.type): 0, str(RDFS.label): 1}


def document(syntax: str, batches: Batches, prefixes: Mapping[str, str]) -> Iterator[bytes]:
    """Each batch is sorted, so equal graphs give equal bytes."""
    if syntax == "jsonld":
        yield from _json_ld(batches)
        return
    is_turtle = syntax in ("turtle", "trig")
    if is_turtle:
        declarations = (f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in sorted(prefixes.items()))
        yield "".join(declarations).encode()
    form = _SYNTAXES[syntax]
    for batch in batches:
        quads = _sorted(batch, by_graph=form.supports_datasets)
        statements = quads if form.supports_datasets else [quad.triple for quad in quads]
        text = ox.serialize(statements, format=form, prefixes=dict(prefixes)) or b""
        yield b"".join(_spaced(text)) if is_turtle else text


def _spaced(turtle: bytes) -> Iterator[bytes]:
    """Without the prefixes, and with a blank line before each subject or graph."""
    # Literals are written on one line, so a line's first column tells what it is.
    for line in turtle.splitlines(keepends=True):
        if line.startswith((b"\t", b"}")):
            yield line
        elif not line.startswith(b"@prefix"):
            yield b"\n" + line


def _sorted(quads: Iterable[ox.Quad], *, by_graph: bool = False) -> list[ox.Quad]:
    def order(quad: ox.Quad) -> tuple[str, str, int, str, str]:
        graph, predicate = str(quad.graph_name) if by_graph else "", quad.predicate.value
        return graph, str(quad.subject), _FIRST.get(predicate, len(_FIRST)), predicate, str(quad.object)

    return sorted(quads, key=order)


def _json_ld(batches: Batches) -> Iterator[bytes]:
    """Written here because a library's writer needs the whole document at once. The context is inline."""
    yield f'{{"@context": {json.dumps(PREFIXES)},\n"@graph": ['.encode()
    separator = "\n"
    for batch in batches:
        nodes = [_node(list(quads)) for _, quads in groupby(_sorted(batch), lambda quad: quad.subject)]
        if nodes:
            yield (separator + ",\n".join(json.dumps(node, ensure_ascii=False) for node in nodes)).encode()
            separator = ",\n"
    yield b"\n]}\n"


def _node(quads: Sequence[Any]) -> dict[str, Any]:
    node = {"@id": quads[0].subject.value}
    for predicate, group in groupby(quads, lambda quad: quad.predicate.value):
        typing = predicate == str(RDF.type)
        values = [_short(quad.object.value) if typing else _value(quad.object) for quad in group]
        node["@type" if typing else _short(predicate)] = values if len(values) > 1 else values[0]
    return node


def _value(term: ox.NamedNode | ox.Literal) -> object:
    if isinstance(term, ox.NamedNode):
        return {"@id": term.value}
    datatype = term.datatype.value
    return term.value if datatype == str(XSD.string) else {"@value": term.value, "@type": _short(datatype)}


def _short(iri: str) -> str:
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return iri
