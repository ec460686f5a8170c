"""Gets a language model's answers about articles: from a batch file, from the store, or else from its server."""

import logging
import os
import re
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Semaphore, Thread

from kg.errors import InputError, ModelError
from kg.extract.readers.llm.batch import BatchOutput
from kg.extract.readers.llm.chat import Usage
from kg.extract.readers.llm.client import ChatClient
from kg.extract.readers.llm.prompting import Question, questions
from kg.extract.readers.llm.settings import server_settings
from kg.read.text.charset import decode
from kg.records import Article
from kg.store.base import BaseStore

_SET_UP = "set KG_LLM_URL and KG_LLM_MODEL, or give --answers; `--reader rules` needs neither"
_CLOSING_SECONDS = 30


class Answers:
    """Each answer is in the store from the moment that it arrives, so none is paid for twice.

    With `any_model`, a kept answer will do whichever model gave it. With `batch`, or without `ask`, nothing is sent.
    """

    def __init__(
        self,
        store: BaseStore | None,
        batch: str | os.PathLike[str] | None = None,
        *,
        any_model: bool = False,
        ask: bool = True,
    ) -> None:
        self.usage = Usage()
        self._store = store
        self._batch = None if batch is None else _read_batch(Path(batch))
        self._server = server_settings() if ask and batch is None else None
        if ask and not (self._batch or self._server or (store and store.archive.has_answers())):
            raise ModelError(f"the reader llm needs a language model: {_SET_UP}")
        self._client = ChatClient(self._server, self.usage) if self._server else None
        self._wanted_model = self._server.model if self._server and not any_model else None
        self.concurrency = self._server.concurrency if self._server else 1
        self._turns = Semaphore(self.concurrency)
        self._under_way: dict[str, Future[str]] = {}

    def at_hand(self, article: Article) -> list[str]:
        """The answers that need no asking. There are fewer than questions if some do."""
        found = (self._from_the_batch(each) or self._kept(each)[1] for each in questions(article))
        return [content for content in found if content]

    def request(self, article: Article) -> list[Future[str]]:
        """One for each of the article's questions."""
        return [self._under_way.get(each.id) or self._start(each) for each in questions(article)]

    def leftovers(self) -> list[str]:
        return list(self._batch.leftovers()) if self._batch else []

    def close(self) -> None:
        """Waits a little for the requests that are under way, since they are paid for."""
        if self._client is None:
            return
        self._client.stop("the build has ended")
        under_way = list(self._under_way.values())
        if wait(under_way, 1).not_done:
            logging.getLogger(__name__).warning("Waiting to keep the answers that are under way. Ctrl-C drops them.")
            wait(under_way, _CLOSING_SECONDS)
        self._client.close()

    def _start(self, question: Question) -> Future[str]:
        future: Future[str] = Future()
        if self._client and not self._kept(question)[1]:
            self._under_way[question.id] = future
            # A daemon, so that a server which hangs cannot keep the process alive.
            Thread(target=self._settle, args=[question, future], name="language model", daemon=True).start()
        else:
            self._settle(question, future)
        return future

    def _settle(self, question: Question, future: Future[str]) -> None:
        try:
            answer = self._obtain(question)
            # The one that was used last is the one that a plain build takes.
            if self._store and self._store.archive.answers(question.article, question.id)[:1] != [answer]:
                self._store.keep_answer(question.article, question.id, *answer)
            future.set_result(answer[1])
        except Exception as error:
            future.set_exception(error)
        self._under_way.pop(question.id, None)

    def _obtain(self, question: Question) -> tuple[str, str]:
        model, content = self._kept(question)
        given = self._from_the_batch(question)
        if content and given in (None, content):
            return model, content
        if self._batch:
            return self._batch.take(question, self.usage)
        if self._client and self._server:
            with self._turns:
                return self._server.model, self._client.ask(question)
        raise InputError(f"the store is read by a language model, and has no answer for it: {_SET_UP}")

    def _from_the_batch(self, question: Question) -> str | None:
        return self._batch.content(question) if self._batch else None

    def _kept(self, question: Question) -> tuple[str, str]:
        """The model and the answer that were last used, of those that will do."""
        kept = self._store.archive.answers(question.article, question.id) if self._store else []
        return next(((model, content) for model, content in kept if self._will_do(model)), ("", ""))

    def _will_do(self, model: str) -> bool:
        # A batch's output names the model with the date of its release.
        wanted = self._wanted_model
        return wanted is None or bool(re.fullmatch(rf"{re.escape(wanted)}(-20[0-9-]+)?", model))


def _read_batch(path: Path) -> BatchOutput:
    try:
        return BatchOutput(str(path), decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read the answers in {path}: {error.strerror}") from None
