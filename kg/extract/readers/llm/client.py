"""Asks a chat server. An `InputError` is about one article; a `ModelError` means that none can be read."""

import json
import logging
import re
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

import httpx

from kg.errors import InputError, ModelError
from kg.extract.readers.llm.answer import BadAnswer
from kg.extract.readers.llm.chat import Usage, content_of, error_message, request_body
from kg.extract.readers.llm.prompting import Question
from kg.extract.readers.llm.settings import ServerSettings
from kg.retry import TRANSIENT_STATUSES, RetryPolicy, TransientError


class Unavailable(InputError):
    """No model replied, however often it was tried. The article is not at fault."""


class _Declined(InputError):
    """The server works, and will not have this article."""


class _NoConnection(TransientError):
    """Nothing listens at the address."""


_RETRIES = RetryPolicy(error=Unavailable, attempts=4, first_pause=1, max_wait=120)
_FAILURES_IN_A_ROW = 5
_CONNECT_SECONDS = 10
_SHORTEST_KEY = 8
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_ABOUT_THE_FORMAT = re.compile(r"response.?format|schema|grammar|structured|guided|json.?(object|mode)", re.IGNORECASE)
_ABOUT_THE_MODEL = re.compile(
    r"(invalid|unknown|no such) model|model.{0,80}(not found|not exist|not a valid)|model_not_found", re.IGNORECASE
)
_ABOUT_THE_KEY = re.compile(r"api.?key", re.IGNORECASE)
_ABOUT_THE_CONTENT = re.compile(r"moderat|flagged|content.?(filter|policy|management)", re.IGNORECASE)


