"""Each reader's claims for the archive, so that linking can be measured without reading it again.

Usage: python benchmarks/stored_claims.py READER STORE

That keeps the claims of a store that the reader built from the archive. The article's words are kept as offsets.
"""

import gzip
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from answers import articles
from pydantic import TypeAdapter

from kg.extract.spans import Span, locate
from kg.records import Article, Claims
from kg.store.archive import Archive
from kg.store.layout import Layout

ARCHIVE = ("train", "train2", "topical")
FOLDER = Path(__file__).with_name("claims")
# The fields that copy the article, where they are longer than a few words.
COPIED = ("words", "captives", "condition", "exception", "target", "wording", "cue", "mention", "title")
FEW_WORDS = 4
_CLAIMS = TypeAdapter(Claims)


def archive() -> list[Article]:
    return [article for name in ARCHIVE for article in articles(name)]


def load(reader: str) -> list[tuple[Article, Claims]]:
    kept = json.loads(gzip.decompress((FOLDER / f"{reader}.json.gz").read_bytes()))
    return [(article, _CLAIMS.validate_python(_unpacked(kept[article.id], article.text))) for article in archive()]


def _packed(value: Any, text: str, field: str = "") -> Any:
    if field == "evidence":
        return [value["start"], value["end"]]
    if isinstance(value, dict):
        return {name: _packed(item, text, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_packed(item, text) for item in value]
    if field in COPIED and len(value.split()) > FEW_WORDS:
        span = locate(text, value, Span(0, len(text)))
        return [span.start, span.end] if span else ""
    return value


def _unpacked(value: Any, text: str, field: str = "") -> Any:
    if field == "evidence":
        return {"start": value[0], "end": value[1], "text": text[slice(*value)]}
    if isinstance(value, dict):
        return {name: _unpacked(item, text, name) for name, item in value.items()}
    if field in COPIED and isinstance(value, list):
        return Span(*value).words(text)
    return [_unpacked(item, text) for item in value] if isinstance(value, list) else value


def keep(reader: str, folder: Path) -> None:
    kept = {}
    with closing(Archive(Layout(folder).archive, read_only=True)) as stored:
        for article in archive():
            found = stored.get(article.id)
            if found is None:
                raise SystemExit(f"the store lacks the article {article.id}")
            claims = _CLAIMS.dump_python(found[1], mode="json", exclude_defaults=True, exclude={"unread", "dropped"})
            for statement in claims.get("statements", ()):
                statement |= {"words": "", "text": ""}  # Linking needs only the speaker.
            kept[article.id] = _packed(claims, article.text)
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{reader}.json.gz").write_bytes(gzip.compress(json.dumps(kept, separators=(",", ":")).encode(), mtime=0))


if __name__ == "__main__":
    keep(sys.argv[1], Path(sys.argv[2]))
