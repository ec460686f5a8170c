"""The query console. The query is in the address, so the address can be shared."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from kg.errors import BusyError, QueryError
from kg.interface.web import JSON_RESULTS, Answer, Backend
from kg.rdf import PL
from kg_api.dependencies import ServerBackend
from kg_api.pages import wording
from kg_api.pages.rendering import Site, page
from kg_api.problems import status_of
from kg_api.queues import run_query

router = APIRouter()

Term = Mapping[str, Any]
_ROWS_SHOWN, _CHARACTERS_SHOWN, _CELL_CHARACTERS = 500, 100_000, 1_000
_NUMBERS = ("#integer", "#decimal", "#double", "#float")


@dataclass(frozen=True)
class Cell:
    text: str = ""
    link: str | None = None
    number: bool = False


@router.get("/query")
async def console(
    request: Request,
    backend: ServerBackend,
    query: str = "",
    example: str = "",
    download: Literal["csv", "json", "turtle"] | None = None,
) -> Response:
    examples = backend.example_queries()
    if not query.strip():
        _, query = examples.get(example, ("", ""))
    questions = {name: question for name, (question, _) in examples.items()}
    context: dict[str, Any] = {"query": query, "example": example, "examples": questions, "fault": None, "result": None}
    context |= {"endpoint": f"{request.base_url}sparql", "warnings": []}
    try:
        if example and not query:
            raise QueryError(f"there is no example named {example!r}")
        answer = await run_query(request, query) if query else None
    except (QueryError, BusyError) as error:
        return page(request, "console", context | {"fault": str(error)}, status_of(error))

    def respond() -> Response:
        if answer and download:
            return _download(backend, answer, download)
        result = answer and _result(Site(request), backend, answer)
        return page(request, "console", context | {"result": result, "warnings": backend.query_warnings(query)})

    return await run_in_threadpool(respond)


def _download(backend: Backend, answer: Answer, wanted: str) -> Response:
    body, media_type = answer.body, answer.media_type
    suffix = "json" if media_type == JSON_RESULTS else "ttl"
    parsed = json.loads(body) if wanted == "csv" and suffix == "json" else {}
    if "results" in parsed:
        columns = parsed["head"]["vars"]
        rows = ([_plain(row.get(column)) for column in columns] for row in parsed["results"]["bindings"])
        body, media_type, suffix = backend.csv(columns, rows), "text/csv", "csv"
    headers = {"Content-Disposition": f'attachment; filename="parley-query.{suffix}"'}
    return Response(body, media_type=media_type, headers=headers)


def _plain(term: Term | None) -> str | int | float | None:
    """A negative number becomes a number, since text that starts with a minus is escaped in CSV."""
    if term is None:
        return None
    text = str(term["value"])
    if term.get("datatype", "").endswith(_NUMBERS) and text.startswith("-") and len(text) < 20:
        try:
            return float(text) if "." in text else int(text)
        except ValueError:
            return text
    return text


def _result(site: Site, backend: Backend, answer: Answer) -> dict[str, Any]:
    if answer.media_type != JSON_RESULTS:
        turtle = answer.body.decode()
        return {"turtle": turtle[:_CHARACTERS_SHOWN], "cut": len(turtle) > _CHARACTERS_SHOWN}
    parsed = json.loads(answer.body)
    if "boolean" in parsed:
        return {"boolean": parsed["boolean"]}
    columns, bindings = parsed["head"]["vars"], parsed["results"]["bindings"]
    linker = _Linker(site, backend, [term for row in bindings[:_ROWS_SHOWN] for term in row.values()])
    rows = [[linker.cell(row.get(column)) for column in columns] for row in bindings[:_ROWS_SHOWN]]
    return {"columns": columns, "rows": rows, "total": len(bindings)}


class _Linker:
    """Shows an IRI by its label, and links a label or an article's id that fits one thing alone."""

    def __init__(self, site: Site, backend: Backend, terms: list[Term]) -> None:
        self._site = site
        self._names = backend.names
        texts = {str(term["value"]) for term in terms if len(term["value"]) <= _CELL_CHARACTERS}
        self._refs = backend.identify(texts)

    def cell(self, term: Term | None) -> Cell:
        if term is None:
            return Cell()
        text = str(term["value"])
        if term["type"] == "uri":
            return self._address(text)
        if "datatype" in term:
            return Cell(text[:_CELL_CHARACTERS], number=term["datatype"].endswith(_NUMBERS))
        # Text that happens to spell an IRI is no reference to that node.
        ref = None if self._names.id(text) else self._refs.get(text)
        shown = text if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"
        return Cell(shown, self._site.thing(ref.id) if ref else wording.web_address(text))

    def _address(self, iri: str) -> Cell:
        node_id = self._names.id(iri) or ""
        if node_id.partition("/")[0] in self._names.prefixes:
            return Cell(self._refs[iri].label if iri in self._refs else node_id, self._site.thing(node_id))
        if iri.startswith(PL):
            return Cell(iri.removeprefix(PL), f"{self._site.to('ontology')}#{iri.removeprefix(PL)}")
        return Cell(iri, None if node_id else wording.web_address(iri))
