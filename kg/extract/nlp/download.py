"""Fetches the default spaCy pipeline."""

import asyncio
import hashlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from rattler import Channel, Client
from rattler.package_streaming import download_to_writer, extract
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from kg.errors import ModelError

# spaCy's pipelines are not on PyPI. conda-forge has them, and rattler fetches without conda.
_CHANNEL = "conda-forge"
_BUILD = "pyhd8ed1ab_0"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_BYTES = 30_413_000


def fetch(name: str, version: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        package = Path(scratch, f"spacy-model-{name}-{version}-{_BUILD}.conda")
        unpacked = Path(scratch, "unpacked")
        _download(name, package)
        extract(package, unpacked)
        # The rename is atomic, so the cache never holds half a pipeline.
        (unpacked / "site-packages" / name / target.name).rename(target)


def _download(name: str, package: Path) -> None:
    channel = Channel(os.environ.get("KG_MODEL_CHANNEL") or _CHANNEL)
    url = f"{channel.base_url}noarch/{package.name}"
    console = Console(stderr=True)
    console.print(f"Fetching the spaCy pipeline {name} (30 MB), once.", highlight=False)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    progress = Progress(*columns, console=console, transient=True)
    with package.open("wb") as file, progress:
        writer = _ProgressWriter(file, progress, name)
        asyncio.run(download_to_writer(Client(timeout=600), url, writer))
    if hashlib.sha256(package.read_bytes()).hexdigest() != _SHA256:
        raise ModelError("the download does not match its checksum")


class _ProgressWriter:
    """A file that advances a progress bar as it is written."""

    def __init__(self, file: IO[bytes], progress: Progress, name: str) -> None:
        self._file, self._progress = file, progress
        self._task = progress.add_task(name, total=_BYTES)

    def write(self, chunk: bytes) -> int:
        self._progress.advance(self._task, len(chunk))
        return self._file.write(chunk)
