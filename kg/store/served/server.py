"""The server's side: carries out on its local store what other processes ask."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from pydantic import validate_call

from kg.store.local import LocalStore
from kg.store.served.channel import Peer, listening

_OPENING_SECONDS = 10


def serve_other_processes(store: LocalStore) -> None:
    """Listens until the store is closed. A second call does nothing."""
    if store.layout.address.exists():
        return
    methods: list[Callable[..., Any]] = [
        store.add,
        store.remove,
        store.remember,
        store.keep_answer,
        store.replace_imports,
        store.reload_corrections,
        store.correct,
        store.changed_figures,
        store.corrections,
    ]
    operations = {method.__name__: validate_call(method) for method in methods}

    def handle(client: Peer) -> None:
        name, *arguments = client.receive()
        if name == "snapshot":
            _share_snapshot(store, client)
        else:
            client.send({"result": operations[name](*arguments)})

    store.services.enter_context(listening(store.layout.address, handle))


def _share_snapshot(store: LocalStore, client: Peer) -> None:
    """The copy of the graph is deleted when the connection ends, even if the client is killed."""
    with ExitStack() as stack:
        # Writes wait until the client has opened the archive, so that it agrees with the copy.
        with store.lock:
            graph_copy = stack.enter_context(store.copy_graph())
            client.send({"result": graph_copy.name})
            client.connection.settimeout(_OPENING_SECONDS)
            client.receive()
        client.connection.settimeout(None)
        client.send({"result": None})
        client.receive()
