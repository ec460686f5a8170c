"""What lies where in a store's folder, and the lock that keeps it to one process."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from kg.errors import StoreError

# Lets the folder sit in a repository that keeps its corrections, and never its token.
_NOT_FOR_GIT = "/archive.sqlite*\n/graph/\n/lock\n/token\n"


@dataclass(frozen=True)
class Layout:
    folder: Path

    @property
    def archive(self) -> Path:
        return self.folder / "archive.sqlite"

    @property
    def corrections(self) -> Path:
        return self.folder / "corrections.jsonl"

    @property
    def graph(self) -> Path:
        return self.folder / "graph"

    @property
    def scratch(self) -> Path:
        """Temporary files, which are cleared when the store is closed or opened."""
        return self.graph / "scratch"

    @property
    def address(self) -> Path:
        return self.scratch / "address.json"

    @property
    def is_store(self) -> bool:
        return self.archive.is_file()

    def require_store(self) -> None:
        if not self.is_store:
            raise StoreError(
                f"there is no store in {self.folder}: make one with `kg build`, or name another with --store"
            )

    def new_snapshot(self) -> Path:
        return self.scratch.absolute() / f"snapshot-{secrets.token_hex(6)}"

    def try_lock(self) -> FileLock | None:
        """None while another process has the store open. The system frees the lock however its holder ends."""
        lock = FileLock(self.folder / "lock", thread_local=False)
        try:
            # Parley deletes its graph folder to make it again, so it must not adopt somebody
            # else's.
            if not self.is_store and any(self.graph.glob("*")) and not (self.graph / "LOG").exists():
                raise StoreError(f"cannot keep a store in {self.folder}: it has a folder `graph` with other files")
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=0)
            if not self.is_store and not (self.folder / ".gitignore").exists():
                (self.folder / ".gitignore").write_text(_NOT_FOR_GIT, "utf-8")
        except Timeout:
            return None
        except OSError as error:
            lock.release()
            raise StoreError(f"cannot keep a store in {self.folder}: {error.strerror}") from None
        return lock
