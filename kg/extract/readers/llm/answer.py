"""The form of a model's answer. `prompt.md` says what each field means."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model, model_validator

from kg.errors import InputError
from kg.records import Stage
from kg.records.corrections import ReleaseStatus

# A part has room for far fewer. More is a model that has fallen into a loop.
_MOST_ITEMS, _MOST_CHARACTERS = 500, 200_000
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)


class BadAnswer(InputError):
    """A refusal, or an answer that is cut off or malformed. Asking again may give a better one."""


class Item(BaseModel):
    # No `max_length`: llama.cpp cannot make a grammar of a schema that has a large one.
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Models often fill in a field that they were told to leave out."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in (None, "")}


class Person(Item):
    name: str
    side: str = ""


class Quoted(Item):
    quote: str


class Dated(Quoted):
    date_words: str = ""
    date: str = ""
    recalled: bool = False


class Role(Quoted):
    person: str
    function: Literal["spokesperson", "negotiator", "leader"]
    title: str = ""
    principal: str = Field(default="", alias="for")
    former: bool = False


class Mediator(Quoted):
    name: str


class Event(Dated):
    sides: list[list[str]]
    mediators: list[str] = []


class Exchange(Event):
    status: ReleaseStatus
    main: bool = False


class Agreement(Event):
    topic: Literal["ceasefire", "prisoner", "peace", "other"] = "other"
    stage: Stage
    name: str = ""


class Talks(Event):
    status: Literal["held", "planned", "demanded", "refused"]
    venue: str = ""


class Counted(Quoted):
    count: str = ""
    captives: str = ""
    named: list[str] = []


class Release(Dated, Counted):
    status: ReleaseStatus
    kind: Literal["batch", "running_total", "overall_total", "remaining", "rate"] = "batch"
    by: str = ""
    to: str = ""
    both_ways: bool = False
    bodies: bool = False
    part: bool = False
    additional: bool = False
    exchange: int = 0
    according_to: str = ""
    condition: str = ""
    exception: str = ""


class Held(Counted):
    holder: str = ""


class Objection(Quoted):
    objector: str
    target: str = ""
    against: Literal["release", "exchange", "agreement"] = "agreement"


LISTS: dict[str, type[Item]] = {
    "people": Person,
    "roles": Role,
    "mediators": Mediator,
    "exchanges": Exchange,
    "releases": Release,
    "held": Held,
    "agreements": Agreement,
    "talks": Talks,
    "objections": Objection,
}


@dataclass
class Answer:
    items: list[tuple[int, Item]] = field(default_factory=list)
    """In the order of `LISTS`, each with its position in its own list, from 1."""
    malformed: list[str] = field(default_factory=list)
    """What is wrong with each item that was left out."""


@cache
def json_schema() -> dict[str, Any]:
    lists: dict[str, Any] = {name: (list[item], []) for name, item in LISTS.items()}  # type: ignore[valid-type]
    model = create_model("Answer", __config__=ConfigDict(extra="forbid"), **lists)
    schema: dict[str, Any] = model.model_json_schema()
    return schema


def parse_answer(content: str) -> Answer:
    """One bad item costs only itself. An answer with nothing sound must not pass for "no claims"."""
    answer = Answer()
    for name, entries in _lists(content).items():
        if name not in LISTS:
            answer.malformed.append(f"{name}: no such list was asked for")
            continue
        for position, entry in enumerate(entries, 1):
            try:
                answer.items.append((position, LISTS[name].model_validate(entry)))
            except ValidationError as error:
                fault = error.errors()[0]
                answer.malformed.append(f"{name}: {' '.join(map(str, fault['loc']))}: {fault['msg']}")
    if answer.malformed and not any(isinstance(item, Quoted) for _, item in answer.items):
        raise BadAnswer(f"the model's answer is malformed ({answer.malformed[0]})")
    return answer


def _lists(content: str) -> dict[str, list[Any]]:
    if len(content) > _MOST_CHARACTERS:
        raise BadAnswer(f"the model's answer has more than {_MOST_CHARACTERS:,} characters")
    # Without a schema, models put their thoughts or a code fence around the object.
    text = _THINKING.sub("", content).strip().removeprefix("```json").strip("`")
    try:
        given = json.loads(text)
        json.dumps(given, ensure_ascii=False).encode()  # Half of a surrogate pair could not be stored.
    except (ValueError, RecursionError):
        raise BadAnswer("the model's answer is not JSON") from None
    if not isinstance(given, dict) or (given and not given.keys() & LISTS.keys()):
        raise BadAnswer("the model's answer has none of the lists that were asked for")
    lists = {name: given[name] for name in LISTS if given.get(name) is not None}
    for name, entries in lists.items():
        if not isinstance(entries, list):
            raise BadAnswer(f"the model's answer is malformed ({name} is no list)")
    lists |= {
        name: entries for name, entries in given.items() if entries and isinstance(entries, list) and name not in LISTS
    }
    if sum(map(len, lists.values())) > _MOST_ITEMS:
        raise BadAnswer(f"the model's answer has more than {_MOST_ITEMS} items")
    return lists
