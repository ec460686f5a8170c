"""Adding articles to a store."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from kg.build.answers import Answers
from kg.build.choosing import remember_reader
from kg.build.executors import Executor, Job
from kg.build.extracting import relevant
from kg.errors import InputError, ParleyError
from kg.extract import Extractor
from kg.extract.readers.llm.chat import Usage
from kg.read import Problem, Source, articles_from
from kg.records import Article, digest
from kg.store.base import BaseStore, ExtractedArticle

_MAX_WAITING = 10_000


@dataclass
class BuildReport:
    """What a build did with its input."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    """Sound input that is no English article, or with `only_relevant` one about something else."""
    failed: int = 0
    """Input that is broken, out of reach or past a limit."""
    problems: list[Problem] = field(default_factory=list)
    """Each item that was skipped or that failed."""
    warnings: list[str] = field(default_factory=list)
    """What to know about the articles that were stored: a date left out, an id changed, an article replaced."""

    dropped: int = 0
    """What a language model gave and the text does not bear out: items, names and dates."""
    input_tokens: int = 0
    output_tokens: int = 0

    def __str__(self) -> str:
        counts = ", ".join(f"{getattr(self, n)} {n}" for n in ("added", "updated", "unchanged", "skipped", "failed"))
        if self.input_tokens or self.output_tokens:
            counts += f"; {Usage(self.input_tokens, self.output_tokens)}"
        return f"{counts}; {self.dropped} dropped as not in the text" if self.dropped else counts


def fingerprint(extractor: Extractor, article: Article, answers: Answers | None) -> str:
    """Changes with all that the article's claims depend on."""
    return _fingerprint(extractor.version, article, answers)


def is_current(stored: str | None, extractor: Extractor, article: Article, answers: Answers | None) -> bool:
    return any(stored == _fingerprint(version, article, answers) for version in extractor.versions_to_keep)


def _fingerprint(version: str, article: Article, answers: Answers | None) -> str:
    fields = (value or "" for value in vars(article).values())
    return digest(version, *fields, *(answers.at_hand(article) if answers else ()), length=32)


class Build:
    """The executor works ahead, but everything is stored and reported in the order of the input.

    It is also the memory that fetching uses, because a note of a fetch must not be stored before its articles.
    `default` reads the stored articles that are not worth a language model's answer.
    """

    def __init__(
        self,
        store: BaseStore,
        extractor: Extractor,
        answers: Answers | None,
        executor: Executor,
        progress: Callable[[BuildReport], None] | None,
        default: Extractor,
    ) -> None:
        self._target, self._extractor, self._answers = store, extractor, answers
        self._executor, self._progress, self._default = executor, progress, default
        self._report = BuildReport()
        self._waiting: deque[tuple[Job | None, Callable[[], None]]] = deque()

    def run(self, sources: Iterable[Source], only_relevant: bool) -> BuildReport:
        for item in articles_from(sources, warn=self._warn, memory=self):
            if isinstance(item, Problem):
                self._then(partial(self._problem, item))
            else:
                self._consider(item, only_relevant)
        while self._waiting:
            self._waiting.popleft()[1]()
        remember_reader(self._target, self._extractor.named_reader)  # Also if nothing was stored.
        self._report.warnings += self._answers.leftovers() if self._answers else ()
        self._target.publish()  # Once only: each publishing links the busy names and exchanges again.
        return self._report

    def article(self, article_id: str) -> Article | None:
        return self._target.article(article_id)

    def recall(self, key: str) -> str | None:
        return self._target.recall(key)

    def remember(self, key: str, value: str) -> None:
        self._then(partial(self._target.remember, key, value))

    def _warn(self, warning: str) -> None:
        self._then(partial(self._report.warnings.append, warning))

    def _then(self, step: Callable[[], None], job: Job | None = None) -> None:
        """Takes this step after all the earlier ones, and once its job is done."""
        self._waiting.append((job, step))
        while self._waiting:
            first = self._waiting[0][0]
            if first and not (first.ready() or self._executor.full or len(self._waiting) > _MAX_WAITING):
                break
            self._waiting.popleft()[1]()

    def _consider(self, article: Article, only_relevant: bool) -> None:
        stored = self._target.fingerprint(article.id)
        if is_current(stored, self._extractor, article, self._answers):
            if self._answers:
                self._answers.keep_from_the_batch(article)
            self._then(self._unchanged)
            return
        # An article that the store has is kept up to date, whatever it is about, but no answer is bought for it.
        must_ask = self._answers is not None and not self._answers.has_all(article)
        item = relevant(article) if only_relevant and (stored is None or must_ask) else article
        if not isinstance(item, Problem):
            job = self._executor.submit(article)
            self._then(partial(self._store, article, job, self._extractor, self._answers), job)
        elif stored is None or self._has_a_models_reading(article):
            self._then(partial(self._problem, item))
        elif is_current(stored, self._default, article, None):
            self._then(self._unchanged)
        else:
            job = Job(lambda: True, partial(self._default.claims, article))
            self._then(partial(self._store, article, job, self._default, None))

    def _has_a_models_reading(self, article: Article) -> bool:
        """Of these very words, so that the default reader must not replace it."""
        return self._target.archive.has_answers(article.id) and self._target.article(article.id) == article

    def _store(self, article: Article, job: Job, extractor: Extractor, answers: Answers | None) -> None:
        try:
            claims = job.result()
        except InputError as error:
            return self._problem(Problem(f"article {article.id}", str(error)))
        except Exception as error:
            if isinstance(error, ParleyError) or os.environ.get("KG_DEBUG"):
                raise
            # Were it to end the build, no run would ever get past this article.
            cause = f"a fault in Parley ({error!r}). Run again with KG_DEBUG=1 to see where."
            return self._problem(Problem(f"article {article.id}", cause))
        wanted = fingerprint(extractor, article, answers)  # Its answers are at hand by now.
        if self._target.fingerprint(article.id) == wanted:  # The input held it twice.
            return self._unchanged()
        before = self._target.article(article.id)
        remember_reader(self._target, self._extractor.named_reader)
        self._report.dropped += len(claims.dropped)
        self._target.put(ExtractedArticle(article, claims, wanted))
        self._report.updated += before is not None
        self._report.added += before is None
        if before and (changed := [name for name, value in vars(article).items() if value != getattr(before, name)]):
            self._report.warnings.append(f"article {article.id}: replaced the stored one (new {', '.join(changed)})")
        return self._tell()

    def _unchanged(self) -> None:
        self._report.unchanged += 1
        self._tell()

    def _problem(self, problem: Problem) -> None:
        self._report.problems.append(problem)
        self._report.skipped += problem.skipped
        self._report.failed += not problem.skipped
        self._tell()

    def _tell(self) -> None:
        if self._answers:
            self._report.input_tokens = self._answers.usage.input_tokens
            self._report.output_tokens = self._answers.usage.output_tokens
        if self._progress:
            self._progress(self._report)
