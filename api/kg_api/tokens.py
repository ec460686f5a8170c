"""Who may read, and who may write."""

import os
import re
import secrets
from base64 import b64decode
from pathlib import Path

from kg.errors import StoreError
from kg_api.settings import Settings


class Tokens:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._write = settings.token.get_secret_value() if settings.token else _stored_token(folder)
        self._all = [self._write]
        if settings.read_token:
            self._all.append(settings.read_token.get_secret_value())
        self._private = settings.private or settings.read_token is not None

    def may_write(self, authorization: str) -> bool:
        """Never by Basic, which a browser sends on its own once it has been given the password."""
        scheme, _, given = authorization.partition(" ")
        return scheme.lower() == "bearer" and _is(given.strip().encode("latin-1"), self._write)

    def may_read(self, authorization: str) -> bool:
        return not self._private or any(_is(_secret_in(authorization), token) for token in self._all)

    def hidden_in(self, text: str) -> str:
        for token in self._all:
            text = re.sub(rf"(?<!\w){re.escape(token)}(?!\w)", "[token]", text)
        return text


def _stored_token(folder: Path) -> str:
    """The store's own token, which is made at first need in a file that only its owner can read."""
    path = folder / "token"
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "r+", encoding="utf-8", errors="replace") as file:
            path.chmod(0o600)
            token = file.read().strip()
            if not token:
                token = secrets.token_urlsafe(32)
                file.write(token + "\n")
    except OSError as error:
        raise StoreError(f"cannot keep a token in {path}: {error.strerror}. Set KG_TOKEN instead.") from None
    return token


def _secret_in(authorization: str) -> bytes:
    scheme, _, given = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return given.strip().encode("latin-1")
    try:
        return b64decode(given).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""


def _is(given: bytes, token: str) -> bool:
    return secrets.compare_digest(given, token.encode(errors="surrogateescape"))
