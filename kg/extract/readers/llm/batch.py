"""The files of OpenAI's Batch API: a line for each request, and a line for each reply."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kg.errors import InputError
from kg.extract.readers.llm.answer import BadAnswer
from kg.extract.readers.llm.chat import Usage, content_of, error_message, request_body
from kg.extract.readers.llm.prompting import Question


def request_line(question: Question, model: str) -> str:
    body = request_body(question, model)
    return json.dumps({"custom_id": question.id, "method": "POST", "url": "/v1/chat/completions", "body": body})


@dataclass(frozen=True)
class _Line:
    number: int
    reply: Any = None
    content: str = ""
    failure: str | None = None


class BatchOutput:
    """Where a request has several lines, as after a second try, the last good one counts."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self._lines: dict[str, _Line] = {}
        self._unreadable: list[int] = []
        self._used: set[str] = set()
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                self._add(number, line)
        if not self._lines:
            raise InputError(f"{name} is not the output of a batch: no line has a `custom_id` and a `response`")

    def _add(self, number: int, text: str) -> None:
        try:
            record = json.loads(text)
            question_id = record["custom_id"]
            line = _line(number, record)
            if not line.failure or self._lines.get(question_id, line).failure:
                self._lines[question_id] = line
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._unreadable.append(number)

    def content(self, question: Question) -> str | None:
        """The answer, if the file has a good one."""
        self._used.add(question.id)
        line = self._lines.get(question.id)
        return line.content if line and not line.failure else None

    def take(self, question: Question, usage: Usage) -> tuple[str, str]:
        """The model's name and its answer."""
        line = self._lines.get(question.id)
        if line is None:
            raise InputError(f"{self.name} has no line for it ({question.id})")
        usage.add(line.reply)
        if line.failure:
            raise InputError(f"{self.name}, line {line.number}: {line.failure}")
        return str(line.reply.get("model") or "unknown"), line.content

    def leftovers(self) -> Iterator[str]:
        """The lines that no article had a use for."""
        for number in self._unreadable:
            yield f"{self.name}, line {number}: not a line of a batch's output"
        for question_id, line in self._lines.items():
            if question_id not in self._used:
                cause = "it is for another article, other wording or another version of the prompt"
                yield f"{self.name}, line {line.number}: nothing here asked {str(question_id)[:64]!r}; {cause}"


def _line(number: int, record: dict[str, Any]) -> _Line:
    if record.get("error"):
        return _Line(number, failure=f"the request failed: {error_message(record)}")
    status, reply = record["response"].get("status_code", 200), record["response"]["body"]
    if status != 200:
        return _Line(number, failure=f"the request failed with HTTP {status}: {error_message(reply)}")
    try:
        return _Line(number, reply, content_of(reply))
    except BadAnswer as error:
        return _Line(number, reply, failure=str(error))
