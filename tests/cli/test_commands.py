import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import SWAP, kg, write_jsonl

from kg import Store

COUNTS = "SELECT ?n { [] a pl:Release ; pl:count ?n } ORDER BY ?n"


@pytest.mark.slow
def test_build_names_what_is_bad_and_adds_the_rest(tmp_path):
    lines = write_jsonl(tmp_path / "lines.jsonl", SWAP)
    lines.write_text(lines.read_text() + "{broken\n")
    (tmp_path / "empty.txt").touch()
    done = kg("build", "missing.txt", "lines.jsonl", "empty.txt", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    for expected in ("missing.txt: No such file", "lines.jsonl:2: not valid JSON", "empty.txt: ", "1 added"):
        assert expected in done.stderr
    assert kg("query", COUNTS, "--format", "csv", cwd=tmp_path).stdout.split() == ["n", "12", "30"]


def test_extract_prints_json_lines_and_stores_nothing(tmp_path):
    done = kg("extract", write_jsonl(tmp_path / "a.jsonl", SWAP), cwd=tmp_path)
    assert [(r["count"], r["by"]) for r in json.loads(done.stdout)["releases"] if r["count"]] == [
        (30, "Colombia"),
        (12, "ELN"),
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]


def test_a_query_is_text_a_file_or_an_example(built, tmp_path):
    (tmp_path / "q.rq").write_text(COUNTS)
    answer = json.loads(kg("query", tmp_path / "q.rq", "--store", built, "--format", "json").stdout)
    assert [row["n"]["value"] for row in answer["results"]["bindings"]] == ["12", "30", "45"]
    assert "Marta Quiroga" in kg("query", "spokespeople", "--store", built).stdout


def test_csv_cells_are_never_formulas(built):
    query = 'SELECT ?a ?b { BIND("=1+1" AS ?a) BIND(-3 AS ?b) }'
    assert kg("query", query, "--store", built, "--format", "csv").stdout.split() == ["a,b", "'=1+1,-3"]


def test_query_on_an_endpoint(server):
    endpoint = ("--endpoint", f"{server}/sparql")
    assert kg("query", COUNTS, *endpoint, "--format", "csv").stdout.split() == ["n", "12", "30", "45"]
    assert "pl:Party" in kg("query", "CONSTRUCT WHERE { ?p a pl:Party }", *endpoint).stdout
    refused = kg("query", "ASK { ?s a pl:Party FILTR(?s) }", *endpoint).stderr
    assert refused.startswith("error: bad query: line 1, column 21: FILTR")
    assert "the server refused the query" in refused


def test_a_doubtful_query_is_answered_and_warned_of(built):
    done = kg("query", "ASK { ?s a pl:Partty }", "--store", built)
    assert (done.returncode, done.stdout) == (0, "false\n")
    assert done.stderr.splitlines() == [
        "warning: line 1, column 12: pl:Partty is not in Parley's ontology. Did you mean pl:Party?",
        "  ASK { ?s a pl:Partty }",
        "             ^",
    ]


def test_an_endpoint_that_is_down():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = kg("query", COUNTS, "--endpoint", f"http://127.0.0.1:{closed.getsockname()[1]}/sparql")
    assert (done.returncode, "cannot reach" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("query", "SELECT * { ?s }"), "line 1, column "),
        (("query", "no-such-example"), "Examples:"),
        (("export", "-o", "no/such/folder.ttl"), "No such file"),
        (("build", "seeds", "--model", "no_such_pipeline"), "neither an installed spaCy pipeline"),
    ],
)
def test_errors_name_their_cause(built, arguments, cause):
    done = kg(*arguments, "--store", built)
    assert (done.returncode, cause in done.stderr) == (1, True)


def test_reading_commands_make_no_store(tmp_path):
    assert "there is no store" in kg("export", cwd=tmp_path).stderr
    assert json.loads(kg("info", "--format", "json", cwd=tmp_path).stdout)["store"] is None
    assert not list(tmp_path.iterdir())


def test_info(built):
    info = json.loads(kg("info", "--store", built, "--format", "json").stdout)
    assert info["store"]["counts"]["articles"] == 2
    assert (Path(info["model"]) / "config.cfg").is_file()


def test_validate_finds_a_claim_without_evidence(built, tmp_path):
    assert kg("validate", "--store", built).returncode == 0
    (tmp_path / "bad.ttl").write_text("<urn:release> a <https://w3id.org/parley#Release> .")
    done = kg("validate", tmp_path / "bad.ttl")
    assert (done.returncode, "parley#evidence" in done.stdout) == (1, True)


def test_a_store_in_use_is_refused(tmp_path):
    with Store(tmp_path):
        assert "in use by another process" in kg("export", "--store", tmp_path, env={"KG_WAIT": "0.2"}).stderr


def test_starting_does_not_import_spacy():
    subprocess.run([sys.executable, "-c", "import sys, kg.cli; assert 'spacy' not in sys.modules"], check=True)


def test_explain_shows_each_claims_rule(tmp_path):
    assert "[model.release]" in kg("extract", write_jsonl(tmp_path / "a.jsonl", SWAP), "--explain").stdout
