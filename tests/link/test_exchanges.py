from dataclasses import replace

import pytest
from reports import (
    COLOMBIA,
    CUBA,
    ELN,
    LATER,
    PERU,
    RUSSIA,
    UKRAINE,
    WAGNER,
    event,
    freed,
    grouped,
    person,
    report,
    reprint,
    returned,
    role,
    saying,
    swap,
    things,
    total,
    unplaced,
)

from kg.records import Status, Tie

MARCH = report("a", "2024-03-05", [swap(), freed(47, on="2024-03-04"), returned(23, on="2024-03-04")])


def exchanges(*reports):
    return grouped("exchange", *reports)


def test_swaps_four_days_apart_are_two_even_with_reports_in_between():
    between = [report(name, day, swap()) for name, day in (("b", "2024-03-06"), ("c", "2024-03-07"))]
    second = report("d", "2024-03-08", [swap(), freed(47, on="2024-03-08"), returned(23, on="2024-03-08")])
    assert exchanges(MARCH, *between, second) == ["abc", "d"]


def test_news_without_a_day_is_told_apart_by_its_numbers():
    assert exchanges(MARCH, report("b", "2024-03-09", [swap(), freed(47)])) == ["ab"]
    assert exchanges(MARCH, report("b", "2024-03-09", [swap(), freed(12), returned(9)])) == ["a", "b"]


def test_a_proposal_and_its_completion_months_later_are_one():
    named = (person("Lucia Ferrer"),)
    proposal = report("a", "2024-01-10", [swap("offered"), returned(None, status="offered", named=named)])
    done = report("b", "2024-06-20", [swap(on="2024-06-19"), saying(returned(None, named=named), "Lucia Ferrer")])
    other = report("c", "2024-03-05", [swap(), freed(47, on="2024-03-04"), returned(23, on="2024-03-04")])
    assert exchanges(proposal, done, other) == ["ab", "c"]


def test_a_proposal_without_names_is_carried_out_by_the_next_swap():
    later = report("c", "2024-04-05", [swap(), freed(12, on="2024-04-04"), returned(9, on="2024-04-04")])
    assert exchanges(report("b", "2023-12-01", swap("offered")), MARCH, later) == ["ab", "c"]


def test_a_proposal_after_a_swap_is_the_next_one():
    found = things("exchange", MARCH, report("b", "2024-04-01", [swap("offered"), freed(80, status="offered")]))
    assert sorted((thing.status, *articles) for thing, articles in found) == [("completed", "a"), ("offered", "b")]


def test_batches_under_one_deal_are_one_exchange():
    deal = report("a", "2024-01-10", [swap("agreed"), freed(900, status="agreed")])
    batches = [report(n, day, freed(100, on=day)) for n, day in (("b", "2024-02-01"), ("c", "2024-03-15"))]
    assert exchanges(deal, *batches) == ["abc"]


def test_a_swap_that_fell_just_short_of_its_plan_does_not_absorb_the_next():
    first = report("a", "2024-03-05", [swap(), freed(47, on="2024-03-04"), returned(50)], freed(50, status="agreed"))
    second = report("b", "2024-03-09", [swap(), freed(2, on="2024-03-08"), returned(3, on="2024-03-08")])
    assert exchanges(first, second) == ["a", "b"]


def test_a_recalled_swap_joins_the_older_exchange_or_founds_it():
    news = [swap(), freed(12, on="2024-06-01"), returned(9, on="2024-06-01")]
    by_month = report("b", "2024-06-02", news, LATER, [event(on="2024-03"), freed(47, on="2024-03")])
    by_number = report("b", "2024-06-02", news, LATER, freed(47))
    assert exchanges(MARCH, by_month) == exchanges(MARCH, by_number) == ["ab", "b"]
    assert sorted(thing.when.value for thing, _ in things("exchange", by_month)) == ["2024-03", "2024-06-01"]


