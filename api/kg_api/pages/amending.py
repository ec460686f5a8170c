"""The fields of the form that amends a claim, filled with its present values."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, get_args

from kg.records import Actor, Claim, Event, EventKind, Field, Quantity, Status, When, fields_of
from kg.records.corrections import ReleaseStatus

InputType = Literal["text", "number", "date", "party", "checkbox", "choice"]
_INPUT_TYPES: dict[type, InputType] = {
    Quantity: "number",
    int: "number",
    When: "date",
    Actor: "party",
    bool: "checkbox",
}


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    value: object
    type: InputType
    choices: Sequence[str]


def fields(claim: Claim) -> list[Input]:
    return [_input(field.amend, field, claim) for field in fields_of(type(claim)) if field.amend]


def _input(name: str, field: Field, claim: Claim) -> Input:
    value = field.value(claim)
    if isinstance(value, Quantity | When):
        value = value.value
    elif isinstance(value, Actor):
        value = value.label
    choices = _choices(field, claim)
    input_type = "choice" if choices else _INPUT_TYPES.get(field.type, "text")
    return Input(name, field.label, value, input_type, choices)


def _choices(field: Field, claim: Claim) -> Sequence[str]:
    if field.type is Status:
        is_talks = isinstance(claim, Event) and claim.kind is EventKind.TALKS
        return tuple(Status) if is_talks else get_args(ReleaseStatus)
    return tuple(field.type) if isinstance(field.type, type) and issubclass(field.type, StrEnum) else ()
