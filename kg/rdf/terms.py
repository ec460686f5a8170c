"""Namespaces, the IRIs of things, and the literals that several kinds of node share."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from urllib.parse import quote, unquote

from rdflib import Literal, Namespace, URIRef

from kg.records import NODE_TYPES, Evidence, Function, Quantity, When, digest


class _Vocabulary(Namespace):
    """Makes each term once. rdflib would make and check it at every use."""

    def __getattr__(self, name: str) -> URIRef:
        term = self.__dict__[name] = super().__getattr__(name)
        return term


PL = _Vocabulary("https://w3id.org/parley#")
OA = _Vocabulary("http://www.w3.org/ns/oa#")
ORG = _Vocabulary("http://www.w3.org/ns/org#")
RDF = _Vocabulary("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = _Vocabulary("http://www.w3.org/2000/01/rdf-schema#")
SCHEMA = _Vocabulary("https://schema.org/")
SKOS = _Vocabulary("http://www.w3.org/2004/02/skos/core#")
XSD = _Vocabulary("http://www.w3.org/2001/XMLSchema#")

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

Term = URIRef | Literal | str | int
"""Text, numbers and flags stand for their literals, which are slow to make."""
Triple = tuple[URIRef, URIRef, Term]
Graphs = dict[URIRef, list[Triple]]
"""The whole content of some named graphs. An empty list removes its graph."""
Property = tuple[URIRef, Term | None]

_KINDS = (
    *("article", "evidence", "source"),
    *(claim_type.kind_name() for claim_type in NODE_TYPES.values()),
    *("party", "body", "person", "delegation", "place", "exchange", "agreement", "talks"),
    *("ledger", "figure", "tenure", "step"),
)
_REMEMBERED = 2**12
_DATE_TYPES = {len("YYYY"): XSD.gYear, len("YYYY-MM"): XSD.gYearMonth, len("YYYY-MM-DD"): XSD.date}


@dataclass(frozen=True)
class Names:
    """Turns ids such as `party/afghanistan` into IRIs under one base, and back."""

    base: str = DEFAULT_BASE

    def iri(self, node_id: str) -> URIRef:
        return _iri(self.base, node_id)

    def id(self, iri: str) -> str | None:
        return _id(self.base, iri)

    def passage(self, article_id: str, passage: Evidence) -> URIRef:
        return self.iri(f"evidence/{digest(article_id, length=12)}-{passage.start}-{passage.end}")

    def graph(self, node_id: str) -> URIRef:
        return URIRef(f"{self.base}graph/{self.iri(node_id)[len(self.base) :]}")

    @property
    def prefixes(self) -> dict[str, str]:
        return PREFIXES | {kind: f"{self.base}{kind}/" for kind in _KINDS}


@lru_cache(_REMEMBERED)
def _iri(base: str, node_id: str) -> URIRef:
    kind, _, name = node_id.partition("/")
    # A name of dots alone would be resolved away as a relative path.
    escaped = quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")
    return URIRef(f"{base}{kind}/{escaped}")


@lru_cache(_REMEMBERED)
def _id(base: str, iri: str) -> str | None:
    return unquote(iri[len(base) :]) if iri.startswith(base) else None


def triples(subject: URIRef, *properties: Property) -> Iterator[Triple]:
    """One triple for each property that has a value. A flag that is not set is left out."""
    for predicate, value in properties:
        if value is not None and value is not False:
            yield subject, predicate, value


@cache
def term(name: str) -> URIRef:
    """The IRI of a prefixed name, such as `pl:count`."""
    prefix, _, local = name.partition(":")
    return URIRef(PREFIXES[prefix] + local)


@cache
def concept(member: StrEnum | None) -> URIRef | None:
    """The vocabulary's term for a member of an enumeration: `running_total` is `pl:RunningTotal`."""
    if member is None:
        return None
    suffix = "Role" if isinstance(member, Function) else ""  # `pl:Negotiator` is a class of people.
    return term(f"pl:{member.title().replace('_', '')}{suffix}")


def counted(quantity: Quantity) -> Iterator[Property]:
    yield PL["count"], quantity.value
    yield PL.minCount, quantity.minimum
    yield PL.maxCount, quantity.maximum
    yield PL.countWording, quantity.wording


@lru_cache(_REMEMBERED)
def date_literal(value: str | None) -> Literal | None:
    return Literal(value, datatype=_DATE_TYPES[len(value)], normalize=False) if value else None


def dated(when: When | None) -> Iterator[Property]:
    """Days, months and years do not compare in SPARQL, so each date also gives its first and last day."""
    if when:
        yield PL.date, date_literal(when.value)
        yield PL.dateWording, when.wording
        if span := when.span:
            yield PL.earliest, date_literal(span[0].isoformat())
            yield PL.latest, date_literal(span[1].isoformat())
