from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from kg import Store
from kg.store.workspace import Workspace
from kg_api.settings import Settings


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    if workspace.projection.behind:  # After a full disk: an error is better than half of a write.
        await run_in_threadpool(workspace.catch_up)
    return workspace


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


OpenStore = Annotated[Store, Depends(_store)]
OpenWorkspace = Annotated[Workspace, Depends(_workspace)]
ServerSettings = Annotated[Settings, Depends(_settings)]


async def _each_once(request: Request) -> None:
    """FastAPI would keep the last value, and the caller would take the answer to be about all of them."""
    for name in request.query_params:
        if len(request.query_params.getlist(name)) > 1:
            raise HTTPException(400, f"give the parameter {name} only once")


NO_REPEATS = [Depends(_each_once)]

_BEARER = HTTPBearer(auto_error=False, description="KG_TOKEN, else the content of the file `token` in the store.")


async def _admitted_to_write(request: Request, _: Annotated[object, Depends(_BEARER)]) -> None:
    """`middleware.admission` checks the token, before any of the body is read. A route that it missed stays shut."""
    if not request.scope.get("may_write"):
        raise HTTPException(403, "this address takes no writes")


NEEDS_TOKEN = [Depends(_admitted_to_write)]
