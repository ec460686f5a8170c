from dataclasses import replace

import pytest
from reports import (
    COLOMBIA,
    CUBA,
    ELN,
    PERU,
    RUSSIA,
    WAGNER,
    event,
    freed,
    grouped,
    person,
    put,
    report,
    saying,
    swap,
    things,
    turtle,
    unplaced,
)

from kg import Store
from kg.records import Evidence, Stage, Tie, When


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
    assert thing.label == "Arauca accord: Colombia – ELN ceasefire, 2023-06-09"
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


def read(article, published, sentence, on=None, wording=None, kind="agreement", confidence=0.95, **more):
    """As the trained reader gives it: with a confidence, and a date that may be that of something else."""
    if kind == "agreement":
        more = {"status": "agreed", "stage": Stage.REACHED, "topic": "ceasefire"} | more
    claim = event(kind, confidence=confidence, **{"status": "held"} | more)
    stored, claims = report(article, published, replace(claim, words="truce" if kind == "agreement" else "talks"))
    evidence = Evidence(0, len(sentence), sentence)
    claim = replace(claims.events[0], evidence=evidence, when=on and When(on, wording))
    return replace(stored, text=sentence), replace(claims, events=(claim,))


def labels(kind, *reports):
    return sorted(thing.label.removeprefix("Colombia – ELN ") for thing, _ in things(kind, *reports))


def signed(article, published="2023-06-10", on="2023-06-09", wording="Friday", **more):
    return read(article, published, f"A truce was signed on {wording}", on, wording, **more)


@pytest.mark.parametrize(
    ("sentence", "dated"),
    [
        ("They signed the truce on 3 March", True),
        ("The truce of 3 March has held", True),
        ("The truce followed a raid on 3 March", False),
        ("Ferrer resigned on 3 March, but the truce has held", False),
        ("The truce has held", False),
    ],
)
def test_the_date_of_something_else_is_not_that_of_the_agreement(sentence, dated):
    ((thing, _),) = things("agreement", read("a", "2023-06-10", sentence, "2023-03-03", "3 March"))
    assert (thing.status, thing.when is not None) == ("agreed", dated)


@pytest.mark.parametrize(
    ("sentence", "day"),
    [("They agreed a truce on Monday", "2023-06-05"), ("The truce will begin on Monday", "2023-06-12")],
)
def test_a_deed_of_monday_is_not_of_next_monday(sentence, day):
    assert labels("agreement", read("a", "2023-06-08", sentence, "2023-06-12", "Monday")) == [f"ceasefire, {day}"]


def test_a_much_reported_truce_is_not_founded_again_by_a_stray_date():
    many = [signed(f"m{n}") for n in range(15)]
    stray = read("s", "2023-06-27", "The truce was in doubt on Monday", "2023-06-26", "Monday")
    assert labels("agreement", *many, stray) == ["ceasefire, 2023-06-09"]
    second = [signed(name, "2023-06-27", "2023-06-26", "Monday") for name in "xyz"]
    assert labels("agreement", *many, *second) == ["ceasefire, 2023-06-09", "ceasefire, 2023-06-26"]


def test_a_month_in_the_wrong_year_founds_no_agreement():
    recalled = read("r", "2024-09-01", "The truce was signed in June", "2024-06", "June")
    assert labels("agreement", *map(signed, "abcde"), recalled) == ["ceasefire, 2023-06-09"]


def test_an_unsure_report_needs_a_second_source_that_is_no_reprint():
    def unsure(name, sentence):
        return read(name, "2023-06-10", sentence, confidence=0.56, inferred=True)

    one, other = unsure("a", "The truce holds"), unsure("b", "The truce is fragile")
    assert labels("agreement", one) == []
    assert len(labels("agreement", one, other)) == 1
    article, claims = unsure("a", "The truce holds" + ", and the roads are open" * 5)
    copy = replace(article, id="b"), replace(claims, events=(replace(claims.events[0], id="copy"),))
    assert labels("agreement", (article, claims), copy) == []


def test_what_is_too_weak_has_a_reason():
    unsure = read("a", None, "Talks go on", kind="talks", confidence=0.55, inferred=True)
    assert unplaced(unsure) == {"a": {"no second source bears out an unsure report of these sides"}}


def test_allies_make_no_ceasefire_on_one_report():
    assert things("agreement", signed("a", parties=(RUSSIA, WAGNER))) == []
    assert things("agreement", signed("a", parties=(CUBA, PERU), confidence=0.65)) == []


def test_a_signing_that_was_outvoted_does_not_turn_the_proposal_into_an_agreement():
    sought = [deal(f"s{n}", f"2023-06-1{n}", "sought") for n in range(5)]
    ((thing, articles),) = things("agreement", signed("a"), *sought)
    assert (thing.status, "a" in articles) == ("offered", False)


