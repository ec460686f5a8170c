"""Decides which reader reads, and where its answers come from."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from kg.build.answers import Answers, AnswersFile
from kg.errors import ModelError
from kg.extract.readers import DEFAULT_READER, LLM, check_reader
from kg.store.base import BaseStore

_SETTING = "reader"


def choose_reader(named: str | None, batch: AnswersFile, store: BaseStore | None = None) -> str | None:
    """The one that was named, else the store's own, so that a plain build never undoes a language model's reading.

    None is for the default, which may give way to the rules.
    """
    if batch is not None and named not in (None, LLM):
        raise ModelError(f"answers are for the reader {LLM}, not for {named!r}")
    if batch is not None:
        return LLM
    own = store.recall(_SETTING) if store else None
    chosen = named or (None if own == DEFAULT_READER else own)
    return check_reader(chosen) if chosen else None


def remember_reader(store: BaseStore, reader: str | None, *, has_read_all: bool = False) -> None:
    """A store goes back from the language model only once another reader has read all of it."""
    reader = reader or DEFAULT_READER
    if (reader == LLM or has_read_all) and reader != (store.recall(_SETTING) or DEFAULT_READER):
        store.remember(_SETTING, reader)


@contextmanager
def answers_for(named: str | None, batch: AnswersFile, store: BaseStore | None = None) -> Iterator[Answers | None]:
    """None for a reader that needs none. Only naming the reader makes another model answer again."""
    if choose_reader(named, batch, store) != LLM:
        yield None
        return
    # A run may end with answers and no article, and the next plain build must go on with them.
    remember = partial(remember_reader, store, LLM) if store else lambda: None
    with closing(Answers(store, batch, any_model=named is None, before_keeping=remember)) as answers:
        yield answers
