from dataclasses import replace

import pytest
from reports import COLOMBIA, CUBA, ELN, PERU, event, grouped, report, saying, things

from kg.records import Stage, Tie


def deal(article, published, stage="reached", on=None, topic="ceasefire", **more):
    status = "offered" if stage == "sought" else "agreed"
    return report(article, published, event("agreement", status, topic=topic, on=on, stage=Stage(stage), **more))


def worded(name, published, sentence):
    """As the rules give it: agreed, with no stage."""
    claim = event("agreement", "agreed", topic="ceasefire", confidence=0.8)
    return report(name, published, saying(replace(claim, words="truce"), sentence))


def test_agreements_are_told_apart_by_the_date_of_signing():
    reports = [
        deal("a", "2023-06-10", on="2023-06-09"),
        deal("b", "2023-06-12"),
        deal("c", "2024-01-10", on="2023-06"),
        deal("d", "2023-06-11", on="2023-06-09", topic="prisoner"),
        deal("e", "2023-06-20", on="2023-06-19"),
        deal("f", "2023-09-01"),
        deal("g", None),
    ]
    assert grouped("agreement", *reports) == ["abcdg", "ef"]


def test_an_agreement_has_its_name_and_its_life():
    ((thing, _),) = things(
        "agreement",
        deal("a", "2023-04-01", "sought"),
        deal("b", "2023-06-10", on="2023-06-09", name="Arauca Truce"),
        deal("c", "2023-07-10", "extended", on="2023-07-09"),
        deal("d", "2023-07-11", "extended", on="2023-07-09"),
        deal("e", "2026-01-05", "broken", on="2023-08", name="Arauca accord"),
    )
    assert (thing.status, thing.when.value) == ("agreed", "2023-06-09")
    assert thing.aliases == ("Arauca Truce", "Arauca accord")
    assert [(step.stage, step.when and step.when.value, step.article) for step in thing.steps] == [
        ("sought", None, "a"),
        ("reached", "2023-06-09", "b"),
        ("extended", "2023-07-09", "c"),
        ("broken", "2023-08", "e"),
    ]


def test_a_lone_claim_against_many_leaves_a_proposal_open():
    sought = [deal(f"s{n}", f"2023-06-1{n}", "sought") for n in range(5)]
    ((thing, _),) = things("agreement", deal("a", "2023-06-09", on="2023-06-09"), *sought)
    assert (thing.status, thing.when) == ("offered", None)


def test_an_ally_more_is_the_same_agreement():
    sides = ((PERU, COLOMBIA), (ELN,))
    wider = deal("b", "2023-06-10", on="2023-06-09", parties=(COLOMBIA, ELN, PERU), sides=sides, mediators=(CUBA,))
    ((thing, _),) = things("agreement", deal("a", "2023-06-10", on="2023-06-09"), wider)
    assert {(Tie.PARTY, "party/peru"), (Tie.MEDIATOR, "party/cuba")} <= set(thing.ties)


@pytest.mark.parametrize(
    ("sentence", "stage"),
    [
        ("Bishops called for a lasting truce", "sought"),
        ("The two sides signed a truce", "reached"),
        ("The two sides extended the truce", "extended"),
        ("The truce collapsed", "broken"),
    ],
)
def test_the_wording_gives_the_stage_where_the_reader_does_not(sentence, stage):
    ((thing, _),) = things("agreement", worded("a", "2023-06-10", sentence))
    assert [step.stage for step in thing.steps] == [stage]


def test_fresh_news_founds_an_agreement():
    days = {"a": "2023-06-10", "b": "2023-09-10"}
    reports = [worded(name, day, "The two sides signed a truce") for name, day in days.items()]
    assert grouped("agreement", *reports, worded("c", "2023-08-01", "The truce is fragile")) == ["ac", "b"]


def test_rounds_of_talks_with_their_own_dates_are_two():
    days = {"a": "2023-03-01", "b": "2023-03-02", "c": "2023-03-20"}
    assert grouped("talks", *(report(n, day, event("talks", "held", on=day)) for n, day in days.items())) == ["ab", "c"]


def test_general_mentions_of_talks_found_no_round():
    days = {"b": "2023-03-02", "c": "2021-01-01", "d": "2024-01-01", "e": None}
    general = [report(name, day, event("talks", "held")) for name, day in days.items()]
    found = things("talks", report("a", "2023-03-01", event("talks", "held", on="2023-03-01")), *general)
    assert {thing.label: articles for thing, articles in found} == {
        "Colombia – ELN talks, 2023-03-01": {"a", "b"},
        "Colombia – ELN talks": {"c", "d", "e"},
    }