def test_a_truce_in_force_is_apart_from_a_peace_that_is_sought():
    sought = [deal(name, "2023-06-10", "sought", topic="peace") for name in "bc"]
    found = things("agreement", deal("a", "2023-06-10"), *sought)
    assert {(thing.topic, thing.status) for thing, _ in found} == {("ceasefire", "agreed"), ("peace", "offered")}


def test_a_collapse_before_the_signing_is_no_step_of_it():
    earlier = deal("b", "2023-06-12", "broken", on="2022-01")
    ((thing, _),) = things("agreement", deal("a", "2023-06-10", on="2023-06-09"), earlier)
    assert [step.stage for step in thing.steps] == ["reached"]


def met(name, published, on, wording, sentence="Talks were held on {}", **more):
    return read(name, published, sentence.format(wording), on, wording, kind="talks", **more)


def test_the_date_of_something_else_founds_no_round():
    sentence = "The truce ends on {}, but talks go on"
    assert labels("talks", met("a", "2023-03-01", "2023-03-20", "20 March", sentence)) == ["talks"]


def test_a_day_in_the_wrong_year_founds_no_round():
    news = [met(name, "2021-03-02", "2021-03-01", "Monday") for name in "ab"]
    assert labels("talks", *news, met("c", "2023-05-01", "2023-03-01", "1 March")) == ["talks, 2021-03-01"]


def test_a_stray_venue_and_mediator_are_outvoted():
    def round_in(name, venue, mediator):
        return met(name, "2023-03-02", "2023-03-01", "Wednesday", venue=venue, mediators=(mediator,))

    ((thing, _),) = things("talks", *(round_in(name, "Havana", CUBA) for name in "abcde"), round_in("f", "Lima", PERU))
    assert thing.venues == ("Havana",)
    assert [other for tie, other in thing.ties if tie is Tie.MEDIATOR] == ["party/cuba"]


def test_a_round_has_the_venue_that_the_reports_of_its_date_give():
    dated = met("a", "2023-03-02", "2023-03-01", "Wednesday", venue="Havana")
    ((thing, _),) = things("talks", dated, read("b", "2023-03-03", "Talks may move", kind="talks", venue="Lima"))
    assert thing.venues == ("Havana",)


def test_a_well_attested_name_is_not_founded_again_by_one_other_date():
    named = [signed(each, on="2011", wording="2011", name="Arauca Accords") for each in "abcde"]
    stray = signed("s", on="2012", wording="2012", name="Arauca Accords")
    assert labels("agreement", *named, stray) == ["Arauca Accords: Colombia – ELN ceasefire, 2011"]


def test_nothing_points_at_what_is_too_weak_until_a_second_source_bears_it_out(tmp_path):
    unsure = event("agreement", "agreed", topic="prisoner", stage=Stage.REACHED, confidence=0.55, inferred=True)
    release = freed(2, on="2023-06-09", source=person("Andina News"), named=(person("Ines"),))
    first, second = report("a", "2023-06-10", [swap(), unsure], release), report("b", "2023-06-11", unsure)
    with Store(tmp_path / "one") as one, Store(tmp_path / "other") as other:
        put(one, first)
        assert b"pl:Agreement" not in turtle(one)
        assert b"schema:Person" not in turtle(one)
        put(one, second)
        put(other, second, first)
        assert b"pl:Agreement" in turtle(one)
        assert turtle(one) == turtle(other)


def recalled(name, published, sentence="The truce was flawed", **more):
    return read(name, published, sentence, recalled=True, **more)


def test_a_deal_of_last_week_is_not_the_one_of_next_week():
    last_week = read("b", "2023-06-13", "A truce was signed last week", "2023-06", "last week")
    later = [signed(name, "2023-06-26", "2023-06-25", "Sunday") for name in "cd"]
    assert grouped("agreement", signed("a"), last_week, *later) == ["ab", "cd"]


def test_a_deal_that_was_hardly_reported_is_not_meant_years_later():
    old = signed("a", "2011-06-10", "2011-06-09")
    assert grouped("agreement", old, recalled("r", "2023-06-10")) == ["a"]
    assert unplaced(old, recalled("r", "2023-06-10")).keys() == {"r"}


def test_a_recollection_needs_one_deal_that_is_far_the_best_known():
    first, second = [signed(name, "2011-06-10", "2011-06-09") for name in "abc"], [*map(signed, "def")]
    assert grouped("agreement", *first, recalled("r", "2026-01-10")) == ["abcr"]
    assert grouped("agreement", *first, *second, recalled("r", "2026-01-10")) == ["abc", "def"]
    assert grouped("agreement", *first, *second, recalled("r", None)) == ["abc", "def"]


