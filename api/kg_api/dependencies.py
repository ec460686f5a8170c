from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer

from kg.interface.web import Backend
from kg_api.settings import Settings


def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


async def _backend(request: Request) -> Backend:
    """FastAPI would run a plain function on a thread."""
    return backend_of(request)


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


ServerBackend = Annotated[Backend, Depends(_backend)]
ServerSettings = Annotated[Settings, Depends(_settings)]


async def _each_once(request: Request) -> None:
    """FastAPI would keep the last value, and the caller would take the answer to be about all of them."""
    for name in request.query_params:
        if len(request.query_params.getlist(name)) > 1:
            raise HTTPException(400, f"give the parameter {name} only once")


NO_REPEATS = [Depends(_each_once)]

_BEARER = HTTPBearer(auto_error=False, description="KG_TOKEN, else the content of the file `token` in the store.")


async def _admitted_to_write(request: Request, _: Annotated[object, Depends(_BEARER)]) -> None:
    """`middleware.admission` checks the token. This refuses a write that it did not check."""
    if not request.scope.get("may_write"):
        raise HTTPException(403, "this address takes no writes")


NEEDS_TOKEN = [Depends(_admitted_to_write)]
