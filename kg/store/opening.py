"""Opens the local store, or else the served one, or else waits for the folder to be free."""

import logging
import os
import re
import time
from contextlib import closing
from pathlib import Path

from kg.errors import StoreError
from kg.store.archive import Archive
from kg.store.base import BaseStore
from kg.store.layout import Layout
from kg.store.local import LocalStore
from kg.store.recovery import EMBEDDED
from kg.store.remote.connection import checked_address
from kg.store.served.channel import Channel
from kg.store.served.store import ServedStore

_BASE = re.compile(r"[a-z][a-z0-9+.-]*://[\w.~:/@!$&'()*+,;=-]+[/#]", re.I | re.A)
_WAIT_SECONDS = "10"


def open_store(folder: Path, base: str | None, create: bool, endpoint: str | None = None) -> BaseStore:
    if base is not None and not _BASE.fullmatch(base):
        raise StoreError(f"the base must be an absolute IRI that ends in / or #, not {base!r}")
    if endpoint not in (None, EMBEDDED):
        checked_address(endpoint or "")
    layout = Layout(folder)
    seconds = _seconds_to_wait()
    waited = False
    if not create:
        layout.require_store()
    deadline = time.monotonic() + seconds
    while (lock := layout.try_lock()) is None:
        channel = Channel.find(layout.address)
        if channel:
            return ServedStore(layout, channel, base, endpoint)
        if time.monotonic() >= deadline:
            raise StoreError(
                f"the store in {folder} is in use by another process. Try again when that has finished, "
                "or set KG_WAIT to the seconds to wait for it."
            )
        if not waited:
            logging.getLogger(__name__).warning("Waiting up to %g seconds for another process to finish.", seconds)
        waited = True
        time.sleep(0.1)
    return LocalStore(layout, lock, base, endpoint)


def require_endpoint(folder: Path, endpoint: str | None) -> None:
    """Only a build or a server moves the graph: a command that reads must never upload a store by mistake."""
    if endpoint is None:
        return
    layout = Layout(folder)
    layout.require_store()
    with closing(Archive(layout.archive, read_only=True)) as archive:
        present = archive.setting("endpoint")
    if endpoint != (present or EMBEDDED):
        place = f"on {present}" if present else "in that folder"
        raise StoreError(f"the store in {folder} keeps its graph {place}. `kg build --endpoint URL` moves it.")


def _seconds_to_wait() -> float:
    given = os.environ.get("KG_WAIT") or _WAIT_SECONDS
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", given):
        raise StoreError(f"KG_WAIT must be a number of seconds, not {given!r}")
    return float(given)
