import json
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from typer import Option

from kg.cli.console import emit
from kg.cli.options import EndpointOption, ModelOption, StoreOption
from kg.interface.store import DEFAULT_STORE, Store, installation
from kg.store.layout import Layout
from kg.store.opening import require_endpoint


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def info(
    store: StoreOption = DEFAULT_STORE,
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    format: Annotated[Format, Option(help="The form of the output.")] = Format.TEXT,
) -> None:
    """Show versions, the spaCy pipeline in use, and what the store holds."""
    if Layout(store).is_store:
        require_endpoint(store, endpoint)
        with Store(store, model=model) as opened:
            facts = opened.info()
    else:
        facts = installation(model)
    emit(json.dumps(facts, indent=2) + "\n" if format is Format.JSON else "".join(_lines(facts)))


def _lines(facts: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in facts.items():
        if isinstance(value, dict):
            yield f"{indent}{name}:\n"
            yield from _lines(value, indent + "  ")
        else:
            yield f"{indent}{name}: {'none yet' if value is None else value}\n"