def test_a_deal_on_another_topic_does_not_join_the_last_one():
    assert grouped("agreement", *map(signed, "abc"), recalled("r", "2023-12-01", topic="prisoner")) == ["abc", "r"]


def test_unsure_news_of_a_fresh_deal_does_not_join_the_last_one():
    fresh = signed("n", "2023-12-02", "2023-12-01", confidence=0.55, inferred=True)
    assert grouped("agreement", *map(signed, "abc"), fresh) == ["abc"]


def test_a_year_from_another_sentence_does_not_make_the_new_deal_the_old_one():
    old = signed("a", on="2011", wording="2011")
    borrowed = read("b", "2023-06-12", "Ines Ferrer gave no details of the truce", "2011", "2011")
    assert grouped("agreement", old, borrowed) == ["ab"]
    assert grouped("agreement", old, borrowed, signed("c")) == ["a", "c"]


def test_a_refused_proposal_is_not_the_deal_that_came_later():
    refused = read("r", "2023-05-20", "Ines Ferrer turned down a truce", status="refused", stage=Stage.SOUGHT)
    assert grouped("agreement", signed("a"), refused) == ["a", "r"]


def test_an_open_proposal_holds_no_deal_that_was_reached():
    sought = [deal(name, "2023-06-10", "sought") for name in "ab"]
    assert grouped("agreement", *sought, recalled("r", "2023-06-11")) == ["ab"]


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("Cuba and Peru sealed a truce", True),
        ("Cuba and Peru sealed a truce between Colombia and the ELN", False),
        ("Ines Ferrer says that Cuba sealed a truce", False),
    ],
)
def test_sides_that_are_no_opponents_need_the_support_of_their_sentence(sentence, stands):
    assert bool(things("agreement", read("a", "2023-06-10", sentence, parties=(CUBA, PERU), confidence=0.8))) is stands


def test_rounds_with_different_numbers_are_two_within_a_week():
    first = met("a", "2023-03-02", "2023-03-01", "Wednesday", "The first round of talks was held on {}")
    second = met("b", "2023-03-05", "2023-03-04", "Saturday", "The second round of talks was held on {}")
    undated = read("c", "2023-03-04", "The first round of talks was tense", kind="talks")
    assert grouped("talks", first, second, undated) == ["ac", "b"]


def test_talks_of_this_week_are_not_those_of_the_start_of_the_month():
    early = met("a", "2023-03-02", "2023-03-01", "Wednesday")
    late = [met(name, "2023-03-24", "2023-03", "this week", "Talks were held {}") for name in "bc"]
    assert grouped("talks", early, *late) == ["a", "bc"]
    assert grouped("talks", early, late[0]) == ["a"]


def test_a_month_with_two_rounds_means_neither():
    rounds = met("a", "2023-03-02", "2023-03-01", "Wednesday"), met("b", "2023-03-23", "2023-03-22", "Wednesday")
    vague = met("c", "2023-08-01", "2023-03", "March", "Talks were held in {}")
    assert unplaced(*rounds, vague) == {"c": {"its date does not show which round is meant"}}


def test_a_date_from_another_sentence_holds_only_while_the_round_is_news():
    dated = met("a", "2023-03-02", "2023-03-01", "Wednesday")
    later = met("b", "2023-05-01", "2023-03-01", "1 March", "Ines Ferrer still hopes for talks")
    assert labels("talks", dated, later) == ["talks", "talks, 2023-03-01"]


def test_talks_that_were_due_last_month_are_not_of_next_year():
    overdue = met("a", "2023-03-20", "2024-02", "February", "Talks were due to begin in {}", status="planned")
    assert labels("talks", overdue) == ["talks"]


def test_a_general_mention_does_not_show_that_a_planned_round_was_held():
    planned = met("a", "2023-02-27", "2023-03-01", "Wednesday", "Talks will begin on {}", status="planned")
    ((thing, _),) = things("talks", planned, read("b", "2023-02-28", "Talks have dragged on", kind="talks"))
    assert thing.status == "planned"


def test_among_many_articles_one_gives_no_mediator_or_venue():
    general = [read(name, "2023-03-02", "Talks go on", kind="talks") for name in "abcd"]
    stray = read("s", "2023-03-02", "Peru once hosted talks", kind="talks", venue="Lima", mediators=(PERU,))
    ((thing, _),) = things("talks", *general, stray)
    assert thing.venues == ()
    assert Tie.MEDIATOR not in dict(thing.ties)


def test_a_venue_may_follow_the_sentence_that_dates_the_round():
    dated = met("a", "2023-03-02", "2023-03-01", "Wednesday")
    placed = met("b", "2023-03-02", "2023-03-01", "Wednesday", "The talks are in Havana", venue="Havana")
    ((thing, _),) = things("talks", dated, placed)
    assert thing.venues == ("Havana",)
