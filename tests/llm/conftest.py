from dataclasses import replace
from threading import Thread

import pytest
from language_model import KEY, StandIn

from kg import retry
from kg.extract.readers.llm import client


@pytest.fixture
def model(monkeypatch):
    """A stand-in server, which the environment names."""
    with StandIn() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in {"URL": server.url, "MODEL": "stand-in", "KEY": KEY}.items():
            monkeypatch.setenv(f"KG_LLM_{name}", value)
        monkeypatch.setattr(client, "_RETRIES", replace(client._RETRIES, first_pause=0.01))
        monkeypatch.setattr(retry, "_blocked_until", {})
        yield server
        server.released.set()
        server.shutdown()
