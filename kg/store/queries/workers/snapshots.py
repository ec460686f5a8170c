import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock


class Snapshots:
    """Lends out the newest snapshot, and deletes an older one when its last query has finished.

    `make` writes a snapshot, and gives its folder and the revision of the graph that it shows.
    """

    def __init__(self, make: Callable[[], tuple[Path, int]]) -> None:
        self._make = make
        self._making, self._counting = Lock(), Lock()
        self._newest: tuple[Path, int] | None = None
        self._users: Counter[Path] = Counter()

    @contextmanager
    def at_least(self, revision: int) -> Iterator[Path]:
        with self._making:
            if self._newest is None or self._newest[1] < revision:
                older, self._newest = self._newest, self._make()
                self._count(self._newest[0], +1)  # Keeps it until a newer one is made.
                if older:
                    self._count(older[0], -1)
            path = self._newest[0]
            self._count(path, +1)
        try:
            yield path
        finally:
            self._count(path, -1)

    def _count(self, path: Path, change: int) -> None:
        with self._counting:
            self._users[path] += change
            if self._users[path]:
                return
            del self._users[path]
        shutil.rmtree(path, ignore_errors=True)
