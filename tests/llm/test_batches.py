"""`kg prompts`, and the output of a batch in place of a server."""

import json
import re

import pytest
from language_model import completion
from support import SWAP, write_jsonl
from typer.testing import CliRunner

from kg import Article, InputError, ModelError, Store, extract_claims
from kg.cli import app


def prompts(*arguments):
    result = CliRunner().invoke(app, ["prompts", *map(str, arguments)])
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def answered(request, body=None, status=200):
    return {
        "custom_id": request["custom_id"],
        "response": {"status_code": status, "body": body or completion()},
        "error": None,
    }


@pytest.fixture
def wire(tmp_path):
    return write_jsonl(tmp_path / "wire.jsonl", *(SWAP | {"id": f"a{number}"} for number in range(5)))


def test_a_line_is_the_request_that_a_server_would_get(model, wire):
    lines = prompts(wire, wire)
    assert len({line["custom_id"] for line in lines}) == len(lines) == 5
    assert (lines[0]["method"], lines[0]["url"], model.requests) == ("POST", "/v1/chat/completions", [])
    next(extract_claims(wire, reader="llm"))
    assert model.requests[0] == lines[0]["body"] | {"temperature": 0}


def test_missing_failed_and_foreign_lines_are_named_and_only_they_are_asked_again(model, wire, tmp_path):
    requests = prompts(wire)
    output = write_jsonl(
        tmp_path / "output.jsonl",
        answered({"custom_id": "somebody-elses"}),
        answered(requests[1], {"error": {"message": "overloaded"}}, 500),
        {"custom_id": requests[2]["custom_id"], "response": None, "error": {"message": "expired"}},
        answered(requests[3], completion("{", "length")),
        answered(requests[0]),
        ["no record"],
    )
    with Store(tmp_path / "store") as store:
        report = store.build(wire, answers=output)
    assert (report.added, report.failed, report.input_tokens) == (1, 4, 2000)
    causes = [
        "a1: .*line 2: .*500: overloaded",
        "a2: .*line 3: .*expired",
        "a3: .*line 4: .*cut off",
        "a4: .*has no line",
    ]
    assert all(re.search(cause, str(problem)) for cause, problem in zip(causes, report.problems, strict=True))
    assert [re.search(r"line \d", warning)[0] for warning in report.warnings] == ["line 6", "line 1"]

    again = prompts(wire, "--store", tmp_path / "store")
    assert again == requests[1:]
    with Store(tmp_path / "store", reader="llm") as store:
        report = store.build(wire, answers=write_jsonl(output, *map(answered, again)))
        assert (report.unchanged, report.added, report.warnings) == (1, 4, [])
        assert store.refresh().unchanged == 5
    assert model.requests == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_output_is_read_as_people_save_it(wire, tmp_path, encoding):
    lines = "".join(json.dumps(answered(request)) + "\r\n\r\n" for request in reversed(prompts(wire)))
    (tmp_path / "output.jsonl").write_bytes(lines.encode(encoding))
    found = extract_claims(wire, answers=tmp_path / "output.jsonl")
    assert [each["releases"][0]["reader"] for each in found] == ["llm"] * 5


def test_a_wrong_file_or_reader_is_refused(wire, tmp_path):
    requests = write_jsonl(tmp_path / "requests.jsonl", *prompts(wire))
    for path, cause in ((requests, "not the output of a batch"), (tmp_path / "none", "cannot read")):
        with pytest.raises(InputError, match=cause):
            next(extract_claims(wire, answers=path))
    with pytest.raises(ModelError, match="answers are for the reader llm"):
        next(extract_claims(wire, reader="rules", answers=requests))
    with pytest.raises(ModelError, match="no reader"):
        Store(tmp_path, reader="oracle")


def test_prompts_leave_out_what_the_named_model_has_answered(model, wire, tmp_path, monkeypatch):
    monkeypatch.setenv("KG_STORE", str(tmp_path / "store"))
    for name, release in (("old-4", "old-4-0613"), ("better", "better-2024-08-06")):
        monkeypatch.setenv("KG_LLM_MODEL", name)
        lines = [answered(request, completion() | {"model": release}) for request in prompts(wire)]
        assert len(lines) == 5
        with Store(tmp_path / "store", reader="llm") as store:
            store.build(wire, answers=write_jsonl(tmp_path / "output.jsonl", *lines))
            assert store.refresh().unchanged == 5
        assert prompts() == model.requests == []


def test_a_refresh_and_a_build_share_one_batch(model, wire, tmp_path):
    folder = tmp_path / "store"
    with Store(folder) as store:
        store.build(Article(**SWAP | {"id": "stored"}), Article(text="The bakery opens at six. Its bread is good."))
    requests = [*prompts("--store", folder, "--only-relevant"), *prompts(wire), {"custom_id": "somebody-elses"}]
    output = write_jsonl(tmp_path / "output.jsonl", *map(answered, requests))
    arguments = ["build", wire, "--refresh", "--only-relevant", "--answers", output, "--store", folder]
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert (result.exit_code, re.findall(r"line \d+", result.stderr)) == (0, ["line 7"])
