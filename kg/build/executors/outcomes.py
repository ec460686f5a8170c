"""What a worker sends back: a result, or an error that is sure to survive pickling."""

import traceback
from collections.abc import Callable
from typing import TypeVar

from kg.errors import ParleyError

T = TypeVar("T")


def outcome(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except ParleyError as error:
        return type(error)(str(error))
    except Exception as error:
        fault = RuntimeError(repr(error))
        fault.add_note(traceback.format_exc())
        return fault


def unwrapped(result: T | Exception) -> T:
    if isinstance(result, Exception):
        raise result
    return result
