"""The local store: this process holds the folder's lock, and it alone writes there."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from threading import RLock
from typing import Any

from filelock import FileLock

from kg.errors import CorrectionError, NotFoundError, StoreError
from kg.gazetteer import KnownParty
from kg.records.changed_figures import ChangedFigure
from kg.records.corrections import Correction
from kg.store.base import Applied, BaseStore, ExtractedArticle
from kg.store.contents import Contents, open_snapshot
from kg.store.corrections.checking import checked
from kg.store.corrections.file import CorrectionsFile, parse, stamped
from kg.store.corrections.states import names_changed_by, with_state
from kg.store.imports import Imports, Parts
from kg.store.last_state import LastState
from kg.store.layout import Layout
from kg.store.recovery import recovered
from kg.store.remote.graph import RemoteGraph


class LocalStore(BaseStore):
    def __init__(self, layout: Layout, folder_lock: FileLock, base: str | None, endpoint: str | None) -> None:
        self.layout = layout
        self.lock = RLock()
        """Held by each write, and by a read that must not see half of one."""
        self.services = ExitStack()
        """What runs on the store, and has to end before it is closed."""
        self._last_state: LastState | None = None
        self._corrections_file = CorrectionsFile(layout.corrections)
        with ExitStack() as stack:
            stack.callback(folder_lock.release)
            shutil.rmtree(layout.scratch, ignore_errors=True)  # A killed process leaves it behind.
            self.contents = stack.enter_context(recovered(layout, base, endpoint))
            self.archive = self.contents.archive
            self.names = self.contents.names
            self.reload_corrections()
            try:
                layout.scratch.mkdir()
            except OSError as error:
                raise StoreError(f"cannot make {layout.scratch}: {error.strerror}") from None
            stack.callback(shutil.rmtree, layout.scratch, ignore_errors=True)
            self._resources = stack.pop_all()

    def close(self) -> None:
        try:
            self.services.close()
        finally:
            with self.lock:  # A write that is under way finishes first.
                if self._last_state:
                    self._last_state.move_on()
                self._resources.close()

    def remember(self, key: str, value: str) -> None:
        self.archive.set(key, value)

    def keep_answer(self, article_id: str, question: str, model: str, content: str) -> None:
        self.archive.keep_answer(article_id, question, model, content)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Around any change that reads must not see before it is published."""
        with self.lock:
            if self._last_state:
                self._last_state.keep()
            yield

    def put(self, extracted: ExtractedArticle) -> None:
        # Publishing reads an article more than once, and must find it the same each time.
        with self._changing():
            self.archive.put(extracted.article, extracted.claims, extracted.fingerprint)

    def publish(self) -> None:
        with self.lock:
            self.contents.projection.catch_up()
            if self._last_state:
                self._last_state.move_on()

    def add(self, articles: Sequence[ExtractedArticle]) -> None:
        """Stores all of them or none, and publishes them."""
        with self._changing() if articles else self.lock:
            with self.archive.transaction():
                for extracted in articles:
                    self.put(extracted)
            self.publish()

    def remove(self, article_ids: Sequence[str]) -> None:
        with self.lock:
            for article_id in article_ids:
                self._require_removable(article_id)
            with self._changing():
                self.archive.remove(article_ids)
            self.publish()

    def _require_removable(self, article_id: str) -> None:
        figure = self.contents.projection.corrections.figures.get(article_id)
        if figure:
            raise CorrectionError(f"{article_id} is the source of an entered fact: undo the correction {figure.id}")
        if self.fingerprint(article_id) is None:
            raise NotFoundError(f"there is no article with the id {article_id!r}. Nothing was removed.")

    def reload_corrections(self) -> None:
        self._apply_corrections_file()

    def _apply_corrections_file(self) -> list[Correction]:
        with self.lock:
            corrections = self._corrections_file.read()
            projection = self.contents.projection
            with self.lock if corrections == projection.recorded else self._changing():
                projection.adopt(corrections)
            self.publish()
            return corrections

    def added_parties(self) -> tuple[KnownParty, ...]:
        return self.contents.projection.corrections.added_parties

    def correct(self, fields: dict[str, Any]) -> Applied:
        with self.lock:
            earlier = self._apply_corrections_file()
            correction = stamped(checked(self.contents, parse(fields)), earlier)
            self._corrections_file.append(correction)
            watch = self.contents.projection.watch
            with watch.starting(correction.id):
                corrections = self._apply_corrections_file()
            names = names_changed_by(correction.id, corrections)
            return Applied(correction.id, names, [] if names else watch.finish(correction.id))

    def changed_figures(self, correction_id: str) -> list[ChangedFigure]:
        with self.lock:
            return self.contents.projection.watch.finish(correction_id)

    def corrections(self) -> list[dict[str, Any]]:
        with self.lock:
            return [with_state(self.contents, each) for each in self._apply_corrections_file()]

    def replace_imports(self, graphs: Parts) -> None:
        with self.lock:
            self.publish()
            with self._changing():
                self._import(graphs)

    def _import(self, graphs: Parts) -> None:
        imports = Imports(self.archive)
        imports.mark_changed()
        graph = self.contents.graph
        # RDF that a server refuses is not kept, since it would hold up every later write.
        with graph.transaction() if isinstance(graph, RemoteGraph) else nullcontext():
            imports.replace(graphs)
            self.publish()

    def require_graph(self) -> None:
        """A SPARQL server can lose the graph, and would then answer as if the store were empty."""
        if isinstance(self.contents.graph, RemoteGraph):
            with self.lock:
                self.contents.graph.marker.require_current()

    def allow_reads_during_writes(self) -> None:
        """For a server. Each write then costs a snapshot, which a SPARQL server cannot give."""
        with self.lock:
            self.publish()
            if self._last_state is None and not isinstance(self.contents.graph, RemoteGraph):
                self._last_state = LastState(self.layout, self.contents)

    def finish_failed_write(self) -> None:
        """After a full disk, an error is better than an answer that lacks what the archive has taken."""
        if self.contents.projection.behind:
            self.publish()

    @contextmanager
    def read_last_state(self) -> Iterator[Contents]:
        """As the last whole write left it. Where reads during writes are allowed, this waits for none."""
        if self._last_state is None:
            with self.lock:
                self.finish_failed_write()
                yield self.contents
        else:
            self.finish_failed_write()
            with self._last_state.read() as contents:
                yield contents

    def snapshot_last_state(self) -> AbstractContextManager[Contents]:
        """The same, for a long read."""
        self.finish_failed_write()
        return self._last_state.snapshot() if self._last_state else self.snapshot()

    @contextmanager
    def read(self) -> Iterator[Contents]:
        with self.lock:
            self.publish()  # Finishes a build that was interrupted.
            self.require_graph()
            yield self.contents

    @contextmanager
    def snapshot(self) -> Iterator[Contents]:
        with ExitStack() as stack:
            with self.lock:
                graph_copy = stack.enter_context(self.copy_graph())
                contents = stack.enter_context(open_snapshot(self.layout, graph_copy))
            yield contents

    @contextmanager
    def copy_graph(self) -> Iterator[Path]:
        """A temporary copy. It agrees with the archive while the caller holds the lock."""
        path = self.layout.new_snapshot()
        try:
            with self.read() as contents:
                contents.graph.snapshot(path)
            yield path
        finally:
            shutil.rmtree(path, ignore_errors=True)
