"""Namespaces, the IRIs of things, and the literals that several kinds of node share."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote, unquote

from rdflib import RDF, RDFS, SKOS, XSD, Literal, Namespace, URIRef

from kg.records import When

PL = Namespace("https://w3id.org/parley#")
OA = Namespace("http://www.w3.org/ns/oa#")
ORG = Namespace("http://www.w3.org/ns/org#")
SCHEMA = Namespace("https://schema.org/")

PREFIXES = {
    "oa": str(OA),
    "org": str(ORG),
    "pl": str(PL),
    "rdf": str(RDF),
    "rdfs": str(RDFS),
    "schema": str(SCHEMA),
    "skos": str(SKOS),
    "xsd": str(XSD),
}
DEFAULT_BASE = "https://w3id.org/parley/id/"

Triple = tuple[URIRef, URIRef, URIRef | Literal]
Graphs = dict[URIRef, list[Triple]]
"""The whole content of some named graphs. An empty list removes its graph."""
Value = URIRef | Literal | str | int | None
Property = tuple[URIRef, Value]

_KINDS = (
    *("article", "evidence", "role", "release", "captivity", "objection", "statement", "source"),
    *("party", "body", "person", "delegation", "place", "exchange", "agreement", "talks"),
    *("ledger", "figure", "tenure"),
)
_DATE_TYPES = {len("YYYY"): XSD.gYear, len("YYYY-MM"): XSD.gYearMonth, len("YYYY-MM-DD"): XSD.date}


@dataclass(frozen=True)
class Names:
    """Turns ids such as `party/afghanistan` into IRIs under one base, and back."""

    base: str = DEFAULT_BASE

    def iri(self, node_id: str) -> URIRef:
        kind, _, name = node_id.partition("/")
        # A name of dots alone would be resolved away as a relative path.
        escaped = quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")
        return URIRef(f"{self.base}{kind}/{escaped}")

    def id(self, iri: str) -> str | None:
        return unquote(iri[len(self.base) :]) if iri.startswith(self.base) else None

    def graph(self, node_id: str) -> URIRef:
        return URIRef(f"{self.base}graph/{self.iri(node_id)[len(self.base) :]}")

    @property
    def prefixes(self) -> dict[str, str]:
        return PREFIXES | {kind: f"{self.base}{kind}/" for kind in _KINDS}


def triples(subject: URIRef, *properties: Property) -> Iterator[Triple]:
    """One triple for each property that has a value. A flag that is not set is left out."""
    for predicate, value in properties:
        if value is not None and value is not False:
            yield subject, predicate, value if isinstance(value, URIRef | Literal) else Literal(value)


def concept(member: StrEnum | None, suffix: str = "") -> URIRef | None:
    """The vocabulary's term for a member of an enumeration: `running_total` is `pl:RunningTotal`."""
    return None if member is None else PL[member.title().replace("_", "") + suffix]


def date_literal(value: str | None) -> Literal | None:
    return Literal(value, datatype=_DATE_TYPES[len(value)], normalize=False) if value else None


def dated(when: When | None) -> Iterator[Property]:
    """Days, months and years do not compare in SPARQL, so each date also gives its first and last day."""
    if when:
        yield PL.date, date_literal(when.value)
        yield PL.dateWording, when.wording
        if span := when.span:
            yield PL.earliest, Literal(span[0])
            yield PL.latest, Literal(span[1])
