"""Routes about the service as a whole."""

from anyio import to_thread
from fastapi import APIRouter, Request

from kg_api.dependencies import ServerBackend
from kg_api.rest import COLLECTIONS

router = APIRouter(tags=["Service"])


@router.get("/api/v1")
def addresses(request: Request) -> dict[str, str]:
    """Where everything is."""
    paths = {name: name for name in ("sparql", "ontology", "docs")}
    paths |= {name: f"api/v1/{name}" for name in ("export", *COLLECTIONS, "corrections", "changes")}
    return {name: f"{request.base_url}{path}" for name, path in paths.items()}


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers as long as the server runs."""
    return {"status": "ok"}


@router.get("/readyz")
async def readiness(backend: ServerBackend) -> dict[str, str]:
    """Answers 503 while the graph lags behind the archive and cannot catch up, or a SPARQL server has lost it."""
    await to_thread.run_sync(backend.require_ready)
    return {"status": "ready"}