class ChatClient:
    """For several threads at once."""

    def __init__(self, settings: ServerSettings, usage: Usage) -> None:
        self._settings, self._usage = settings, usage
        self._url = f"{settings.url}/chat/completions"
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {settings.key}"} if settings.key else {},
            timeout=httpx.Timeout(settings.timeout, connect=min(settings.timeout, _CONNECT_SECONDS)),
            limits=httpx.Limits(max_connections=None),
            # A model on this machine is never reached through a proxy.
            trust_env=urlsplit(settings.url).hostname not in _LOOPBACK,
        )
        # What a server may not support. Each gives way when it is refused, and None leaves it out.
        self._options: dict[str, Any] = {"temperature": 0}
        self._lock, self._first_request = Lock(), Lock()
        self._has_replied = False
        self._failures = 0
        self._stopped: str | None = None

    def ask(self, question: Question) -> str:
        # Requests go one at a time until one is accepted, so a wrong key or model costs one.
        with self._first_request:
            if not self._has_replied:
                return self._answer(question)
        return self._answer(question)

    def stop(self, reason: str) -> ModelError:
        """Nothing more is sent. Requests that are under way still finish."""
        self._stopped = self._stopped or reason
        return ModelError(self._stopped)

    def close(self) -> None:
        self._http.close()

    def _answer(self, question: Question) -> str:
        try:
            content = self._content(question)
        except _Declined:
            # Not counted: such articles come in a row on every later run, which would never get past them.
            raise
        except InputError as error:
            with self._lock:
                self._failures += 1
            # The retry policy raises its error while it handles that of the last try.
            if isinstance(error.__context__, _NoConnection):
                cause = str(error)
            elif self._failures >= _FAILURES_IN_A_ROW:
                cause = f"{_FAILURES_IN_A_ROW} requests in a row failed, the last thus: {error}"
            else:
                raise
            raise self.stop(f"{cause}. The answers so far are kept, and the same command goes on from there.") from None
        with self._lock:
            self._failures = 0
        return content if self._may_be_a_word_of(question) else self._without_the_key(content)

    def _content(self, question: Question) -> str:
        with suppress(BadAnswer):
            return content_of(self._reply(question, again=False))
        reply = self._reply(question, again=True)
        try:
            return content_of(reply)
        except BadAnswer as error:
            kind = _Declined if _is_a_refusal(reply) else BadAnswer
            raise kind(f"{self._without_the_key(str(error))} (asked twice)") from None

    def _reply(self, question: Question, *, again: bool) -> Any:
        reply = _RETRIES.call(self._url, partial(self._send, question, again))
        with self._lock:
            self._has_replied = True
            self._usage.add(reply)
        return reply

    def _send(self, question: Question, again: bool) -> Any:
        if self._stopped:
            raise ModelError(self._stopped)
        # At temperature 0 a second try would give the same bad answer.
        options = self._options | ({"temperature": None} if again else {})
        body = request_body(question, self._settings.model) | options
        response = self._post({name: value for name, value in body.items() if value is not None})
        reply = _parsed(response.text)
        if response.is_success and not _is_an_error(reply):
            return reply
        if self._gives_way(response.status_code, str(reply), body):
            return self._send(question, again)
        raise self._failure(response, reply)

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        where = f"the language model at {self._settings.url}"
        try:
            return self._http.post(self._url, json=body)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise _NoConnection(f"cannot connect to {where}: {error}") from None
        except httpx.TimeoutException:
            raise TransientError(
                f"{where} gave no answer in {self._settings.timeout:g} seconds (KG_LLM_TIMEOUT)"
            ) from None
        except httpx.HTTPError as error:
            raise TransientError(f"{where} broke off: {self._without_the_key(str(error))}") from None

    def _gives_way(self, status: int, complaint: str, body: dict[str, Any]) -> bool:
        """Drops or weakens the option of which the server complains, and says whether there was one."""
        if status not in (400, 422, 500, 501):
            return False
        response_format = body["response_format"]
        if "temperature" in complaint and body["temperature"] is not None:
            self._options["temperature"] = None
        elif _ABOUT_THE_FORMAT.search(complaint) and response_format:
            has_a_schema = response_format["type"] == "json_schema"
            self._options["response_format"] = {"type": "json_object"} if has_a_schema else None
            logging.getLogger(__name__).warning(
                "The language model's server refused %s, so requests go on without it. More answers may be malformed.",
                "the answer's schema" if has_a_schema else "JSON mode (response_format)",
            )
        else:
            return False
        return True

    def _failure(self, response: httpx.Response, reply: Any) -> Exception:
        status, settings = response.status_code, self._settings
        is_about_the_key = status in (400, 403) and _ABOUT_THE_KEY.search(str(reply))
        is_about_the_content = status in (200, 400, 403) and _ABOUT_THE_CONTENT.search(str(reply))
        # Once the key has been accepted, a 403 is about what was sent.
        if status == 401 or is_about_the_key or (status == 403 and not (self._has_replied or is_about_the_content)):
            # Its own words are left out, since some servers repeat a part of the key.
            return self.stop(f"{settings.url} refused the key (HTTP {status}): check KG_LLM_KEY")
        # Hidden before the message is shortened, which could leave half of the key.
        message = error_message(_parsed(self._without_the_key(response.text)))
        said = f"{settings.url} answered HTTP {status}: {self._without_the_key(message)}"
        if is_about_the_content:
            return _Declined(said)
        if status in (404, 405) or response.is_redirect or _ABOUT_THE_MODEL.search(str(reply)):
            return self.stop(f"{said}. Check KG_LLM_MODEL ({settings.model}), and that KG_LLM_URL ends in /v1.")
        if status == 402 or "insufficient_quota" in str(reply):
            return self.stop(said)
        if status in TRANSIENT_STATUSES or status > 500:
            return TransientError(said, response.headers)
        return InputError(said)

    def _without_the_key(self, text: str) -> str:
        key = self._settings.key
        if len(key) >= _SHORTEST_KEY:
            return text.replace(key, "[key]")
        # A short one may be a part of any word.
        return re.sub(rf"(?<![\w\[]){re.escape(key)}(?!\w)", "[key]", text) if key else text

    def _may_be_a_word_of(self, question: Question) -> bool:
        """Local servers are given stand-ins for a key, such as "none" or "anything", which an answer may need."""
        key = self._settings.key.lower()
        is_common = len(key) < _SHORTEST_KEY and not (re.search("[a-z]", key) and re.search("[0-9]", key))
        return is_common or any(key in message["content"].lower() for message in question.messages)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _is_an_error(reply: Any) -> bool:
    """Gateways send the error of the service behind them with HTTP 200."""
    return isinstance(reply, dict) and bool(reply.get("error")) and not reply.get("choices")


def _is_a_refusal(reply: Any) -> bool:
    match reply:
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            return True
        case {"choices": [{"message": {"refusal": refusal}}, *_]}:
            return bool(refusal)
    return False
