"""Finds, fetches and loads the spaCy pipeline."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import ModelError
from kg.resources import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_md"
VERSION = "3.8.0"  # download.py has its checksum.
_LARGER = "en_core_web_lg"
_NEEDED = ("tagger", "parser", "lemmatizer", "ner")
# Where spaCy fails to split a token: U.S.-led, Hamas'-held, and punctuation that lost its space.
_INFIXES = (
    r"(?<=[.'])-(?=\w)",
    r'["()\[\]]',
    r"(?<=[a-z])[.,](?=\")",
    r"(?<=[a-z]{2});",
    r"(?<=for)-(?=\d)",
)
_RANKS = ("Lt", "Col", "Sgt", "Maj", "Brig", "Capt", "Cpl", "Cmdr", "Pvt", "Pfc", "Spc", "Amb")


def installed_pipeline(model: str | None) -> Path | None:
    """The folder of the pipeline to use, or None if the default one has yet to be fetched."""
    if model is None:
        return _package(NAME) or _package(_LARGER) or _pipeline_in(_cache())
    if model == NAME and not Path(model).is_dir():
        return _package(NAME) or _pipeline_in(_cache())
    folder = _pipeline_in(Path(model)) or _package(model)
    if folder is None:
        problem = "is neither an installed spaCy pipeline nor a folder that holds one"
        raise ModelError(f"{model!r} {problem}")
    return folder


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
        needs = f"Parley needs an English one with {', '.join(_NEEDED)}"
        raise ModelError(f"the pipeline in {folder} will not do: {needs}")
    _adjust_tokenizer(nlp)
    take_shortcuts(nlp)
    return nlp


def _adjust_tokenizer(nlp: "Language") -> None:
    """A custom tokenizer may lack these settings, and is then left as it is."""
    from spacy.util import compile_infix_regex

    if hasattr(nlp.tokenizer, "infix_finditer"):
        infixes = [*_INFIXES, *(nlp.Defaults.infixes or ())]
        nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    if hasattr(nlp.tokenizer, "add_special_case"):
        for rank in _RANKS:  # The full stop of "Lt." ends no sentence.
            nlp.tokenizer.add_special_case(f"{rank}.", [{"ORTH": f"{rank}."}])


def _cache() -> Path:
    """Where the default pipeline is kept once it has been fetched."""
    return cache_folder() / f"{NAME}-{VERSION}"


def _package(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    if spec is None or not spec.origin:
        return None
    return _pipeline_in(Path(spec.origin).parent)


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
                "  - copy the folder that `kg info` shows on another machine, "
                "and pass --model FOLDER."
            ) from error
    return target.resolve()
