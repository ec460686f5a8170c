"""An open store folder: its lock, archive, graph and projection."""

import re
from contextlib import ExitStack
from pathlib import Path
from threading import RLock

from filelock import FileLock, Timeout

from kg.errors import StoreError
from kg.library.projection import Projection, projection_version
from kg.rdf import DEFAULT_BASE, Names
from kg.records.corrections import Correction
from kg.store.archive import Archive
from kg.store.corrections import CorrectionsFile
from kg.store.graph import EmbeddedGraph

_BASE = re.compile(r"[a-z][a-z0-9+.-]*://[\w.~:/@!$&'()*+,;=-]+[/#]", re.I | re.A)
_ARCHIVE = "archive.sqlite"
# Lets the folder sit in a repository that keeps its corrections, and never its token.
_NOT_FOR_GIT = f"/{_ARCHIVE}*\n/graph/\n/lock\n/token\n"


def is_store(folder: Path) -> bool:
    return (folder / _ARCHIVE).is_file()


class Workspace:
    def __init__(self, folder: Path, base: str | None, create: bool) -> None:
        if base is not None and not _BASE.fullmatch(base):
            raise StoreError(f"the base must be an absolute IRI that ends in / or #, not {base!r}")
        if not create and not is_store(folder):
            raise StoreError(f"there is no store in {folder}: make one with `kg build`, or name another with --store")
        self.folder = folder
        self.corrections = CorrectionsFile(folder / "corrections.jsonl")
        self.lock = RLock()
        """Held by each write, and by a read that must not see half of one."""
        with ExitStack() as stack:
            stack.callback(self._lock().release)
            self.archive = Archive(folder / _ARCHIVE)
            stack.callback(self.archive.close)
            self.names = Names(base or self.archive.setting("base") or DEFAULT_BASE)
            if self.names.base != self.archive.setting("base") or not (folder / "graph").exists():
                with self.archive.transaction():
                    self.archive.set("base", self.names.base)
                    self.archive.set("projection", "none")
            self.graph = EmbeddedGraph(folder / "graph", self.names)
            stack.callback(self.graph.close)
            self.projection = Projection(self.archive, self.graph, self.names)
            if self.archive.setting("projection") != projection_version():
                self.projection.start_again()
            self.read_corrections()
            self.close = stack.pop_all().close

    def read_corrections(self) -> list[Correction]:
        """Brings the graph up to date with the file, which git or an editor may have changed."""
        corrections = self.corrections.read()
        self.projection.adopt(corrections)
        self.projection.catch_up()
        return corrections

    def _lock(self) -> FileLock:
        lock = FileLock(self.folder / "lock", thread_local=False)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=0)
            if not is_store(self.folder) and not (self.folder / ".gitignore").exists():
                (self.folder / ".gitignore").write_text(_NOT_FOR_GIT, "utf-8")
        except Timeout:
            raise StoreError(
                f"the store in {self.folder} is in use by another process. "
                "If that is `kg serve`, query it with --endpoint, or stop it first."
            ) from None
        except OSError as error:
            raise StoreError(f"cannot keep a store in {self.folder}: {error.strerror}") from None
        return lock
