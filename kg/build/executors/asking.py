"""For the reader `llm`: gets each article's answers first, and then hands both to another executor."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from kg.build.answers import Answers
from kg.build.executors.base import Executor, Job
from kg.records import Article, Claims

# Enough that one slow answer does not leave the other requests idle.
_ARTICLES_A_REQUEST = 8


@dataclass(eq=False)
class _Asked:
    article: Article
    answers: list[Future[str]]
    job: Job | None = None

    @property
    def is_answered(self) -> bool:
        return all(answer.done() for answer in self.answers)


class AskingExecutor(Executor):
    def __init__(self, executor: Executor, answers: Answers) -> None:
        self._executor, self._answers = executor, answers
        self._waiting: deque[_Asked] = deque()

    @property
    def full(self) -> bool:
        return self._executor.full or len(self._waiting) >= _ARTICLES_A_REQUEST * self._answers.concurrency

    def submit(self, article: Article, answers: Sequence[str] = ()) -> Job:
        asked = _Asked(article, self._answers.request(article))
        self._waiting.append(asked)
        return Job(partial(self._ready, asked), partial(self._result, asked))

    def _ready(self, asked: _Asked) -> bool:
        # In the order of the input, in which the other executor's results are taken.
        while self._waiting and self._waiting[0].is_answered and not self._executor.full:
            self._hand_on()
        return asked.job is not None and asked.job.ready()

    def _result(self, asked: _Asked) -> Claims:
        if asked.job is None:
            self._hand_on()  # Results are taken in order, so it is the first that waits.
        assert asked.job is not None
        return asked.job.result()

    def _hand_on(self) -> None:
        asked = self._waiting.popleft()
        failure = next(filter(None, (answer.exception() for answer in asked.answers)), None)
        if failure:
            asked.job = Job(lambda: True, partial(_raise, failure))
        else:
            asked.job = self._executor.submit(asked.article, [answer.result() for answer in asked.answers])

    def close(self) -> None:
        self._executor.close()


def _raise(failure: BaseException) -> Claims:
    raise failure
