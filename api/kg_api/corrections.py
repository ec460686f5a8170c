"""Corrections over REST. Anybody may read them, and recording one needs the write token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from kg.records.corrections import Correction
from kg.store.corrections.file import as_json
from kg_api.dependencies import NEEDS_TOKEN, NO_REPEATS, OpenStore
from kg_api.rest.routes import Paging
from kg_api.work import run_write

router = APIRouter(prefix="/api/v1/corrections", tags=["Corrections"], dependencies=NO_REPEATS)


class Recorded(BaseModel):
    """A correction as it stands in the file, with the fields of its action."""

    model_config = ConfigDict(extra="allow")

    id: str
    action: str
    author: str
    reason: str
    state: Literal["applied", "undone", "stale"]
    problem: str | None = Field(description="Why a stale correction no longer applies.")


class Corrections(BaseModel):
    items: list[Recorded]
    total: int
    next: str | None


@router.get("", response_model=Corrections)
def list_corrections(request: Request, store: OpenStore, paging: Annotated[Paging, Query()]) -> Any:
    """All corrections, oldest first, also those that were undone or no longer apply."""
    every = store.corrections()
    return paging.page(request, every[paging.offset : paging.offset + paging.limit], len(every))


@router.get("/{id}", response_model=Recorded)
def get_correction(store: OpenStore, id: str) -> Any:
    """One correction."""
    if found := next((each for each in store.corrections() if each["id"] == id), None):
        return found
    raise HTTPException(404, f"there is no correction with the id {id!r}")


@router.post("", status_code=201, response_model=Recorded, dependencies=NEEDS_TOKEN)
async def record_correction(request: Request, store: OpenStore, correction: Correction) -> Any:
    """Record a correction and apply it. The action `undo` takes an earlier one back."""
    return await run_write(request, lambda: store.correct(as_json(correction)))
