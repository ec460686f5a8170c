from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from kg import Store
from kg.interface.web import Backend, Limits
from kg_api import articles, changes, corrections, exports, middleware, pages, problems, rest, service, sparql
from kg_api.queues import Queues
from kg_api.settings import Settings
from kg_api.tokens import Tokens

_MEGABYTE = 1_000_000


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
    backend = Backend(store, _query_limits(settings), full_text=settings.full_text)
    tokens = Tokens(settings, backend.folder)
    app.state.backend = backend
    app.state.settings = settings
    app.state.queues = Queues(settings)
    problems.install(app)
    middleware.install(app, settings, tokens)
    for part in (service, sparql, rest, articles, changes, corrections, exports):
        app.include_router(part.router)
    pages.install(app)
    return app


def _query_limits(settings: Settings) -> Limits:
    memory_bytes = settings.query_memory * _MEGABYTE
    result_bytes = round(settings.query_result * _MEGABYTE)
    return Limits(settings.query_timeout, memory_bytes, result_bytes)
