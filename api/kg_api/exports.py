"""The exports over HTTP."""

from collections.abc import Generator
from contextlib import closing
from datetime import date
from itertools import chain
from threading import BoundedSemaphore
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.types import Receive, Scope, Send

from kg.errors import BusyError, InputError
from kg.export import exporting
from kg.export.exporting import FORMATS, TABLES, Order
from kg.store.workspace import Workspace
from kg_api.dependencies import OpenWorkspace, ServerSettings

router = APIRouter(tags=["Exports"])

_CHUNK_BYTES = 1 << 16
_places = BoundedSemaphore(8)  # Each download holds a snapshot for as long as its client takes.
_FILES: dict[int | str, dict[str, Any]] = {200: {"content": {each.media_type: {} for each in FORMATS.values()}}}


class Export(BaseModel):
    # A misspelled filter must not pass for "everything".
    model_config = ConfigDict(extra="forbid")

    format: str | None = Field(None, description=f"{', '.join(FORMATS)}. By default turtle, or csv for a table.")
    table: str | None = Field(None, description=f"For CSV: {', '.join(TABLES)}.")
    party: str | None = Field(None, max_length=200, description="Only what involves this party: id or name.")
    exchange: str | None = Field(None, max_length=200, description="Only what bears on this exchange: id or words.")
    since: date | None = Field(None, description="Only from this day on.")
    until: date | None = Field(None, description="Only up to this day.")
    full_text: bool = Field(True, description="Whether RDF holds each article's whole text, if the server gives it.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value != ""}


class _Download(StreamingResponse):
    def __init__(self, pieces: Generator[bytes, None, None], media_type: str, filename: str) -> None:
        # A fault in the order shows at the first piece. A later failure breaks the connection, so that no cut file
        # passes for a whole one.
        headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
        super().__init__(chain([next(pieces)], pieces), media_type=media_type, headers=headers)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(self._pieces):  # Lets go of the snapshot, also if the client leaves midway.
            await super().__call__(scope, receive, send)


@router.get("/api/v1/export", response_class=StreamingResponse, responses=_FILES)
def export(workspace: OpenWorkspace, settings: ServerSettings, asked: Annotated[Export, Query()]) -> StreamingResponse:
    """The graph as RDF, a table as CSV, or the actors as GraphML: byte for byte as `kg export` writes them."""
    form, full_text = asked.format or ("csv" if asked.table else "turtle"), asked.full_text and settings.full_text
    order = Order(form, asked.table, asked.party, asked.exchange, asked.since, asked.until, full_text)
    try:
        order.check()
    except InputError as error:
        raise HTTPException(400, str(error)) from None
    name = "-".join(filter(None, ("parley", order.table)))
    return _Download(_pieces(workspace, order), FORMATS[form].media_type, f"{name}.{FORMATS[form].suffix}")


def _pieces(workspace: Workspace, order: Order) -> Generator[bytes, None, None]:
    if not _places.acquire(blocking=False):
        raise BusyError("the server has too many exports to do")
    try:
        with workspace.frozen() as view:
            gathered = bytearray()
            for piece in exporting.chunks(view, order):
                gathered += piece
                if len(gathered) >= _CHUNK_BYTES:
                    yield bytes(gathered)
                    gathered.clear()
            yield bytes(gathered)
    finally:
        _places.release()
