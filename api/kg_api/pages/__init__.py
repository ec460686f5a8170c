"""The explorer: pages rendered on the server, from the archive, the index and the graph."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from kg_api.pages import addresses, browse, console, corrections, errors, exports, ontology, paste


def install(app: FastAPI) -> None:
    """Comes after the handlers that make problem documents, which it shows as pages to a browser."""
    for part in (browse, addresses, paste, exports, corrections, console):
        app.include_router(part.router, include_in_schema=False)
    app.include_router(ontology.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    errors.install(app)
