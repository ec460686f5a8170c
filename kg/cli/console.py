"""Writing to a terminal that article text must not be able to drive."""

import re
import sys

from rich.console import Console

errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def warn(message: str) -> None:
    errors.print(printable(message))


def emit(data: str) -> None:
    """Data is UTF-8, whatever the locale."""
    sys.stdout.buffer.write(data.encode())
    sys.stdout.buffer.flush()
