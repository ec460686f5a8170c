"""The words by which people ask for a thing, beyond its own names.

They come from the thing's own graph and the gazetteer alone, so that no other thing's change leaves them stale.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rdflib import URIRef

from kg.gazetteer import KnownParty, known_parties
from kg.rdf import ORG, PL, RDFS, SCHEMA, Names
from kg.rdf.terms import concept
from kg.records import Function

Node = Mapping[URIRef, list[Any]]
"""The values of each predicate. One that the node lacks gives an empty list."""

# Not `calendar`'s, which follow the machine's locale.
_MONTHS = (
    *("January Jan", "February Feb", "March Mar", "April Apr", "May", "June Jun"),
    *("July Jul", "August Aug", "September Sep Sept", "October Oct", "November Nov", "December Dec"),
)
_FUNCTIONS = {concept(function): function for function in Function}
_SIDES = (SCHEMA.affiliation, ORG.subOrganizationOf, PL.speaksFor, PL.negotiatesFor, PL.leads)


def keywords(thing_id: str, date: str | None, nodes: Mapping[URIRef, Node], names: Names) -> str:
    """`date` is the one that lists show. `nodes` are those of the thing's graph."""
    kind = thing_id.partition("/")[0]
    node = nodes[names.iri(thing_id)]
    if kind in _synonyms()["kinds"]:
        words = [*_synonyms()["kinds"][kind], *_of_an_event(node, nodes, names), *_of_a_date(date)]
    elif party := _known(thing_id):
        # A seat finds only the party itself: "Moscow talks" asks for a venue.
        words = [*_of_a_party(party), *party.seats]
    else:
        words = list(_of_an_actor(node, nodes, names))
    return "\n".join(dict.fromkeys(map(str, words)))


def _of_an_event(node: Node, nodes: Mapping[URIRef, Node], names: Names) -> Iterator[str]:
    for topic in node[PL.topic]:
        yield from _synonyms()["topics"].get(str(topic), ())
    for place in node[PL.venue]:
        yield from nodes[place][RDFS.label]
    for party_id in _ids(node[PL.party], names):
        yield from _names_of(party_id)
        # A group's deal is often named after its country.
        party = _known(party_id)
        if party and party.country:
            country = known_parties()[party.country]
            yield from (country.label, *country.adjectives)


def _of_an_actor(node: Node, nodes: Mapping[URIRef, Node], names: Names) -> Iterator[str]:
    sides = [side for predicate in _SIDES for side in node[predicate]]
    for tenure in (nodes[each] for each in node[PL.tenure]):
        sides += tenure[PL.onBehalfOf]
        yield from tenure[PL["title"]]
        for function in tenure[PL.function]:
            yield from _synonyms()["functions"][_FUNCTIONS[function]]
    for side in _ids(sides, names):
        yield from _names_of(side)


def _of_a_date(date: str | None) -> Iterator[str]:
    if date:
        year, *rest = date.split("-")
        yield year
        yield from (_MONTHS[int(month) - 1] for month in rest[:1])
        yield from (day.lstrip("0") for day in rest[1:])


def _names_of(actor_id: str) -> Iterable[str]:
    """The id of an actor that the gazetteer lacks is made of its name."""
    party = _known(actor_id)
    return _of_a_party(party) if party else [actor_id.partition("/")[2]]


def _of_a_party(party: KnownParty) -> Iterator[str]:
    yield party.label
    yield from (*party.aliases, *party.at_home, *party.adjectives, *party.people, *party.territory)
    yield from _synonyms()["parties"].get(party.kind, ())


def _known(actor_id: str) -> KnownParty | None:
    kind, _, name = actor_id.partition("/")
    return known_parties().get(name) if kind == "party" else None


def _ids(iris: Iterable[URIRef], names: Names) -> list[str]:
    return sorted({node_id for iri in iris if (node_id := names.id(iri))})


@cache
def _synonyms() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text("utf-8"))
