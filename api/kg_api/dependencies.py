from typing import Annotated

from fastapi import Depends, Request

from kg import Store
from kg.library.workspace import Workspace


def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


OpenStore = Annotated[Store, Depends(_store)]
OpenWorkspace = Annotated[Workspace, Depends(_workspace)]
