"""docs/inputs.md keeps up with the code."""

from support import ROOT

from kg.extract.nlp.parsing import MAX_SENTENCE_WORDS
from kg.read import limits
from kg.read.formats.fields import USUAL_NAMES

PAGE = (ROOT / "docs/inputs.md").read_text("utf-8")


def test_every_limit_is_stated():
    table = PAGE.partition("## Limits")[2].partition("## Measured")[0]
    values = {name: value for name, value in vars(limits).items() if name.startswith(("MAX_", "FREELY_"))}
    for name, value in (values | {"MAX_SENTENCE_WORDS": MAX_SENTENCE_WORDS}).items():
        assert (f" {value // limits.MEGABYTE} MB" if name.endswith("BYTES") else f" {value:,} ") in table, name


def test_every_usual_column_is_listed():
    assert [name for names in USUAL_NAMES.values() for name in names.split() if f"`{name}`" not in PAGE] == []
