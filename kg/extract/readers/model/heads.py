"""The questions that the network answers at each node. Training and reading both follow this list."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.extract.readers.model.nodes import Kind
from kg.records import Stage, Status

FLAG = (False, True)
_STATUSES = (Status.COMPLETED, Status.AGREED, Status.PLANNED, Status.OFFERED, Status.DEMANDED, Status.REFUSED)


@dataclass(frozen=True, eq=False)
class Head:
    """One kind of fact."""

    name: str
    at: tuple[Kind, ...]
    fields: dict[str, tuple[Any, ...]]
    """Each with its values. The first field helps to tell two facts apart."""
    pointers: tuple[str, ...] = ()
    """Its parties. The same pointer twice gives a pair with no order."""
    dated: bool = False

    @property
    def is_unordered(self) -> bool:
        return len(set(self.pointers)) < len(self.pointers)

    def possible_pairs(self, parties: int) -> NDArray[np.bool_]:
        """An event has two different sides. A release may lack either, or both."""
        possible = ~np.eye(parties, dtype=bool)
        possible[0] = not self.is_unordered
        return np.triu(possible) if self.is_unordered else possible


RELEASE = Head(
    "release",
    (Kind.NUMBER, Kind.NAME, Kind.CUE),
    {
        "status": _STATUSES,
        "kind": ("group", "running_total", "overall_total", "remaining", "rate"),
        **dict.fromkeys(("both_ways", "each", "bodies", "part", "additional", "recalled", "in_exchange"), FLAG),
    },
    ("by", "to"),
    dated=True,
)
HELD = Head("held", (Kind.NUMBER, Kind.NAME), {}, ("holder",))
EXCHANGE = Head(
    "exchange", (Kind.CUE,), {"status": _STATUSES, "recalled": FLAG, "main": FLAG}, ("swapper", "swapper"), dated=True
)
AGREEMENT = Head(
    "agreement",
    (Kind.CUE,),
    {"stage": tuple(Stage), "topic": ("ceasefire", "prisoner", "peace", "other"), "recalled": FLAG},
    ("signer", "signer"),
    dated=True,
)
TALKS = Head(
    "talks",
    (Kind.CUE,),
    {"status": (Status.HELD, Status.PLANNED, Status.DEMANDED), "recalled": FLAG},
    ("talker", "talker"),
    dated=True,
)
MEDIATOR = Head("mediator", (Kind.NAME,), {})
NEGOTIATOR = Head("negotiator", (Kind.NAME,), {"former": FLAG}, ("side",))
OBJECTOR = Head("objector", (Kind.NAME,), {"against": ("release", "exchange", "agreement")})

HEADS = (RELEASE, HELD, EXCHANGE, AGREEMENT, TALKS, MEDIATOR, NEGOTIATOR, OBJECTOR)
POINTERS = tuple(dict.fromkeys(pointer for head in HEADS for pointer in head.pointers))
PAIRED = tuple(head for head in HEADS if len(head.pointers) == 2)
DATED = tuple(head for head in HEADS if head.dated)

# Every head also asks whether the node tells such a fact, and whether it is the place that tells it best.
_FIELDS = {
    (head.name, name): len(values)
    for head in HEADS
    for name, values in {"told": FLAG, "best": FLAG, **head.fields}.items()
}
COLUMNS = {
    key: slice(end - size, end) for (key, size), end in zip(_FIELDS.items(), accumulate(_FIELDS.values()), strict=True)
}
"""Where each field's scores are in the network's output."""
WIDTH = sum(_FIELDS.values())
