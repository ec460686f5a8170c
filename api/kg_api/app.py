from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from kg import Store
from kg.store.hosting import admit_guests
from kg_api import articles, changes, corrections, exports, middleware, pages, problems, rest, service, sparql
from kg_api.settings import Settings
from kg_api.tokens import Tokens
from kg_api.work import Work


def create_app(store: Store, settings: Settings | None = None) -> FastAPI:
    """An ASGI app that serves an open store. The caller closes the store, which also ends the query workers."""
    app: FastAPI = FastAPIOffline(  # Swagger UI comes from this package, not from a CDN.
        title="Parley",
        summary="A knowledge graph of conflict news in which every fact shows its sentence.",
        version=version("parley-kg"),
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None},
        responses=problems.DOCUMENTED,
    )
    settings = settings or Settings()
    app.state.store, app.state.workspace, app.state.settings = store, store._workspace, settings
    tokens = Tokens(settings, store._workspace.folder)
    app.state.work = Work(store, settings)
    admit_guests(store._owner)
    problems.install(app)
    middleware.install(app, settings, tokens)
    for part in (service, sparql, rest, articles, changes, corrections, exports):
        app.include_router(part.router)
    pages.install(app)
    return app
