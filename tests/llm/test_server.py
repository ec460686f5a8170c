"""Builds against a stand-in for a chat server."""

import json
import time

import pytest
from language_model import ANSWER, KEY, completion, error
from support import SWAP

from kg import Article, ModelError, Store, extract_claims

ARTICLES = [Article(**SWAP | {"id": f"a{number}", "title": f"Report {number}"}) for number in range(8)]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path, reader="llm") as opened:
        yield opened


def test_a_request_has_the_prompt_the_article_the_schema_and_the_key(model, store):
    report = store.build(ARTICLES[0])
    assert str(report).endswith("0 failed; 1,000 tokens in, 50 out")
    (request,) = model.requests
    assert (request["model"], request["response_format"]["type"]) == ("stand-in", "json_schema")
    assert [message["role"] for message in request["messages"]] == ["system", "user"]
    assert request["messages"][1]["content"] == f"Published: Thursday 2024-03-14\nHeadline: Report 0\n\n{SWAP['text']}"
    assert model.authorizations == [f"Bearer {KEY}"]
    assert store.query('ASK { [] a pl:Release ; pl:count 30 ; pl:reader "llm" ; pl:recalled false }').askAnswer
    assert store.validate() == []


def test_nothing_is_sent_unless_the_reader_is_chosen(model, tmp_path):
    with Store(tmp_path) as store:
        assert store.build(ARTICLES[0]).added == len(list(extract_claims(ARTICLES[1]))) == 1
    assert model.requests == []


def test_an_article_about_something_else_costs_nothing(model, store):
    report = store.build(Article(text="The bakery opens at six. Its rye bread is good."), only_relevant=True)
    assert (report.skipped, model.requests) == (1, [])


def test_requests_run_side_by_side_up_to_the_limit_and_results_keep_their_order(model, monkeypatch):
    monkeypatch.setenv("KG_LLM_CONCURRENCY", "3")

    def once_three_are_open(request):
        deadline = time.monotonic() + 60
        while model.most_open < 3 and time.monotonic() < deadline:
            time.sleep(0.01)
        return completion()

    model.script, model.usual = [completion()], once_three_are_open
    assert [found["id"] for found in extract_claims(*ARTICLES, reader="llm")] == [each.id for each in ARTICLES]
    assert model.most_open == 3


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (error(401, f"Incorrect API key provided: {KEY[:12]}***"), "KG_LLM_KEY"),
        (error(404, f"The model `stand-in` does not exist for {KEY}"), "KG_LLM_MODEL"),
        (error(400, "Invalid model: stand-in"), "KG_LLM_MODEL"),
        ((429, {"error": {"code": "insufficient_quota", "message": "Out of credit"}}, {}), "Out of credit"),
    ],
)
def test_a_wrong_key_or_model_stops_the_run_at_once(model, store, reply, advice):
    model.usual = reply
    with pytest.raises(ModelError, match=advice) as stopped:
        store.build(*ARTICLES)
    assert KEY[:12] not in str(stopped.value)
    assert (len(model.requests), store.info()["store"]["counts"]["articles"]) == (1, 0)


def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(model, store, monkeypatch):
    model.script = [error(429, "slow down", Retry_After="0.2"), error(503, "loading")]
    assert store.build(ARTICLES[0]).added == 1
    assert len(model.requests) == 3
    model.usual = error(429, "come back tomorrow", Retry_After="86400")
    report = store.build(*ARTICLES[1:3])
    assert (report.failed, len(model.requests)) == (2, 4)


def test_a_timeout_fails_its_article_alone(model, store, monkeypatch):
    monkeypatch.setenv("KG_LLM_TIMEOUT", "0.5")
    model.usual = lambda request: model.hang(request) if "Report 0" in json.dumps(request) else completion()
    report = store.build(*ARTICLES[:2])
    assert (report.added, report.failed) == (1, 1)
    assert "no answer in 0.5 seconds" in str(report.problems[0])


def test_a_server_that_keeps_failing_stops_the_run(model, store):
    model.usual = error(500, "out of memory")
    with pytest.raises(ModelError, match="out of memory"):
        store.build(*ARTICLES)


