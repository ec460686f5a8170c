"""Finds the base model's folder, and fetches it from its publisher the first time."""

import hashlib
import logging
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.errors import ModelError
from kg.resources import cache_folder

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_CHECKSUMS = {
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}


def installed_base() -> Path | None:
    """None if it has yet to be fetched."""
    if named := os.environ.get("KG_ENCODER"):
        return Path(named)
    return _in_the_cache() if _in_the_cache().is_dir() else None


def base_folder() -> Path:
    folder = installed_base() or _fetch()
    try:
        _check(folder)
    except ModelError as error:
        advice = "Delete its folder to fetch it again." if folder == _in_the_cache() else "KG_ENCODER names its folder."
        raise ModelError(f"{error}. {advice}") from None
    return folder


def _in_the_cache() -> Path:
    return cache_folder() / f"{REPOSITORY.partition('/')[2]}-{_REVISION[:8]}"


@cache
def _check(folder: Path) -> None:
    """With any other base, the trained weights would give nonsense and no error."""
    for name, checksum in _CHECKSUMS.items():
        try:
            with (folder / name).open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise ModelError(f"cannot read {folder / name}: {error.strerror}") from None
        if found != checksum:
            raise ModelError(f"{folder / name} does not match the checksum of {REPOSITORY}")


def _fetch() -> Path:
    from huggingface_hub import hf_hub_download  # Slow to import, and needed once.

    target = _in_the_cache()
    logging.getLogger(__name__).warning("Fetching the base model %s (91 MB), once.", REPOSITORY)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch, "base")
            for name in _CHECKSUMS:
                hf_hub_download(REPOSITORY, name, revision=_REVISION, local_dir=folder, token=False)
            _check(folder)
            folder.rename(target)  # Atomic, so the cache never holds half a model.
    except Exception as error:  # The client raises its own errors, and those of its HTTP library.
        if not target.is_dir():  # Else another process has just fetched it.
            raise ModelError(
                f"could not fetch the base model {REPOSITORY}: {error}\n"
                f"Connect to the network, or set KG_ENCODER to a folder that has its {' and '.join(_CHECKSUMS)}."
            ) from error
    return target
