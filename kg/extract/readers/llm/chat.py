"""The request and the reply of the OpenAI-compatible chat API, which a server and a batch file share."""

from dataclasses import dataclass
from typing import Any

from kg.extract.readers.llm.answer import BadAnswer, json_schema, parse_answer
from kg.extract.readers.llm.prompting import Question


@dataclass
class Usage:
    """The tokens that were paid for, also those of answers that could not be used."""

    input_tokens: int = 0
    output_tokens: int = 0

    def __str__(self) -> str:
        return f"{self.input_tokens:,} tokens in, {self.output_tokens:,} out"

    def add(self, reply: Any) -> None:
        usage = reply.get("usage") if isinstance(reply, dict) else None
        counts = usage if isinstance(usage, dict) else {}
        given, made = counts.get("prompt_tokens"), counts.get("completion_tokens")
        self.input_tokens += given if isinstance(given, int) else 0
        self.output_tokens += made if isinstance(made, int) else 0


def request_body(question: Question, model: str) -> dict[str, Any]:
    # Not strict, which would make the model write out every empty field.
    schema = {"name": "claims", "strict": False, "schema": json_schema()}
    return {
        "model": model,
        "messages": question.messages,
        "response_format": {"type": "json_schema", "json_schema": schema},
    }


def content_of(reply: Any) -> str:
    """The answer in a chat completion, if it is whole and of the right form."""
    try:
        choice = reply["choices"][0]
        ending, message = choice.get("finish_reason"), choice["message"]
        content, refusal = message.get("content"), message.get("refusal")
    except (LookupError, TypeError, AttributeError):
        raise BadAnswer("the reply is no chat completion") from None
    if refusal or ending == "content_filter":
        raise BadAnswer("the model refused to answer")
    if ending == "length":
        raise BadAnswer("the model's answer was cut off: it may need a larger context")
    if not isinstance(content, str):
        raise BadAnswer("the model's answer is empty")
    parse_answer(content)
    return content


def error_message(reply: Any) -> str:
    """What a server says is wrong, on one line."""
    error = reply.get("error") or reply if isinstance(reply, dict) else reply
    message = error.get("message") or error if isinstance(error, dict) else error
    return " ".join(str(message).split())[:300]
