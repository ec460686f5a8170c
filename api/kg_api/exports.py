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
from kg.interface.web import FORMATS, TABLES, Backend, ExportOptions
from kg_api.dependencies import ServerBackend, ServerSettings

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
    whole_events: bool = Field(False, description="Whether the filters keep the same events in every format, whole.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value != ""}


class _Download(StreamingResponse):
    def __init__(self, pieces: Generator[bytes, None, None], media_type: str, filename: str) -> None:
        # Taking the first piece here turns a bad filter into an error response. A later failure
        # breaks the connection, so that a cut file does not pass for a whole one.
        headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
        super().__init__(chain([next(pieces)], pieces), media_type=media_type, headers=headers)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(self._pieces):  # Lets go of the snapshot, also if the client leaves midway.
            await super().__call__(scope, receive, send)


@router.get("/api/v1/export", response_class=StreamingResponse, responses=_FILES)
def export(backend: ServerBackend, settings: ServerSettings, asked: Annotated[Export, Query()]) -> StreamingResponse:
    """The graph as RDF, a table as CSV, or the actors as GraphML: byte for byte as `kg export` writes them."""
    options = ExportOptions(
        format=asked.format or ("csv" if asked.table else "turtle"),
        table=asked.table,
        party=asked.party,
        exchange=asked.exchange,
        since=asked.since,
        until=asked.until,
        full_text=asked.full_text and settings.full_text,
        whole_events=asked.whole_events,
    )
    try:
        options.check()
    except InputError as error:
        raise HTTPException(400, str(error)) from None
    media_type, suffix = FORMATS[options.format]
    name = f"parley-{options.table}" if options.table else "parley"
    return _Download(_pieces(backend, options), media_type, f"{name}.{suffix}")


def _pieces(backend: Backend, options: ExportOptions) -> Generator[bytes, None, None]:
    if not _places.acquire(blocking=False):
        raise BusyError("the server has too many exports to do")
    try:
        with backend.export(options) as pieces:
            gathered = bytearray()
            for piece in pieces:
                gathered += piece
                if len(gathered) >= _CHUNK_BYTES:
                    yield bytes(gathered)
                    gathered.clear()
            yield bytes(gathered)
    finally:
        _places.release()
