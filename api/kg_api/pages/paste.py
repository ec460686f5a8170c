"""The page that shows what a pasted article says."""

from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from kg.errors import BusyError, InputError
from kg.interface.web import LinkedArticle
from kg.records import Article
from kg_api.dependencies import ServerBackend
from kg_api.pages import article, rendering
from kg_api.problems import status_of
from kg_api.queues import run_extraction

router = APIRouter()


@router.get("/read")
def paste_box(request: Request) -> Response:
    return rendering.page(request, "paste", {"text": "", "date": "", "fault": None})


@router.post("/read")
async def read(request: Request, backend: ServerBackend) -> Response:
    """Nothing is stored. After a fault the form comes back with the text in it."""
    form = dict(parse_qsl((await request.body()).decode("utf-8", "replace")))
    text, date = form.get("text", ""), form.get("date", "")
    try:
        if not text.strip():
            raise InputError("there is no text to read")
        pasted = Article(text=text, date=date or None)
        found = LinkedArticle(*await run_extraction(request, backend.extract, pasted))
    except (InputError, BusyError) as error:
        return rendering.page(request, "paste", {"text": text, "date": date, "fault": str(error)}, status_of(error))

    def show() -> Response:
        context = article.annotated(found, "", full_text=True) | {"stored": False}
        return rendering.page(request, "article", context)

    return await run_in_threadpool(show)
