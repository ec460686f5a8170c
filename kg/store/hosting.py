"""The server's side of `guest`: carries out what other processes ask of the store."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from pydantic import validate_call

from kg.store.channel import Line, listening
from kg.store.local import Owner

_OPENING_SECONDS = 10


def admit_guests(owner: Owner) -> None:
    """Until the store is closed."""
    if owner.workspace.layout.address.exists():
        return
    methods: list[Callable[..., Any]] = [
        *(owner.add, owner.remove, owner.remember, owner.replace_imports),
        *(owner.refresh, owner.record, owner.corrections),
    ]
    operations = {method.__name__: validate_call(method) for method in methods}

    def handle(line: Line) -> None:
        name, *arguments = line.receive()
        if name == "lend_snapshot":
            _lend_snapshot(owner, line)
        else:
            line.send({"result": operations[name](*arguments)})

    owner.services.enter_context(listening(owner.workspace.layout.address, handle))


def _lend_snapshot(owner: Owner, line: Line) -> None:
    """It is deleted when the connection ends, so also when the guest is killed."""
    with ExitStack() as stack:
        # Writes wait until the guest has fixed its view of the archive at the same moment.
        with owner.workspace.lock:
            line.send({"result": stack.enter_context(owner.workspace.snapshot()).name})
            line.connection.settimeout(_OPENING_SECONDS)
            line.receive()
        line.connection.settimeout(None)
        line.send({"result": None})
        line.receive()
