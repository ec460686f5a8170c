"""Keeps compiled regular expressions on disk, since compiling the rules is half of a command's start.

`re` has no public way to save a compiled pattern, so this splits `re.compile` where it hands its program to the C
engine. On a Python that does this differently, and without a usable cache, patterns are compiled as usual.
"""

import marshal
import os
import re
import shutil
import sys
import zlib
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from kg.records import digest

# Several installations may share one cache, each with its own rules.
_EDITIONS_KEPT = 4


class PatternCache:
    def __init__(self, home: Path, edition: str) -> None:
        """Each edition of the rules has a folder of its own in `home`."""
        self._folder = home / digest(sys.version, edition)

    def compile(self, source: str, flags: int) -> re.Pattern[str]:
        path = self._folder / digest(source, str(flags), length=32)
        with suppress(Exception):  # Missing or damaged: zlib has a checksum.
            return _pattern(source, marshal.loads(zlib.decompress(path.read_bytes())))
        try:
            program = _program(source, flags)
            pattern = _pattern(source, program)
        except (ImportError, AttributeError, TypeError):
            return re.compile(source, flags)
        with suppress(OSError):
            self._keep(path, zlib.compress(marshal.dumps(program)))
        return pattern

    def _keep(self, path: Path, content: bytes) -> None:
        if not self._folder.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            for old in sorted(self._folder.parent.iterdir(), key=os.path.getmtime)[:-_EDITIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
        path.write_bytes(content)


def _program(source: str, flags: int) -> tuple[Any, ...]:
    parsed = import_module("re._parser").parse(source, flags)
    code = import_module("re._compiler")._code(parsed, flags)
    names = {number: name for name, number in parsed.state.groupdict.items()}
    by_number = tuple(map(names.get, range(parsed.state.groups)))
    return int(flags | parsed.state.flags), list(map(int, code)), len(by_number) - 1, parsed.state.groupdict, by_number


def _pattern(source: str, program: tuple[Any, ...]) -> re.Pattern[str]:
    pattern: re.Pattern[str] = import_module("_sre").compile(source, *program)
    return pattern
