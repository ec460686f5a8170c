"""Lets a server read while it writes. Each write starts with a snapshot, which reads use until the write is whole."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, RLock

from kg.store.contents import Contents, open_snapshot
from kg.store.layout import Layout


class _Snapshot:
    """It is deleted when its last user lets go of it. Whoever makes it is the first."""

    def __init__(self, layout: Layout, live: Contents) -> None:
        self._users = 1
        self._counting = Lock()
        path = layout.new_snapshot()
        with ExitStack() as stack:
            stack.callback(shutil.rmtree, path, ignore_errors=True)
            live.graph.snapshot(path)
            live.archive.checkpoint()
            self.contents = stack.enter_context(open_snapshot(layout, path))
            self._resources = stack.pop_all()
        self.contents.projection.stand_in_for(live.projection)

    def shared(self) -> "_Snapshot":
        with self._counting:
            self._users += 1
        return self

    def let_go(self) -> None:
        with self._counting:
            self._users -= 1
            if self._users:
                return
        self._resources.close()


class LastState:
    """`keep` and `move_on` are for the holder of the store's lock. Any thread may read."""

    def __init__(self, layout: Layout, live: Contents) -> None:
        self._layout = layout
        self._live = live
        self._kept: _Snapshot | None = None
        self._turn = RLock()
        """Held by a read of the live contents, so that no write starts under it."""

    def keep(self) -> None:
        """Before the first change of a write."""
        if self._kept is None:
            snapshot = _Snapshot(self._layout, self._live)
            with self._turn:
                self._kept = snapshot

    def move_on(self) -> None:
        """When the write is whole."""
        with self._turn:
            kept, self._kept = self._kept, None
        if kept:
            kept.let_go()

    @contextmanager
    def read(self) -> Iterator[Contents]:
        """For a short read. A write that has not started waits for it."""
        with self._turn:
            if self._kept is None:
                yield self._live
                return
            snapshot = self._kept.shared()
        try:
            yield snapshot.contents
        finally:
            snapshot.let_go()

    @contextmanager
    def snapshot(self) -> Iterator[Contents]:
        """For a long read, which holds up nothing."""
        with self._turn:
            snapshot = self._kept.shared() if self._kept else _Snapshot(self._layout, self._live)
        try:
            yield snapshot.contents
        finally:
            snapshot.let_go()
