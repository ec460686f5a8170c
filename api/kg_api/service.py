"""Routes about the graph as a whole."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Literal

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, StreamingResponse

from kg.resources import ONTOLOGY
from kg.store.answers import TURTLE
from kg_api.dependencies import OpenWorkspace
from kg_api.rest import COLLECTIONS

router = APIRouter(tags=["Service"])


class TurtleResponse(StreamingResponse):
    media_type = TURTLE


@router.get("/", include_in_schema=False)
@router.get("/api/v1")
def addresses(request: Request) -> dict[str, str]:
    """Where everything is."""
    paths = {name: name for name in ("sparql", "ontology", "docs")}
    paths |= {name: f"api/v1/{name}" for name in ("export", *COLLECTIONS, "corrections")}
    return {name: f"{request.base_url}{path}" for name, path in paths.items()}


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers as long as the server runs."""
    return {"status": "ok"}


@router.get("/ontology", response_class=TurtleResponse)
def ontology() -> FileResponse:
    """The OWL vocabulary, as Turtle."""
    return FileResponse(ONTOLOGY / "parley.ttl", media_type=TURTLE)


@router.get("/api/v1/export", response_class=TurtleResponse)
def export(workspace: OpenWorkspace, format: Literal["turtle"] = "turtle") -> TurtleResponse:
    """The whole graph, byte for byte as `kg export` writes it."""
    # Written out first, so that a failure is an error and never half a file with status 200.
    file = TemporaryFile()  # noqa: SIM115 - closed when it has been sent.
    workspace.graph.write_turtle(file)
    headers = {"Content-Length": str(file.tell()), "Content-Disposition": 'attachment; filename="parley.ttl"'}
    return TurtleResponse(_chunks(file), headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 16):
            yield chunk
