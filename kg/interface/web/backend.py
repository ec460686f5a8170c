"""What a server does with its store: reads, writes, extraction, queries and exports."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from threading import Event
from typing import Any

from kg.build.posting import Outcome, add_all, articles_in
from kg.export import claims, exporting
from kg.export.options import ExportOptions
from kg.export.writers import spreadsheet
from kg.interface.store import Store
from kg.interface.web.view import View
from kg.records import Article, Claims
from kg.records.corrections import Correction
from kg.resources import ONTOLOGY
from kg.store.archive import Action
from kg.store.corrections.file import as_json
from kg.store.corrections.states import with_state
from kg.store.index.catalogue import Catalogue, Ref
from kg.store.queries import examples
from kg.store.queries.answers import Answer, Question
from kg.store.queries.engine import check_size
from kg.store.queries.guarded import GuardedQueries
from kg.store.queries.mistakes.doubts import doubts
from kg.store.queries.workers.worker import Limits
from kg.store.remote.graph import RemoteGraph
from kg.store.served.server import serve_other_processes


@dataclass(frozen=True)
class ChangeLog:
    """One page of the log of changes."""

    entries: list[tuple[int, str, Action]]
    """The number of each change, the id of its article, and what happened."""
    total: int
    """How many changes there are on this page and after it."""
    latest: int
    """The number of the last change of all."""
    name: str
    """A restored store's log has another name, since it gives out the same numbers again."""


class Backend:
    """Serves an open store, also to other commands on this machine, until the store is closed.

    `limits` apply to each query. Without `full_text`, queries and searches cannot see the articles' text.
    Any method may be called from any thread, and may block.
    """

    ontology_file = ONTOLOGY / "parley.ttl"

    def __init__(self, store: Store, limits: Limits, *, full_text: bool) -> None:
        self._store = store
        self._full_text = full_text
        self._local = store._local
        self._local.allow_reads_during_writes()
        self._log_name = self._local.archive.history()
        self._queries = GuardedQueries(self._local, limits, full_text=full_text)
        self._local.services.callback(self._queries.close)
        serve_other_processes(self._local)

        graph = self._local.contents.graph
        self.endpoint = graph.url if isinstance(graph, RemoteGraph) else None
        """The address of the SPARQL server that holds the graph, if one does."""
        self.folder = self._local.layout.folder
        self.names = self._local.names

    # Reads

    @contextmanager
    def read(self) -> Iterator[View]:
        """A view of the last complete state. The next write waits meanwhile, so render after the block."""
        with self._local.read_last_state() as contents:
            yield View(contents, full_text=self._full_text)

    def changes(self, since: int, limit: int) -> ChangeLog:
        """The changes after this number, oldest first. Each is already visible to other reads."""
        with self._local.read_last_state() as contents:
            total, latest = contents.archive.count_changes(since)
            return ChangeLog(contents.archive.changes_after(since, limit), total, latest, self._log_name)

    def corrections(self) -> list[dict[str, Any]]:
        """As `Store.corrections`. During a write, an edit of the file by hand shows only afterwards."""
        self._unless_writing(self._local.reload_corrections)
        with self._local.read_last_state() as contents:
            return [with_state(contents, each) for each in contents.projection.recorded]

    def require_ready(self) -> None:
        """Raises if the graph cannot catch up with the archive, or a SPARQL server has lost it."""
        self._local.finish_failed_write()
        self._unless_writing(self._local.require_graph)  # A write makes the same check.

    def _unless_writing(self, step: Callable[[], None]) -> None:
        if self._local.lock.acquire(blocking=False):
            try:
                step()
            finally:
                self._local.lock.release()

    # Writes and extraction

    def parse_articles(self, records: Sequence[Mapping[str, str | None]]) -> list[Article]:
        """Each as it would be stored. The error names every record that cannot be read."""
        return articles_in(records)

    def add(self, articles: Sequence[Article]) -> list[Outcome]:
        """Extracts and stores all of the articles, or none."""
        local = self._store._local  # Raises if the store has been closed.
        with self._store._reading() as (extractor, answers):
            return add_all(local, extractor, answers, articles)

    def remove(self, article_id: str) -> None:
        self._store.remove(article_id)

    def correct(self, correction: Correction) -> dict[str, Any]:
        """As `Store.correct`, with its report."""
        return self._store.correct(as_json(correction), report=True)

    def extract(self, article: Article) -> tuple[Article, Claims]:
        """The article as it would be stored, and what it says. Nothing is stored.

        Anybody who may read may ask for this, so it never spends a language model.
        """
        (parsed,) = articles_in([asdict(article)])
        return parsed, self._store._without_a_language_model().claims(parsed)

    def extract_json(self, article: Article) -> claims.Json:
        """The same, as `kg extract` prints it."""
        return claims.as_json(*self.extract(article))

    # Queries

    def check_query(self, sparql: str) -> None:
        """Refuses a query that is too long or too deep. This is quick, and never blocks."""
        check_size(sparql)

    def query(self, question: Question, abandoned: Event) -> Answer:
        """Answers in a worker process, within the limits. Setting `abandoned` stops the query."""
        return self._queries.answer(question, abandoned)

    def query_warnings(self, sparql: str) -> list[str]:
        """What looks like a mistake in a query that runs."""
        return doubts(sparql)

    def example_queries(self) -> dict[str, tuple[str, str]]:
        """For each example's name, the question that it answers and its SPARQL."""
        texts = examples.example_queries()
        return {name: (examples.question(text), text) for name, text in texts.items()}

    def identify(self, texts: Iterable[str]) -> dict[str, Ref]:
        """The item that each text of a result stands for: by its IRI, an article's id or its label."""
        node_ids = {text: self.names.id(text) or f"article/{text}" for text in texts}
        with self._local.read_last_state() as contents:
            catalogue = Catalogue(contents.archive)
            refs = catalogue.refs(node_ids.values())
            found = {label: Ref(node_id, label) for label, node_id in catalogue.named(node_ids).items()}
        return found | {text: refs[each] for text, each in node_ids.items() if each in refs}

    # Exports

    @contextmanager
    def export(self, options: ExportOptions) -> Iterator[Iterator[bytes]]:
        """The pieces of an export. They come from a snapshot, so writes do not wait."""
        with self._local.snapshot_last_state() as contents:
            yield exporting.chunks(contents, options)

    def csv(self, columns: Sequence[str], rows: Iterable[Sequence[spreadsheet.Cell]]) -> bytes:
        """Any table, written as the exports write theirs."""
        return b"".join(spreadsheet.document(columns, rows))
