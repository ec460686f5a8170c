"""Fills the models from the graph. It asks only for what they show, since a party is named in most articles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, get_origin
from urllib.parse import quote, urlencode

import pyoxigraph as ox

from kg.errors import StoreError
from kg.interface.web import THING_KINDS, View
from kg.rdf import OA, PL, RDFS, SCHEMA
from kg.rdf.terms import concept
from kg.records import Function, ReleaseKind, Status
from kg_api.rest.models import COLLECTIONS, From, Item, Person, Sourced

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
    "article": ("roles", "releases", "captivities", "objections", "statements"),
}
_PASSAGES_IN_A_LIST, _PASSAGES_OF_AN_ITEM = 3, 100
_POINTERS_IN_A_LIST = _REPORTS_OF_A_TENURE = 10
_LABEL, _EVIDENCE, _INFERRED, _TENURE, _BASIS = map(str, (RDFS.label, PL.evidence, PL.inferred, PL.tenure, PL.basis))


@cache
def _fields(model: type[Item], backwards: bool) -> dict[str, str]:
    """The name of the field that each predicate fills."""
    sources = ((source, name) for name, field in model.model_fields.items() for source in field.metadata)
    return {
        str(each.predicate): name for each, name in sources if isinstance(each, From) and each.backwards == backwards
    }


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
        model, shared = COLLECTIONS[collection].model, COLLECTIONS[collection].kinds[0] in THING_KINDS
        nodes = [str(self._names.iri(node_id)) for node_id in ids]
        forwards, backwards = _fields(model, False), _fields(model, True)
        own = self._about(nodes, [_LABEL, _TENURE, *forwards] if shared else [])
        if missing := [node for node in nodes if not own[node][_LABEL]]:
            raise StoreError(f"the graph has lost {missing[0]}. Restart the server, which writes the graph anew.")
        pointers: Described = defaultdict(lambda: defaultdict(list))
        for subject, predicate, node, _ in self._view.pointing_at(nodes, list(backwards)):
            pointers[_text(node)][_text(predicate)].append(subject)
        omitted = {node: _cut_short(pointers[node], backwards) if brief else {} for node in nodes}
        sides = ((own, forwards), (pointers, backwards))
        self._look_up(
            t.value for side, fields in sides for n in nodes for p in fields for t in side[n][p] if _is_iri(t)
        )
        records = {node: self._record(model, own[node], forwards) for node in nodes}
        for node, record in records.items():
            record |= self._record(model, pointers[node], backwards) | {"label": own[node][_LABEL][0].value}
        if issubclass(model, Sourced):
            self._add_evidence(records, None if shared else own, _PASSAGES_IN_A_LIST if brief else _PASSAGES_OF_AN_ITEM)
        if issubclass(model, Person):
            self._add_history(records, own)
        return [
            model(
                **self._identity(node, collection),
                **records[node],
                related=self._related(node_id),
                omitted=omitted[node],
            )
            for node, node_id in zip(nodes, ids, strict=True)
        ]

    def _about(self, nodes: Iterable[str], predicates: Sequence[str] = ()) -> Described:
        described: Described = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value, _ in self._view.about(nodes, predicates):
            described[_text(subject)][_text(predicate)].append(value)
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
        found = self._about(passage for passages in shown.values() for passage in passages)
        parts = [str(each) for each in (OA.exact, OA.start, OA.end, OA.hasSource)]
        passages = {iri: [said[part][0].value for part in parts] for iri, said in found.items()}
        self._look_up(article for *_, article in passages.values())
        for node, record in records.items():
            evidence = [
                {"text": text, "start": int(start), "end": int(end), "article": self._links[article]}
                for text, start, end, article in map(passages.__getitem__, shown[node])
            ]
            record["evidence"] = sorted(evidence, key=lambda each: (each["article"]["id"], each["start"]))

    def _add_history(self, records: dict[str, Record], own: Described) -> None:
        tenures = self._about(tenure.value for node in records for tenure in own[node][_TENURE])
        sources = {tenure: self._articles_of(said[_BASIS]) for tenure, said in tenures.items()}

        def single(tenure: str, predicate: str) -> Any:
            return next((term.value for term in tenures[tenure][str(predicate)]), None)

        principals = filter(None, (single(tenure, PL.onBehalfOf) for tenure in tenures))
        self._look_up([*principals, *(article for articles in sources.values() for article in articles)])
        for node, record in records.items():
            in_order = sorted((single(each.value, PL.earliest) or "~", each.value) for each in own[node][_TENURE])
            record["history"] = [
                {
                    "function": _CONCEPTS[single(tenure, PL.function)],
                    "title": single(tenure, PL["title"]),
                    "on_behalf_of": self._links.get(single(tenure, PL.onBehalfOf)),
                    "first_attested": single(tenure, PL.earliest),
                    "last_attested": single(tenure, PL.latest),
                    "former": single(tenure, PL.former) is not None,
                    "sources": [self._links[article] for article in sources[tenure]],
                    "reports_total": len(tenures[tenure][_BASIS]),
                }
                for _, tenure in in_order
            ]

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


def _cut_short(pointers: dict[str, list[Any]], fields: dict[str, str]) -> dict[str, int]:
    """Keeps the first of each field, and gives the number that each has lost."""
    omitted = {}
    for predicate, terms in pointers.items():
        if (more := len(terms) - _POINTERS_IN_A_LIST) > 0:
            terms[:] = sorted(terms, key=_text)[:_POINTERS_IN_A_LIST]
            omitted[fields[predicate]] = more
    return omitted


def _is_iri(term: object) -> bool:
    return isinstance(term, ox.NamedNode)


def _text(term: Any) -> str:
    text: str = term.value
    return text
