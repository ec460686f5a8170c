"""The rule files, and what holds for every claim."""

import json
import re
from pathlib import Path

from rich.console import Console
from support import SWAP

import kg.extract
from kg.export.explanation import explain
from kg.extract import Extractor
from kg.extract.nlp.patterns import compiled, definitions
from kg.extract.readers.rules.event_model import WEIGHTS
from kg.gazetteer import known_parties
from kg.records import Article

SOURCE = "".join(path.read_text("utf-8") for path in Path(kg.extract.__file__).parent.rglob("*.py"))


def test_every_pattern_compiles():
    assert all(compiled(name).pattern for name in definitions())


def test_every_pattern_is_used():
    patterns = " ".join(choice for choices in definitions().values() for choice in choices)

    def used(name):
        table = name.rpartition(".")[0]
        whole_table = re.search(rf'(family|which)\("{table}"|f"{table}\.{{', SOURCE)
        return f"<{name}>" in patterns or f'"{name}"' in SOURCE or whole_table

    assert [name for name in definitions() if not used(name)] == []


def test_the_event_model_knows_no_party_by_name():
    words = {feature.partition("=")[2] for feature in json.loads(WEIGHTS.read_text("utf-8"))}
    assert not words & {party.label.lower() for party in known_parties().values()}


def test_a_claim_keeps_its_id_when_the_text_around_it_changes(says):
    def ids(text):
        return [release.id for release in Extractor(reader="rules").claims(Article(id="a", text=text)).releases]

    assert ids(SWAP["text"]) == ids(f"It rained all day.\n\n{SWAP['text']}") != []


def test_explain_shows_rules_and_what_was_not_read():
    article = Article(id="a", text=f"{SWAP['text']} Whether more hostages get their release is anybody's guess.")
    console = Console(width=200)
    with console.capture() as output:
        console.print(explain(article, Extractor(reader="rules").claims(article)))
    assert "Release of 30 ELN prisoners by Colombia to ELN (completed) [release.active]" in output.get()
    assert "? Whether more hostages" in output.get()