def test_a_recalled_number_goes_to_the_swap_for_which_most_give_it():
    march = [report(name, "2024-03-05", [swap(), freed(47), returned(23)]) for name in "abc"]
    may = report("d", "2024-05-20", [swap(), freed(47), returned(8)])
    recalling = report("e", "2024-09-02", LATER, [event(), freed(47)])
    assert exchanges(*march, may, recalling) == ["abce", "d"]


def test_a_bare_remark_on_a_swap_goes_to_the_much_reported_one():
    march = [report(name, "2024-03-05", [swap(), freed(47), returned(23)]) for name in "abcdef"]
    assert exchanges(*march, report("g", "2024-09-02", LATER, [event(), freed(None)])) == ["abcdefg"]


def test_a_recalled_deed_does_not_complete_a_proposal():
    article = report("a", "2024-06-02", swap("offered"), LATER, [event(), freed(47)])
    assert [thing.status for thing, _ in things("exchange", article)] == [Status.OFFERED]


def test_an_undated_article_joins_only_through_numbers_or_names():
    assert exchanges(MARCH, report("b", None, [swap(), freed(47)])) == ["ab"]
    assert exchanges(MARCH, report("b", None, [swap(), freed(112)])) == ["a", "b"]
    assert exchanges(MARCH, report("b", None, swap())) == ["a"]


def test_a_proxy_counts_under_its_side():
    state = report("a", "2024-03-05", [swap(parties=(RUSSIA, UKRAINE)), freed(47, RUSSIA, UKRAINE)])
    proxy = report("b", "2024-03-05", [swap(parties=(WAGNER, UKRAINE)), freed(47, WAGNER, UKRAINE)])
    ((thing, _),) = things("exchange", state, proxy)
    assert thing.label == "Russia – Ukraine prisoner exchange, reported 2024-03-05"
    assert "Wagner" in things("exchange", proxy)[0][0].label


def test_a_one_way_release_is_no_exchange_and_two_ways_are_one():
    assert exchanges(report("a", "2024-03-05", freed(47))) == []
    assert exchanges(report("a", "2024-03-05", freed(47), returned(23))) == ["a"]


def test_a_third_countrys_nationals_stay_in_the_exchange():
    ((thing, _),) = things("exchange", report("a", "2024-03-05", [swap(), returned(23)], freed(4, ELN, PERU)))
    assert {other for tie, other in thing.ties if tie is Tie.PARTY} == {COLOMBIA.key, ELN.key}
    assert (thing.ledger.directions[1].released.min, thing.ledger.directions[1].released.max) == (23, 27)


def test_a_late_reprint_founds_nothing():
    assert exchanges(MARCH, reprint(MARCH, "b", "2024-09-01")) == ["ab"]


def test_a_total_over_the_whole_war_belongs_to_no_exchange():
    article = report("a", "2024-03-05", [swap(), freed(47)], saying(total(2600), "since the start of the war"))
    ((thing, _),) = things("exchange", article)
    assert thing.ledger.directions[0].released.max == 47


def test_an_exchange_links_to_its_agreement_talks_and_mediators():
    article = report(
        "a",
        "2024-03-05",
        swap(mediators=(CUBA,)),
        event("agreement", "agreed", topic="prisoner"),
        event("talks", "held"),
    )
    ((thing, _),) = things("exchange", article)
    assert {tie for tie, _ in thing.ties} == {Tie.PARTY, Tie.MEDIATOR, Tie.AGREEMENT, Tie.TALKS}


def test_the_word_another_does_not_tie_swaps_four_days_apart():
    first = report("a", "2024-03-04", [swap(), freed(47, on="2024-03-04")])
    second = report("b", "2024-03-08", [swap(), freed(62, on="2024-03-08", additional=True)])
    assert exchanges(first, second) == ["a", "b"]


def test_revised_terms_belong_to_the_deal_under_way():
    deal = report("a", "2024-03-01", [swap("agreed"), freed(300, status="agreed")])
    batch = report("b", "2024-03-05", [swap(), freed(40, on="2024-03-05")])
    assert exchanges(deal, batch, report("c", "2024-03-20", [swap("agreed"), freed(350, status="agreed")])) == ["abc"]


