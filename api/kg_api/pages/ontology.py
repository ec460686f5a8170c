"""The vocabulary: Turtle for programs, and for a browser its diagram and definitions, made from that Turtle."""

from functools import cache
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from kg.interface.web import TURTLE, Backend
from kg_api.pages.diagram import diagram
from kg_api.pages.rendering import HTML, page, wants_page
from kg_api.pages.vocabulary import Vocabulary

router = APIRouter(tags=["Service"])


@router.get("/ontology", response_class=Response, responses={200: {"content": {TURTLE: {}, HTML: {}}}})
def ontology(request: Request, format: Literal["turtle"] | None = None) -> Response:
    """The OWL vocabulary, as Turtle. A browser gets its diagram and definitions."""
    if format is None and wants_page(request, TURTLE):
        return page(request, "ontology", _context())
    return FileResponse(Backend.ontology_file, media_type=TURTLE, headers={"Vary": "Accept"})


@cache
def _context() -> dict[str, Any]:
    vocabulary = Vocabulary(Backend.ontology_file)
    return {"vocabulary": vocabulary, "diagram": diagram(vocabulary)}
