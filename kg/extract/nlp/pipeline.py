"""Finds, fetches and loads the spaCy pipeline."""

import json
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from kg.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_md"
VERSION = "3.8.0"  # download.py has its checksum.
_INSTALLED = (NAME, "en_core_web_lg")
_NEEDED = ("tagger", "parser", "lemmatizer", "ner")
# spaCy leaves these inside a token: U.S.-led, Hamas'-held, and punctuation that lost its space.
_INFIXES = (r"(?<=[.'])-(?=\w)", r'["()\[\]]', r"(?<=[a-z])[.,](?=\")", r"(?<=[a-z]{2});", r"(?<=for)-(?=\d)")
_RANKS = ("Lt.", "Col.", "Sgt.", "Maj.", "Brig.", "Capt.", "Cpl.", "Cmdr.", "Pvt.", "Pfc.", "Spc.", "Amb.")


def installed_pipeline(model: str | None) -> Path | None:
    """The folder of the pipeline to use, or None if the default one has yet to be fetched."""
    if model not in (None, NAME) or (model and Path(model).is_dir()):
        assert model is not None
        if folder := _pipeline_in(Path(model)) or _package(model):
            return folder
        raise ModelError(f"{model!r} is neither an installed spaCy pipeline nor a folder that holds one")
    return next(filter(None, map(_package, [model] if model else _INSTALLED)), None) or _pipeline_in(_cache())


def pipeline_folder(model: str | None) -> Path:
    return installed_pipeline(model) or _fetch()


def pipeline_name(folder: Path) -> str:
    try:
        meta = json.loads((folder / "meta.json").read_text("utf-8"))
        return f"{meta['lang']}_{meta['name']}-{meta['version']}"
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(f"the spaCy pipeline in {folder} is damaged: {error}") from None


@cache
def load(folder: Path) -> "Language":
    import spacy  # Takes a second, which commands that read no text must not pay.

    from kg.extract.nlp.shortcuts import take_shortcuts

    try:
        nlp = spacy.load(folder)
    except Exception as error:  # Whatever the pipeline's own components raise.
        raise ModelError(f"cannot load the spaCy pipeline in {folder}: {error}") from error
    if nlp.lang != "en" or not set(_NEEDED) <= set(nlp.pipe_names):
        raise ModelError(f"the pipeline in {folder} will not do: Parley needs an English one with {', '.join(_NEEDED)}")
    if hasattr(nlp.tokenizer, "infix_finditer"):
        nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(
            [*_INFIXES, *(nlp.Defaults.infixes or ())]
        ).finditer
    if hasattr(nlp.tokenizer, "add_special_case"):
        for rank in _RANKS:
            nlp.tokenizer.add_special_case(rank, [{"ORTH": rank}])
    take_shortcuts(nlp)
    return nlp


def _cache() -> Path:
    """Where the default pipeline is kept once it has been fetched."""
    home = Path(os.environ.get("KG_CACHE") or user_cache_path("parley"))
    return home / f"{NAME}-{VERSION}"


def _package(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    return _pipeline_in(Path(spec.origin).parent) if spec and spec.origin else None


def _pipeline_in(folder: Path) -> Path | None:
    """A pipeline's package keeps the pipeline itself one level down."""
    configs = (*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg")))
    return configs[0].parent.resolve() if configs else None


def _fetch() -> Path:
    from kg.extract.nlp.download import fetch  # Slow to import, and needed once.

    target = _cache()
    try:
        fetch(NAME, VERSION, target)
    except Exception as error:  # rattler raises plain exceptions.
        if not _pipeline_in(target):  # Else another process has just fetched it.
            raise ModelError(
                f"Parley needs the spaCy pipeline {NAME}, and could not fetch it: {error}\n"
                "Do one of these:\n"
                "  - connect to the network and run the command again;\n"
                f"  - install it: python -m spacy download {NAME};\n"
                "  - copy the folder that `kg info` shows on another machine, and pass --model FOLDER."
            ) from error
    return target.resolve()
