"""`corrections.jsonl`: the record of the corrections. Lines are only ever added, so it merges well in git."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kg.errors import CorrectionError, StoreError
from kg.records import digest
from kg.records.corrections import Amend, Correction

_CORRECTION: TypeAdapter[Correction] = TypeAdapter(Correction)
_ID_LENGTH = 8


def parse(fields: object) -> Correction:
    try:
        return _CORRECTION.validate_python(dict(fields) if isinstance(fields, Mapping) else fields)
    except ValidationError as error:
        faults = (f"{fault['loc'][-1] if fault['loc'] else 'action'}: {fault['msg']}" for fault in error.errors())
        raise CorrectionError("; ".join(faults)) from None


def as_json(correction: Correction) -> dict[str, Any]:
    fields = correction.model_dump(mode="json", exclude_defaults=True)
    if isinstance(correction, Amend):
        fields["changes"] = correction.changes.model_dump(mode="json", exclude_unset=True)
    return {name: fields[name] for name in sorted(fields, key=_field_order)}


def _field_order(name: str) -> tuple[bool, bool, bool]:
    """The id and the action come first, and what all corrections have comes last."""
    return name in ("known_by", "author", "reason", "recorded"), name != "id", name != "action"


def as_line(correction: Correction) -> str:
    return json.dumps(as_json(correction), ensure_ascii=False)


def stamped(correction: Correction, earlier: Sequence[Correction]) -> Correction:
    """With today's date and an id, which differs from that of an equal, earlier correction."""
    dated = correction.model_copy(update={"id": "", "recorded": date.today()})
    correction_id = digest(as_line(dated), *(each.id for each in earlier), length=_ID_LENGTH)
    return dated.model_copy(update={"id": correction_id})


class CorrectionsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> list[Correction]:
        try:
            text = self.path.read_text("utf-8-sig")
        except FileNotFoundError:
            return []
        except (OSError, UnicodeDecodeError) as error:
            raise StoreError(f"cannot read {self.path}: {error}") from None
        corrections: dict[str, Correction] = {}
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            try:
                correction = parse(json.loads(line))
                if not correction.id:
                    correction = correction.model_copy(update={"id": digest(as_line(correction), length=_ID_LENGTH)})
                if corrections.setdefault(correction.id, correction) != correction:
                    raise CorrectionError(f"an earlier line also has the id {correction.id}")
            except (ValueError, RecursionError, CorrectionError) as error:
                raise StoreError(f"{self.path}, line {number}, is no correction: {error}. Mend that line.") from None
        return list(corrections.values())

    def append(self, correction: Correction) -> None:
        """The line is on the disk when this returns, or not there at all."""
        line = (as_line(correction) + "\n").encode()
        try:
            with self.path.open("a+b", buffering=0) as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - 1))
                line = line if file.read(1) in (b"", b"\n") else b"\n" + line
                if file.write(line) != len(line):
                    file.truncate(size)
                    raise StoreError(f"cannot write to {self.path}: the disk is full")
                os.fsync(file.fileno())
        except OSError as error:
            raise StoreError(f"cannot write to {self.path}: {error.strerror}") from None
