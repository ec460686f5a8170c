"""How other processes on this machine reach the server that has a store open.

They exchange lines of JSON on a loopback port. The port and a key are in a file that only the
server's user can read. This is apart from HTTP, so that no proxy exposes it, and no setting for the
public (a token, no full text) applies to it.
"""

import json
import logging
import os
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import Any, Self

from pydantic_core import to_jsonable_python

from kg.errors import ParleyError, StoreError, named

_LOOPBACK = "127.0.0.1"
_GREETING_SECONDS = 5


class _Gone(StoreError):
    """The process at the other end has ended."""


@contextmanager
def _while_connected() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise _Gone("the server that holds the store has stopped. Run the command again.") from None


class Peer:
    """The process at the other end of one connection."""

    def __init__(self, connection: socket.socket, stream: BufferedIOBase) -> None:
        self.connection, self._stream = connection, stream

    def send(self, value: object) -> None:
        with _while_connected():
            self.connection.sendall(json.dumps(value, default=to_jsonable_python).encode() + b"\n")

    def receive(self) -> Any:
        with _while_connected():
            text = self._stream.readline()
            if not text.endswith(b"\n"):
                raise ConnectionResetError
        return json.loads(text)

    def result(self) -> Any:
        reply = self.receive()
        if "error" in reply:
            raise named(reply["error"])(reply["message"])
        return reply["result"]


class Channel:
    def __init__(self, port: int, key: str) -> None:
        self._port, self._key = port, key

    @classmethod
    def find(cls, address: Path) -> Self | None:
        """None unless a server answers there. One that was killed leaves its address behind."""
        try:
            channel = cls(**json.loads(address.read_bytes()))
            with channel.open():
                return channel
        except (OSError, ValueError, StoreError):
            return None

    @contextmanager
    def open(self) -> Iterator[Peer]:
        with ExitStack() as stack:
            with _while_connected():
                connection = stack.enter_context(socket.create_connection((_LOOPBACK, self._port), _GREETING_SECONDS))
                connection.sendall(self._key.encode())
            peer = Peer(connection, stack.enter_context(connection.makefile("rb")))
            peer.result()
            connection.settimeout(None)
            yield peer


@contextmanager
def listening(address: Path, handle: Callable[[Peer], None]) -> Iterator[None]:
    """Calls `handle`, on a thread of its own, for each connection that opens with the key."""
    key = secrets.token_hex(32)

    class Handler(StreamRequestHandler):
        timeout = _GREETING_SECONDS

        def handle(self) -> None:
            with suppress(OSError, _Gone):
                if secrets.compare_digest(self.rfile.read(len(key)), key.encode()):
                    self.connection.settimeout(None)
                    _serve(Peer(self.connection, self.rfile), handle)

    with ThreadingTCPServer((_LOOPBACK, 0), Handler) as server:
        server.daemon_threads = True
        with os.fdopen(os.open(address, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            json.dump({"port": server.server_address[1], "key": key}, file)
        Thread(target=server.serve_forever, args=[0.1], name="channel", daemon=True).start()
        try:
            yield
        finally:
            address.unlink(missing_ok=True)
            server.shutdown()


def _serve(peer: Peer, handle: Callable[[Peer], None]) -> None:
    peer.send({"result": None})
    try:
        handle(peer)
    except ParleyError as error:
        peer.send({"error": type(error).__name__, "message": str(error)})
    except Exception:
        logging.getLogger(__name__).exception("A command from another process failed.")
        peer.send({"error": StoreError.__name__, "message": "the server that holds the store failed: see its log"})
