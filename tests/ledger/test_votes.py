"""How well a figure is supported, and what a lone report may do to it."""

import pytest
from directions import D1, D2, D3, D4, DEAL, batch, bounds, direction, news, on_one_day
from reports import (
    LATER,
    freed,
    person,
    report,
    returned,
    swap,
    total,
)


@pytest.mark.parametrize(
    ("counts", "support"),
    [([30], "thin"), ([30, 30], "fair"), ([30, 30, 30, 34], "strong"), ([30, 30, 34], "disputed")],
)
def test_a_figure_says_how_well_it_is_supported(counts, support):
    ours = on_one_day(*([freed(count)] for count in counts))
    assert (ours.released.sources, ours.released.support) == (counts.count(30), support)


def test_a_sum_is_as_well_supported_as_its_weakest_part():
    first = [report(name, D1, [swap(), freed(13, on=D1)]) for name in "abc"]
    released = direction(DEAL, *first, batch(8, D3)).released
    assert (bounds(released), released.sources) == ((21, 21), 1)


def test_the_surer_reading_wins_a_tie():
    assert bounds(on_one_day([freed(30, confidence=0.95)], [freed(34, confidence=0.6)]).released) == (30, 30)


def test_one_story_does_not_move_a_figure_that_three_agree_on_but_two_do():
    agreed = [report(name, D1, [swap(), freed(47, on=D1)]) for name in "abc"]
    more = [report(name, D2, [swap(), freed(12, on=D2)]) for name in "xy"]
    ours = direction(*agreed, more[0])
    assert (bounds(ours.released), [dispute.min for dispute in ours.disputes]) == ((47, 47), [59])
    assert bounds(direction(*agreed, *more).released) == (59, 59)


def test_a_total_that_later_reports_go_on_giving_is_not_replaced_by_a_larger_one():
    later = [report(name, "2024-03-20", [swap(), total(60)]) for name in "ab"]
    assert bounds(direction(DEAL, news(D1, total(60)), news(D3, total(90)), *later).released) == (60, 60)


def test_a_lone_total_gives_way_to_handovers_with_more_sources():
    batches = [
        report(f"{name}{day}", day, [swap(), freed(count, on=day)])
        for count, day in ((24, D1), (17, D2))
        for name in "ab"
    ]
    ours = direction(DEAL, *batches, news(D3, total(26)))
    assert (bounds(ours.released), [handover.min for handover in ours.handovers]) == ((41, 41), [24, 17])


def test_news_that_counts_both_sides_day_after_day_is_of_batches():
    def told(day, ours, theirs):
        return news(day, freed(ours, on=day, when_inferred=True), returned(theirs, on=day, when_inferred=True))

    ours = direction(told(D1, 39, 13), told(D2, 39, 17), told(D3, 33, 11))
    assert [(each.date, each.min) for each in ours.handovers] == [(D1, 39), (D2, 39), (D3, 33)]


def test_a_loose_figure_on_the_next_day_is_the_same_handover():
    assert bounds(direction(batch(215, D1), batch("more than 200", D2)).released) == (215, 215)


def test_a_total_that_is_yesterdays_sum_does_not_cover_today():
    totals = [report(name, D3, [swap(), total(41, on=D3)]) for name in "ab"]
    assert bounds(direction(DEAL, batch(24, D1), batch(17, D2), batch(12, D3), *totals).released) == (53, 53)


@pytest.mark.parametrize(
    "lone",
    [total(300_000), total(90), freed(None, final=True), freed(3, status="planned", kind="remaining")],
    ids=["far beyond", "within the deal", "a final tranche", "a remainder"],
)
def test_one_article_does_not_overturn_batches_that_three_agree_on(lone):
    batches = [
        report(f"{name}{day}", day, [swap(), freed(count, on=day)])
        for count, day in ((24, D1), (17, D3))
        for name in "abc"
    ]
    confirmed = report("confirmed", "2024-03-02", [swap("agreed"), freed(100, status="agreed")])
    ours = direction(DEAL, confirmed, *batches, news(D4, lone))
    assert (bounds(ours.released), [dispute.sources for dispute in ours.disputes]) == ((41, 41), [1])


def test_counts_of_a_like_size_contest_each_other_whatever_they_call_the_captives():
    ours = on_one_day(
        [freed(11, captives="rebels")], [freed(9, captives="guerrillas")], [freed(9, captives="fighters")]
    )
    assert (bounds(ours.released), [dispute.min for dispute in ours.disputes]) == ((9, 9), [11])


def test_a_captive_whom_one_of_many_reports_names_is_not_among_the_freed():
    ana, ines = (person("Ana Ferrer"),), (person("Ines Roca"),)
    ours = on_one_day(*[[freed(None, named=ana)]] * 10, [freed(None, named=ana), freed(None, named=ines)])
    assert [captive.name for captive in ours.captives] == ["Ana Ferrer"]


def test_a_batch_far_beyond_the_deal_is_set_aside():
    ours = direction(DEAL, batch(14, D1), report("odd", D1, [swap(), freed(900, on=D1)]), batch(12, D2))
    assert bounds(ours.released) == (26, 26)


def test_a_recollection_without_a_day_has_no_vote_on_one_of_several_batches():
    recalling = [report(name, D4, LATER, freed(3)) for name in "xyz"]
    first = report("a", D1, [swap(), freed(11, on=D1)], freed(3, on=D1, part=True))
    assert [each.min for each in direction(DEAL, first, batch(17, D3), *recalling).handovers] == [11, 17]