def test_a_report_that_dwells_on_foreign_captives_joins_the_swap_of_its_opening():
    foreigners = freed(4, ELN, PERU)
    opening = [returned(23), freed(4, ELN, PERU, part=True)]
    assert exchanges(MARCH, report("b", "2024-03-05", opening, LATER, foreigners, foreigners)) == ["ab"]


def guessed(claim, words=""):
    """As a small reader gives it."""
    return replace(saying(claim, words), confidence=0.9)


ANA = (person("Ana Ferrer"),)
STILL_SOUGHT = [report(name, "2024-03-06", swap("offered")) for name in "xyz"]


@pytest.mark.parametrize(
    ("reports", "reason"),
    [
        ([report("a", "2024-03-05", freed(47, on="2024-03-04"))], "one direction"),
        ([report("a", "2024-03-05", [guessed(replace(swap(), words="moved")), freed(47)])], "one direction"),
        ([report("a", "2024-03-05", LATER, [event(), freed(47)])], "too little is said"),
        ([report("a", "2024-03-05", LATER, event(on="2011", inferred=True))], "too little is said"),
        ([report("a", "2024-03-05", [swap(), freed(47, on="2024-03-04")]), *STILL_SOUGHT], "still sought"),
    ],
    ids=["one way", "no word of a swap", "no time", "guessed sides", "outvoted"],
)
def test_what_is_too_weak_is_no_exchange_and_says_why(reports, reason):
    assert all(thing.status is not Status.COMPLETED for thing, _ in things("exchange", *reports))
    assert [reason in each for each in unplaced(*reports)["a"]] == [True]


def test_two_weak_recollections_bear_each_other_out():
    assert exchanges(*(report(name, "2024-03-05", LATER, [event(), freed(47)]) for name in "ab")) == ["ab"]


def test_a_rescue_is_no_batch():
    rescue = report("b", "2024-03-05", guessed(freed(4), "after their rescue by commandos"))
    assert exchanges(MARCH, rescue) == ["a"]


def test_nobody_is_freed_twice():
    def told(name, day):
        return report(name, day, [swap(), freed(5, on=day), returned(None, named=ANA, on=day)])

    ((thing, _),) = things("exchange", *(told(name, "2024-03-02") for name in "ab"), told("c", "2024-03-09"))
    assert [(each.date, each.min) for each in thing.ledger.directions[0].handovers] == [("2024-03-02", 5)]


def test_a_name_in_passing_does_not_join_two_large_swaps():
    first = report("a", "2024-03-05", [swap(), freed(215, on="2024-03-04"), returned(None, named=ANA)])
    second = report("b", "2024-04-05", [swap(), freed(108, on="2024-04-04"), returned(None, named=ANA)])
    assert exchanges(first, second) == ["a", "b"]


def test_a_round_number_is_no_tie_across_months():
    def told(name, day):
        return report(name, day, [swap(), freed(150), returned(150)])

    assert exchanges(*(told(name, "2022-03-05") for name in "abc"), told("d", "2024-09-05")) == ["abc", "d"]


def test_the_date_that_most_give_outvotes_a_misread_one():
    def recalled(name, date):
        return report(name, "2024-03-05", LATER, [event(), freed(1027, on=date), returned(None, named=ANA)])

    ((thing, _),) = things("exchange", *(recalled(name, "2011") for name in "abcd"), recalled("e", "2014-05-31"))
    assert (thing.when.value, thing.ledger.directions[0].released.max) == ("2011", 1027)


def test_the_day_of_a_capture_does_not_date_the_release():
    release = guessed(replace(freed(47, on="2023-10-07"), recalled=True), "who were seized on 2023-10-07")
    assert exchanges(MARCH, report("b", "2024-06-01", LATER, [event(), release])) == ["ab"]