def test_a_server_that_is_gone_stops_the_run(model, store):
    model.shutdown()
    model.server_close()
    with pytest.raises(ModelError, match="cannot connect"):
        store.build(*ARTICLES)


BAD = {
    "cut off": completion(json.dumps(ANSWER)[:90], "length"),
    "refused": completion(None, refusal="I cannot help with that."),
    "not JSON": completion("Here is a summary."),
    "no chat completion": {"status": "ok"},
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_answer_is_asked_for_once_more_and_never_stored(model, store, cause):
    model.script = [BAD[cause]] * 3
    report = store.build(ARTICLES[0])
    assert (report.added, report.failed, len(model.requests)) == (0, 1, 2)
    assert cause in str(report.problems[0])
    assert store.info()["store"]["counts"]["articles"] == 0
    assert (store.build(ARTICLES[0]).added, len(model.requests)) == (1, 4)


def test_what_a_server_does_not_support_is_given_up_once(model, store, caplog):
    def strict(request):
        if "temperature" in request:
            return error(400, "temperature does not support 0 with this model")
        return error(400, "response_format is not supported") if "response_format" in request else completion()

    model.usual = strict
    assert store.build(*ARTICLES[:3]).added == 3
    assert len(model.requests) == 3 + 3
    assert "refused the answer's schema" in caplog.text
    assert "refused JSON mode" in caplog.text


def test_the_key_is_not_stored_even_if_the_server_repeats_it(model, store, tmp_path):
    model.usual = completion(ANSWER | {"note": KEY})
    assert store.build(ARTICLES[0]).added == 1
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.glob("archive*"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", ""),
        ("URL", "localhost:8080"),
        ("URL", f"http://me:{KEY}@127.0.0.1/v1"),
        ("MODEL", ""),
        ("KEY", f"{KEY}\nX: y"),
        ("CONCURRENCY", "0"),
        ("TIMEOUT", "soon"),
    ],
)
def test_a_wrong_setting_is_named(model, store, monkeypatch, name, value):
    monkeypatch.setenv(f"KG_LLM_{name}", value)
    with pytest.raises(ModelError, match=f"KG_LLM_{name}") as refused:
        store.build(ARTICLES[0])
    assert KEY not in str(refused.value)
    assert model.requests == []


def test_a_403_after_an_answer_fails_its_article_alone(model, store):
    model.script = [completion(), error(403, "Not allowed")]
    report = store.build(*ARTICLES)
    assert (report.added, report.failed) == (7, 1)
    assert "403: Not allowed" in str(report.problems[0])


@pytest.mark.parametrize("reply", [error(403, "Your input was flagged by moderation"), BAD["refused"]])
def test_articles_that_are_declined_never_stop_the_run(model, store, reply):
    model.usual = lambda request: completion() if "Report 7" in json.dumps(request) else reply
    report = store.build(*ARTICLES)
    assert (report.added, report.failed) == (1, 7)


@pytest.mark.parametrize(
    ("reply", "cause", "asked"),
    [
        (BAD["not JSON"], "not JSON", 10),
        ("<html>Welcome</html>", "no chat completion", 10),
        (error(400, "oops"), "400: oops", 5),
        (error(200, "The service behind is down"), "The service behind is down", 5),
    ],
)
def test_a_server_that_gives_nothing_of_use_is_asked_about_five_articles(
    model, store, reply, cause, asked, monkeypatch
):
    monkeypatch.setenv("KG_LLM_CONCURRENCY", "1")
    model.usual = reply
    with pytest.raises(ModelError, match=f"in a row.*{cause}"):
        store.build(*ARTICLES)
    assert len(model.requests) == asked


def test_a_key_that_is_a_word_of_the_article_stays_in_the_answer(model, monkeypatch):
    monkeypatch.setenv("KG_LLM_KEY", "prisoners")
    (found,) = extract_claims(ARTICLES[0], reader="llm")
    assert len(found["releases"]) == 1


@pytest.mark.parametrize("key", ["sk-1234", "e", KEY])
def test_a_key_of_any_length_is_hidden_in_an_error(model, store, monkeypatch, key):
    monkeypatch.setenv("KG_LLM_KEY", key)
    model.usual = error(400, f"bad request for token {key}")
    assert str(store.build(ARTICLES[0]).problems[0]).endswith("bad request for token [key]")
