"""Corrections over REST. Anybody may read them, and recording one needs the write token."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from kg.records.changed_figures import ChangedFigure
from kg.records.corrections import Correction
from kg_api.dependencies import NEEDS_TOKEN, NO_REPEATS, ServerBackend
from kg_api.queues import run_write
from kg_api.rest.routes import Paging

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


class JustRecorded(Recorded):
    """A new correction, with what it did to the ledgers."""

    changed_figures: list[ChangedFigure] = Field(description="Empty if it changed none.")


class Corrections(BaseModel):
    items: list[Recorded]
    total: int
    next: str | None


@router.get("", response_model=Corrections)
def list_corrections(request: Request, backend: ServerBackend, paging: Annotated[Paging, Query()]) -> Any:
    """All corrections, oldest first, also those that were undone or no longer apply."""
    every = backend.corrections()
    return paging.page(request, every[paging.offset : paging.offset + paging.limit], len(every))


@router.get("/{id}", response_model=Recorded)
def get_correction(backend: ServerBackend, id: str) -> Any:
    """One correction."""
    for correction in backend.corrections():
        if correction["id"] == id:
            return correction
    raise HTTPException(404, f"there is no correction with the id {id!r}")


@router.post("", status_code=201, response_model=JustRecorded, dependencies=NEEDS_TOKEN)
async def record_correction(request: Request, backend: ServerBackend, correction: Correction) -> Any:
    """Record a correction and apply it. The action `undo` takes an earlier one back."""
    return await run_write(request, lambda: backend.correct(correction))
