"""A stand-in for a chat server, on loopback, and what a good model would say about the made-up swap."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock

KEY = "sk-stand-in-0123456789"
RELEASE = {
    "quote": "Colombia freed 30 ELN prisoners",
    "count": "30",
    "captives": "ELN prisoners",
    "status": "completed",
    "by": "Colombia",
    "to": "ELN",
    "date_words": "on Tuesday",
    "date": "2024-03-12",
    "exchange": 1,
}
EXCHANGE = {"quote": "in a prisoner exchange", "sides": [["Colombia"], ["ELN"]], "status": "completed", "main": True}
ANSWER = {"exchanges": [EXCHANGE], "releases": [RELEASE]}


def completion(answer=ANSWER, finish_reason="stop", **message):
    content = answer if isinstance(answer, str | None) else json.dumps(answer)
    return {
        "model": "stand-in",
        "choices": [{"finish_reason": finish_reason, "message": {"role": "assistant", "content": content, **message}}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 50},
    }


def error(status, message, **headers):
    return status, {"error": {"message": message}}, headers


class StandIn(ThreadingHTTPServer):
    """Gives the replies in `script` first, and then those of `usual`. A reply may be a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.usual = [], completion()
        self.requests, self.authorizations = [], []
        self.lock, self.released = Lock(), Event()
        self.open = self.most_open = 0

    def hang(self, request):
        self.released.wait(120)
        return completion()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(request)
            server.authorizations.append(self.headers["Authorization"])
            reply = server.script.pop(0) if server.script else server.usual
            server.open += 1
            server.most_open = max(server.most_open, server.open)
        reply = reply(request) if callable(reply) else reply
        if self.path != "/v1/chat/completions":
            reply = error(404, "no such route")
        with server.lock:
            server.open -= 1
        status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        data = json.dumps(body).encode()
        with suppress(OSError):  # The client may have given up.
            self.send_response(status)
            for name, value in {"Content-Length": len(data), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass
