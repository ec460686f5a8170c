"""Builds the REST items from the graph. It reads only what they show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from typing import Any, get_origin
from urllib.parse import quote, urlencode

import pyoxigraph as ox

from kg.errors import StoreError
from kg.interface.web import THING_KINDS, View
from kg.rdf import OA, PL, RDFS, SCHEMA
from kg.rdf.terms import concept
from kg.records import NODE_TYPES, Function, ReleaseKind, Stage, Status
from kg_api.rest.models import COLLECTIONS, Agreement, From, Item, Person, Sourced

Record = dict[str, Any]
Described = dict[str, dict[str, list[Any]]]
"""For each node and predicate, the terms at the other end. All IRIs here are plain strings."""

# The first collection that holds a kind is its home.
_HOMES = {kind: name for name, collection in reversed(COLLECTIONS.items()) for kind in collection.kinds}
_CONCEPTS = {
    **{str(concept(member)): member for member in (*Status, *ReleaseKind)},
    **{str(concept(function)): function for function in Function},
}
_RELATED = {
    "party": ("people", "negotiators", "spokespeople", "agreements", "talks", "exchanges", "releases", "statements"),
    "person": ("roles", "statements", "articles"),
    "article": tuple(NODE_TYPES),
}
_PASSAGES_IN_A_LIST, _PASSAGES_OF_AN_ITEM = 3, 100
_POINTERS_IN_A_LIST = _REPORTS_OF_A_TENURE = 10
_STAGES = {str(concept(stage)): stage for stage in Stage}
_STEP = str(PL.step)
_LABEL, _EVIDENCE, _INFERRED, _TENURE, _BASIS = map(str, (RDFS.label, PL.evidence, PL.inferred, PL.tenure, PL.basis))


@cache
def _fields(model: type[Item], backwards: bool) -> dict[str, str]:
    """The name of the field that each predicate fills."""
    fields = {}
    for name, field in model.model_fields.items():
        for source in field.metadata:
            if isinstance(source, From) and source.backwards == backwards:
                fields[str(source.predicate)] = name
    return fields


@cache
def _lists(model: type[Item]) -> set[str]:
    return {name for name, field in model.model_fields.items() if get_origin(field.annotation) is list}


class ItemBuilder:
    def __init__(self, view: View, api_url: str, *, full_text: bool = True) -> None:
        self._withheld = () if full_text else (str(SCHEMA.articleBody),)
        self._view = view
        self._names = view.names
        self._api_url = api_url
        self._links: dict[str, Record] = {}

    def item(self, collection: str, node_id: str) -> Item:
        return self._items(collection, [node_id], brief=False)[0]

    def listed(self, collection: str, ids: Sequence[str]) -> list[Item]:
        """Cuts short what grows with the store, so that a page costs the same at any size."""
        return self._items(collection, ids, brief=True)

    def _items(self, collection: str, ids: Sequence[str], *, brief: bool) -> list[Item]:
        model = COLLECTIONS[collection].model
        is_thing = COLLECTIONS[collection].kinds[0] in THING_KINDS
        nodes = [str(self._names.iri(node_id)) for node_id in ids]
        forwards, backwards = _fields(model, False), _fields(model, True)

        # A thing has evidence in every article that names it, so only its fields are read.
        outgoing = self._about(nodes, [_LABEL, _TENURE, _STEP, *forwards] if is_thing else [])
        _require_labels(nodes, outgoing)
        incoming = self._pointing_at(nodes, list(backwards))
        omitted = {node: _cut_short(incoming[node], backwards) if brief else {} for node in nodes}
        self._look_up([*_neighbours(outgoing, forwards), *_neighbours(incoming, backwards)])

        records = {}
        for node in nodes:
            record = self._record(model, outgoing[node], forwards)
            record |= self._record(model, incoming[node], backwards)
            record["label"] = outgoing[node][_LABEL][0].value
            record["omitted"] = omitted[node]
            records[node] = record
        if issubclass(model, Sourced):
            limit = _PASSAGES_IN_A_LIST if brief else _PASSAGES_OF_AN_ITEM
            self._add_evidence(records, None if is_thing else outgoing, limit)
        if issubclass(model, Person):
            self._add_history(records, outgoing)
        if issubclass(model, Agreement):
            self._add_steps(records, outgoing)
        return [
            model(**self._identity(node, collection), **records[node], related=self._related(node_id))
            for node, node_id in zip(nodes, ids, strict=True)
        ]

    def _about(self, nodes: Iterable[str], predicates: Sequence[str] = ()) -> Described:
        described: Described = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value, _ in self._view.about(nodes, predicates):
            described[_text(subject)][_text(predicate)].append(value)
        return described

    def _pointing_at(self, nodes: Iterable[str], predicates: Sequence[str]) -> Described:
        described: Described = defaultdict(lambda: defaultdict(list))
        for subject, predicate, node, _ in self._view.pointing_at(nodes, predicates):
            described[_text(node)][_text(predicate)].append(subject)
        return described

    def _look_up(self, iris: Iterable[str]) -> None:
        """Makes a link to each that has a label."""
        wanted = [iri for iri in iris if iri not in self._links and iri.startswith(self._names.base)]
        for subject, _, label, _ in self._view.about(wanted, [_LABEL]):
            self._links[_text(subject)] = self._identity(_text(subject)) | {"label": _text(label)}

    def _record(self, model: type[Item], said: dict[str, list[Any]], fields: dict[str, str]) -> Record:
        def by_label(term: Any) -> tuple[str, str]:
            return self._links.get(term.value, {}).get("label", "") if _is_iri(term) else "", term.value

        record = {}
        for predicate, name in fields.items():
            terms = sorted(said[predicate], key=by_label)
            values = [fields[term.value] if predicate == _INFERRED else self._value(term) for term in terms]
            if values and predicate not in self._withheld:
                record[name] = values if name in _lists(model) else values[-1]
        return record

    def _value(self, term: Any) -> object:
        known = _is_iri(term) and (self._links.get(term.value) or _CONCEPTS.get(term.value))
        return known or term.value

    def _add_evidence(self, records: dict[str, Record], claims: Described | None, limit: int) -> None:
        shown: dict[str, list[str]] = {}
        for node, record in records.items():
            if claims is None:
                ids, record["evidence_total"] = self._view.passages(self._names.id(node) or "", limit)
                shown[node] = [str(self._names.iri(passage)) for passage in ids]
            else:
                record["evidence_total"] = len(claims[node][_EVIDENCE])
                shown[node] = sorted(passage.value for passage in claims[node][_EVIDENCE])[:limit]
        passages = self._passages(chain(*shown.values()))
        for node, record in records.items():
            evidence = map(passages.__getitem__, shown[node])
            record["evidence"] = sorted(evidence, key=lambda each: (each["article"]["id"], each["start"]))

    def _passages(self, iris: Iterable[str]) -> dict[str, Record]:
        parts = [str(each) for each in (OA.exact, OA.start, OA.end, OA.hasSource)]
        found = {iri: [said[part][0].value for part in parts] for iri, said in self._about(iris).items()}
        self._look_up(article for *_, article in found.values())
        return {
            iri: {"text": text, "start": int(start), "end": int(end), "article": self._links[article]}
            for iri, (text, start, end, article) in found.items()
        }

    def _add_steps(self, records: dict[str, Record], outgoing: Described) -> None:
        steps = self._about(step.value for node in records for step in outgoing[node][_STEP])
        passages = self._passages({_first(said, PL.evidence) for said in steps.values()})
        for node, record in records.items():
            # A step's IRI ends with its number.
            in_order = sorted(map(_text, outgoing[node][_STEP]), key=lambda iri: int(iri.rpartition("--")[2]))
            record["steps"] = [_step(steps[each], passages) for each in in_order]

    def _add_history(self, records: dict[str, Record], outgoing: Described) -> None:
        tenures = self._about(tenure.value for node in records for tenure in outgoing[node][_TENURE])
        sources = {tenure: self._articles_of(said[_BASIS]) for tenure, said in tenures.items()}
        self._look_up([*_neighbours(tenures, [str(PL.onBehalfOf)]), *chain(*sources.values())])

        def earliest_first(tenure: str) -> tuple[str, str]:
            return _first(tenures[tenure], PL.earliest) or "~", tenure  # The undated come last.

        for node, record in records.items():
            in_order = sorted(map(_text, outgoing[node][_TENURE]), key=earliest_first)
            record["history"] = [self._tenure(tenures[each], sources[each]) for each in in_order]

    def _tenure(self, said: dict[str, list[Any]], articles: Sequence[str]) -> Record:
        return {
            "function": _CONCEPTS[_first(said, PL.function)],
            "title": _first(said, PL["title"]),
            "on_behalf_of": self._links.get(_first(said, PL.onBehalfOf)),
            "first_attested": _first(said, PL.earliest),
            "last_attested": _first(said, PL.latest),
            "former": _first(said, PL.former) is not None,
            "sources": [self._links[article] for article in articles],
            "reports_total": len(said[_BASIS]),
        }

    def _articles_of(self, roles: Iterable[Any]) -> list[str]:
        first = sorted(map(_text, roles))[:_REPORTS_OF_A_TENURE]
        articles = self._view.articles_of(role.rpartition("/")[2] for role in first)
        return sorted(str(self._names.iri(f"article/{article}")) for article in articles)

    def _identity(self, iri: str, collection: str | None = None) -> Record:
        kind, _, escaped = iri.removeprefix(self._names.base).partition("/")
        name = (self._names.id(iri) or "").partition("/")[2]
        collection = collection or _HOMES.get(kind)
        url = f"{self._api_url}/{collection}/{escaped}" if collection else None
        return {"id": name, "iri": iri, "url": url}

    def _related(self, node_id: str) -> dict[str, str]:
        kind, _, name = node_id.partition("/")
        if kind == "exchange":
            return {"ledger": f"{self._api_url}/exchanges/{quote(name, safe='')}/ledger"}
        return {other: f"{self._api_url}/{other}?{urlencode({kind: name})}" for other in _RELATED.get(kind, ())}


def _step(said: dict[str, list[Any]], passages: dict[str, Record]) -> Record:
    return {
        "stage": _STAGES[_first(said, PL.stage)],
        "date": _first(said, PL.date),
        "date_wording": _first(said, PL.dateWording),
        "evidence": passages[_first(said, PL.evidence)],
    }


def _require_labels(nodes: Iterable[str], described: Described) -> None:
    for node in nodes:
        if not described[node][_LABEL]:
            raise StoreError(f"the graph has lost {node}. Restart the server, which writes the graph anew.")


def _neighbours(described: Described, predicates: Iterable[str]) -> Iterator[str]:
    """The IRIs at the other end of these predicates."""
    for said, predicate in product(described.values(), predicates):
        yield from (term.value for term in said.get(predicate, ()) if _is_iri(term))


def _first(said: dict[str, list[Any]], predicate: str) -> Any:
    terms = said[str(predicate)]
    return terms[0].value if terms else None


def _cut_short(pointers: dict[str, list[Any]], fields: dict[str, str]) -> dict[str, int]:
    """Keeps the first of each field, and gives the number that each has lost."""
    omitted = {}
    for predicate, terms in pointers.items():
        more = len(terms) - _POINTERS_IN_A_LIST
        if more > 0:
            terms[:] = sorted(terms, key=_text)[:_POINTERS_IN_A_LIST]
            omitted[fields[predicate]] = more
    return omitted


def _is_iri(term: object) -> bool:
    return isinstance(term, ox.NamedNode)


def _text(term: Any) -> str:
    text: str = term.value
    return text
