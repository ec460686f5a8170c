"""Where the language model is. All of it comes from the environment, so no key is on a command line or in a store."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from kg.errors import ModelError

_MOST_AT_ONCE = 256


@dataclass(frozen=True)
class ServerSettings:
    url: str
    model: str
    key: str = field(repr=False)
    concurrency: int
    timeout: float


def model_name() -> str | None:
    return _variable("KG_LLM_MODEL") or None


def server_settings() -> ServerSettings | None:
    """None where no server is named."""
    url, model, key = _variable("KG_LLM_URL"), model_name(), _variable("KG_LLM_KEY")
    if not url:
        return None
    if not _is_a_base_address(url):
        # The value is not shown, since it may hold a key.
        raise ModelError("KG_LLM_URL must be an address such as http://localhost:11434/v1, with no key or query in it")
    if not model:
        raise ModelError("KG_LLM_URL is set, so KG_LLM_MODEL must name one of that server's models")
    if not re.fullmatch(r"[!-~]*", key):
        raise ModelError("KG_LLM_KEY has a space or a character that no key has")
    concurrency = _number("KG_LLM_CONCURRENCY", 4)
    if not concurrency.is_integer() or concurrency > _MOST_AT_ONCE:
        raise ModelError(f"KG_LLM_CONCURRENCY must be a whole number from 1 to {_MOST_AT_ONCE}")
    return ServerSettings(url.rstrip("/"), model, key, int(concurrency), _number("KG_LLM_TIMEOUT", 300))


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _number(name: str, default: float) -> float:
    given = _variable(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", given) or not float(given):
        raise ModelError(f"{name} must be a number above 0, not {given!r}")
    return float(given)


def _is_a_base_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_a_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_a_host and not re.search(r"[@?#\s]", url)
