"""How a field of a claim is declared. Every output is made from these declarations."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints


@dataclass(frozen=True)
class Shown:
    """Annotates a field with the ways in which users see it. A name of True is the field's own."""

    label: str
    """Its name on a form."""
    predicate: str | None = None
    """Its property in the graph, such as `pl:releasedBy`. REST shows what the graph has."""
    key: str | bool = True
    """Its key in `kg extract`."""
    column: str | bool = True
    """Its name in REST, and its column in the tables."""
    in_tables: bool = True
    amend: str | bool = False
    """Its name in an amendment."""
    inferred_flag: str | None = None
    """The field that is set when this one was worked out from the rest of the article."""
    always: bool = False
    """A flag that the graph also has when it is false."""


@dataclass(frozen=True)
class Field:
    """A declaration, with its type taken apart and its names filled in."""

    name: str
    type: Any
    """Without `| None`, and for a tuple the type of its items."""
    optional: bool
    many: bool
    label: str
    predicate: str | None
    key: str | None
    column: str
    in_tables: bool
    amend: str | None
    inferred_flag: str | None
    always: bool

    def value(self, claim: object) -> Any:
        return getattr(claim, self.name)

    def is_inferred(self, claim: object) -> bool:
        return self.inferred_flag is not None and getattr(claim, self.inferred_flag)


def _declared_fields(claim_type: type) -> tuple[Field, ...]:
    """The fields that have a `Shown`, in the order of their declaration."""
    hints = get_type_hints(claim_type, include_extras=True)
    declared = []
    for field in fields(claim_type):
        for shown in getattr(hints[field.name], "__metadata__", ()):
            declared.append(_field(field.name, get_args(hints[field.name])[0], shown))
    return tuple(declared)


fields_of: Callable[[type], tuple[Field, ...]] = cache(_declared_fields)


def _field(name: str, hint: Any, shown: Shown) -> Field:
    def named(given: str | bool) -> str | None:
        return name if given is True else given or None

    optional = NoneType in get_args(hint)
    many = get_origin(hint) is tuple
    while get_args(hint):
        hint = get_args(hint)[0]
    return Field(
        name=name,
        type=hint,
        optional=optional,
        many=many,
        label=shown.label,
        predicate=shown.predicate,
        key=named(shown.key),
        column=named(shown.column) or name,
        in_tables=shown.in_tables and shown.predicate is not None,
        amend=named(shown.amend),
        inferred_flag=shown.inferred_flag,
        always=shown.always,
    )
