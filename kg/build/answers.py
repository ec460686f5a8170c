"""Gets a language model's answers about articles: from a batch file, from the store, or else from its server."""

import logging
import os
import re
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Semaphore, Thread

from kg.errors import InputError, ModelError
from kg.extract.readers.llm.batch import BatchOutput
from kg.extract.readers.llm.chat import Usage
from kg.extract.readers.llm.client import ChatClient, Unavailable
from kg.extract.readers.llm.prompting import Question, questions
from kg.extract.readers.llm.settings import server_settings
from kg.read.text.charset import decode
from kg.records import Article
from kg.store.base import BaseStore

_SET_UP = "set KG_LLM_URL and KG_LLM_MODEL, or give --answers; `--reader rules` needs neither"
_CLOSING_SECONDS = 30

AnswersFile = str | os.PathLike[str] | BatchOutput | None
"""The output of a batch. One that is already read can serve several builds, and its owner reports the leftovers."""


class Answers:
    """Each answer is in the store from the moment that it arrives, so none is paid for twice.

    With `any_model`, a kept answer will do whichever model gave it. With `batch`, or without `ask`, nothing is sent.
    `before_keeping` is called, on any thread, before an answer goes into the store.
    """

    def __init__(
        self,
        store: BaseStore | None,
        batch: AnswersFile = None,
        *,
        any_model: bool = False,
        ask: bool = True,
        before_keeping: Callable[[], None] = lambda: None,
    ) -> None:
        self.usage = Usage()
        self._store, self._before_keeping = store, before_keeping
        self._batch = batch if batch is None or isinstance(batch, BatchOutput) else read_batch(Path(batch))
        self._shares_the_batch = self._batch is batch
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

    def has_all(self, article: Article) -> bool:
        return len(self.at_hand(article)) == len(questions(article))

    def keep_from_the_batch(self, article: Article) -> None:
        """For an article that needs no new reading. Another model that says the same must not be asked again."""
        if self._batch:
            for question in filter(self._from_the_batch, questions(article)):
                self._keep(question, self._batch.take(question, Usage()))

    def request(self, article: Article) -> list[Future[str]]:
        """One for each of the article's questions."""
        return [self._under_way.get(each.id) or self._start(each) for each in questions(article)]

    def leftovers(self) -> list[str]:
        return list(self._batch.leftovers()) if self._batch and not self._shares_the_batch else []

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
            self._keep(question, answer)
            future.set_result(answer[1])
        except Exception as error:
            future.set_exception(error)
        self._under_way.pop(question.id, None)

    def _keep(self, question: Question, answer: tuple[str, str]) -> None:
        # The one that was used last is the one that a plain build takes.
        if self._store and self._store.archive.answers(question.article, question.id)[:1] != [answer]:
            self._before_keeping()
            self._store.keep_answer(question.article, question.id, *answer)

    def _obtain(self, question: Question) -> tuple[str, str]:
        model, content = self._kept(question)
        given = self._from_the_batch(question)
        if content and given is None:
            return model, content
        if self._batch:
            # The tokens of an answer that the store has were counted when it came.
            return self._batch.take(question, Usage() if given == content else self.usage)
        if self._client and self._server:
            with self._turns:
                return self._server.model, self._client.ask(question)
        raise Unavailable(f"the store is read by a language model, and has no answer for it: {_SET_UP}")

    def _from_the_batch(self, question: Question) -> str | None:
        return self._batch.content(question) if self._batch else None

    def _kept(self, question: Question) -> tuple[str, str]:
        """The model and the answer that were last used, of those that will do."""
        kept = self._store.archive.answers(question.article, question.id) if self._store else []
        return next(((model, content) for model, content in kept if will_do(model, self._wanted_model)), ("", ""))


def will_do(model: str, wanted: str | None) -> bool:
    """Whether an answer of `model` counts as one of `wanted`. None wants any."""
    # A batch's output names the model with its release: -0613, -002 or -2024-08-06. A mere -5 is another model.
    return wanted is None or bool(re.fullmatch(rf"{re.escape(wanted)}(-[0-9]{{3}}[0-9-]*)?", model))


def read_batch(path: Path) -> BatchOutput:
    try:
        return BatchOutput(str(path), decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read the answers in {path}: {error.strerror}") from None
