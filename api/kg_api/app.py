from importlib.metadata import version

from fastapi import FastAPI

from kg import Store
from kg_api import problems, rest, service, sparql


def create_app(store: Store) -> FastAPI:
    """An ASGI app that serves an open store. The caller closes the store."""
    app = FastAPI(
        title="Parley",
        summary="A knowledge graph of conflict news in which every fact shows its sentence.",
        version=version("parley-kg"),
        redoc_url=None,
        responses=problems.DOCUMENTED,
    )
    app.state.workspace = store._workspace
    problems.install(app)
    for router in (service.router, sparql.router, rest.router):
        app.include_router(router)
    return app