def test_proposals_that_led_to_nothing_are_one_until_the_next_swap():
    days = {"p": "2023-01-10", "q": "2023-05-20", "r": "2024-06-01", "s": None}
    offers = [report(name, day, swap("offered")) for name, day in days.items()]
    assert exchanges(MARCH, *offers) == ["a", "pqs", "r"]


def test_one_report_of_a_deal_does_not_make_a_much_discussed_proposal_agreed():
    offers = [report(name, "2024-03-05", swap("offered")) for name in "abcd"]
    ((thing, _),) = things("exchange", *offers, report("e", "2024-03-05", swap("agreed")))
    assert thing.status is Status.OFFERED


def test_an_exchange_has_its_negotiators_and_the_agreement_that_a_side_made_with_a_third():
    envoys = [role(person(name), side, "negotiator") for name, side in (("Ana Ferrer", ELN), ("Luz Marin", PERU))]
    deal = event("agreement", "agreed", topic="prisoner", parties=(ELN, CUBA), on="2024-02")
    ((thing, _),) = things(
        "exchange", report("a", "2024-03-05", [swap(), freed(47)], [deal, freed(90, status="agreed")], *envoys)
    )
    assert [other for tie, other in thing.ties if tie is Tie.NEGOTIATOR] == ["person/ana-ferrer"]
    assert [other.rpartition("--")[0] for tie, other in thing.ties if tie is Tie.AGREEMENT] == ["agreement/cuba--eln"]


def test_swaps_in_successive_weeks_of_a_truce_are_one():
    def told(name, day, count, *beside):
        return report(name, day, [swap(), freed(count, on=day), returned(3, on=day)], *beside)

    truce = event("agreement", "agreed", topic="ceasefire")
    assert exchanges(told("a", "2024-03-02", 183, truce), told("b", "2024-03-09", 369, truce)) == ["ab"]
    assert exchanges(told("a", "2024-03-02", 183), told("b", "2024-03-09", 369)) == ["a", "b"]


def test_a_lesser_party_to_a_swap_founds_no_second_one():
    news = swap(recalled=False)
    lesser = swap(parties=(PERU, ELN), recalled=False)
    assert exchanges(report("a", "2024-03-05", [news, freed(47)], news, [lesser, freed(1, PERU, ELN)])) == ["a"]


def three(name, day, ours, theirs, **more):
    return [report(f"{name}{number}", day, [swap(), freed(ours, **more), returned(theirs, **more)]) for number in "123"]


@pytest.mark.parametrize(
    ("day", "counts", "more"),
    [
        ("2024-03-09", (100, 100), {}),
        ("2026-10-19", (95, 95), {}),
        ("2024-03-09", (200, 45), {"bodies": True}),
    ],
    ids=["a like size", "years later", "bodies"],
)
def test_news_in_several_articles_is_another_swap(day, counts, more):
    first = three("a", "2024-03-02", 95, 95, on="2024-03-02")
    assert exchanges(*first, *three("b", day, *counts, **more)) == ["a1a2a3", "b1b2b3"]


def test_news_that_calls_itself_another_swap_is_one():
    again = report("b", "2024-03-09", [saying(swap(), "in another prisoner swap"), freed(47)])
    assert exchanges(MARCH, again) == ["a", "b"]


def test_a_lone_report_of_two_odd_numbers_is_misdated():
    misdated = report("b", "2024-03-09", [swap(), freed(87, on="2024-03-09"), returned(63, on="2024-03-09")])
    assert exchanges(*three("a", "2024-03-02", 87, 63, on="2024-03-02"), misdated) == ["a1a2a3b"]


def test_terms_that_were_refused_are_not_those_of_later_swaps():
    deal = report("a", "2024-04-01", [swap("agreed"), freed(700, status="agreed")])
    refusal = report("b", "2024-04-10", [swap("refused"), freed(700, status="refused")])
    later = [report(n, day, [swap(), freed(9, on=day)]) for n, day in (("c", "2024-06-09"), ("d", "2024-08-18"))]
    assert exchanges(deal, refusal, *later) == ["ab", "c", "d"]
