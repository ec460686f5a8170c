"""Each rule of `docs/ledger.md`, on claims that are given."""

from dataclasses import replace

import pytest
from directions import D1, D2, D3, D4, DEAL, at_most, batch, bounds, direction, news, on_one_day
from reports import (
    COLOMBIA,
    CUBA,
    ELN,
    LATER,
    freed,
    held,
    person,
    report,
    reprint,
    returned,
    swap,
    total,
)


@pytest.mark.parametrize(
    ("accounts", "released", "disputed"),
    [
        ([[freed(30)], [freed(30)]], (30, 30), []),
        ([[freed(6, captives="women"), freed(2, captives="men")], [freed(8)]], (8, 8), []),
        ([[[freed(6, captives="women"), freed(2, captives="men")]]], (8, 8), []),
        ([[freed(30), freed(10, part=True)]], (30, 30), []),
        ([[freed(None), freed(10, part=True)]], (10, None), []),
        ([[freed("more than 80")], [freed("more than 80")], [freed(81)]], (81, 81), []),
        ([[freed("about 300")]], (270, 330), []),
        ([[at_most("nearly 300"), freed(10)]], (270, 299), []),
        ([[at_most("up to 300"), freed(10)]], (0, 300), []),
        ([[freed(113)], [freed(117)], [freed(117)], [freed("more than 100")]], (117, 117), [113]),
        ([[freed(30)], [freed(30)], [freed(34)]], (30, 30), [34]),
        ([[freed(30)], [freed(30)], [freed(30)], [freed(300)]], (30, 30), [300]),
        ([[freed(200)], [freed(10, captives="foreign prisoners")], [freed(10, captives="captives")]], (200, 200), []),
        ([[freed(30, captives="soldiers")], [freed(12, captives="sailors")]], (30, 42), []),
        ([[freed(30), freed(45, status="demanded"), freed(60, status="offered")]], (30, 30), []),
        ([[freed(30), freed(10, kind="rate"), freed(70, None, None, both_ways=True)]], (30, 30), []),
    ],
)
def test_reports_of_one_day(accounts, released, disputed):
    ours = on_one_day(*accounts)
    assert (bounds(ours.released), len(ours.handovers)) == (released, 1)
    assert [dispute.min for dispute in ours.disputes] == disputed


def test_outlets_that_quote_one_person_are_one_source():
    president = person("Elena Barrios", COLOMBIA)
    ours = on_one_day(*[[freed(34, source=president)]] * 5, [freed(30)], [freed(30)])
    assert (bounds(ours.released), ours.disputes[0].sources) == ((30, 30), 1)


def test_reprints_are_one_source():
    wire = report("wire", D1, [swap(), freed(34)])
    own = [report(name, D1, [swap(), freed(30)]) for name in "ab"]
    ours = direction(wire, *(reprint(wire, f"copy{n}", D2) for n in range(3)), *own)
    assert bounds(ours.released) == (30, 30)
    assert [c.reason for c in ours.released.basis].count("a reprint of wire") == 3


def test_equal_batches_on_different_days_are_two():
    ours = direction(DEAL, *(report(day, day, freed(13, on=day)) for day in (D1, D2)), report("c", D3, freed(13)))
    assert [(handover.date, handover.min) for handover in ours.handovers] == [(D1, 13), (D2, 13)]
    assert (bounds(ours.released), ours.released.derived, bounds(ours.remaining)) == ((26, 26), True, (74, 74))


def test_a_running_total_replaces_the_handovers_up_to_its_date():
    ours = direction(
        DEAL, report("a", D1, freed(13, on=D1)), report("b", D2, total(40)), report("c", D3, freed(8, on=D3))
    )
    assert bounds(ours.released) == (48, 48)
    assert [handover.superseded for handover in ours.handovers] == [True, False]


def test_a_larger_total_is_progress_only_if_it_refers_to_a_later_date():
    first = report("a", D2, [swap(), freed(13, on=D2)], total(81))
    assert bounds(direction(DEAL, first, report("b", D4, total(95))).released) == (95, 95)
    looser = direction(DEAL, first, report("b", "2024-03-28", [swap(), freed(13)], LATER, total("about 100")))
    assert (bounds(looser.released), [dispute.min for dispute in looser.disputes]) == ((81, 81), [90])
    assert bounds(direction(DEAL, first, report("b", D4, total(95, on=D1))).released) != (176, 176)


def test_an_expected_total_is_agreed_and_released_follows_from_the_remainder():
    claims = [freed(20, additional=True), freed(12, status="planned", kind="remaining"), freed(500, status="planned")]
    ours = direction(report("a", D1, swap("agreed"), *claims))
    assert [bounds(each) for each in (ours.agreed, ours.released, ours.remaining)] == [(500, 500), (488, 488), (12, 12)]
    assert (ours.agreed.derived, ours.released.derived, ours.remaining.derived) == (False, True, False)


@pytest.mark.parametrize(
    ("exception", "released", "remaining"),
    [
        (None, (100, 100), (0, 0)),
        ("except for a few", (88, 99), (1, 12)),
        ("except those from 2019", (88, 99), (1, 12)),
        ("except three", (97, 97), (3, 3)),
    ],
)
def test_a_final_tranche_closes_the_total_less_its_exceptions(exception, released, remaining):
    earlier = report("a", D1, freed(20, additional=True), freed(12, status="planned", kind="remaining"))
    ours = direction(DEAL, earlier, report("b", D2, freed(40, final=True, exception=exception)))
    assert (bounds(ours.released), bounds(ours.remaining)) == (released, remaining)
    assert [each.text for each in ours.exceptions] == ([exception] if exception else [])


def test_an_extended_deal_passes_its_total_and_owes_nothing():
    ours = direction(DEAL, report("a", D4, total(130)))
    assert (bounds(ours.released), bounds(ours.remaining)) == ((130, 130), (0, 0))


def test_an_uncounted_handover_is_listed_and_gives_no_figure():
    ours = direction(report("a", D1, [swap(), freed(None, on=D1)]))
    assert ([(handover.date, handover.min) for handover in ours.handovers], ours.released) == ([(D1, None)], None)


def test_offers_and_demands_are_listed_over_time_and_count_for_nothing():
    ours = direction(
        report("a", D1, [swap("demanded"), freed(90, status="demanded")]),
        report("b", D3, [swap("offered"), freed(40, status="offered", condition="if the truce holds")]),
    )
    assert [(p.reported, p.status, p.min) for p in ours.proposals] == [(D1, "demanded", 90), (D3, "offered", 40)]
    assert (ours.agreed, ours.released, ours.handovers) == (None, None, ())


@pytest.mark.parametrize(
    ("speakers", "expected"),
    [([None, CUBA], "nobody"), ([ELN, None], "one side"), ([ELN, person("Elena Barrios", COLOMBIA)], "both sides")],
)
def test_who_has_confirmed(speakers, expected):
    assert on_one_day(*([freed(30, source=speaker)] for speaker in speakers)).handovers[0].confirmation == expected


def test_named_captives_and_those_still_held():
    ana, ines, luz = ((person(name),) for name in ("Ana Ferrer", "Ines Roca", "Luz Marin"))
    offers = [freed(None, status="offered", named=named) for named in (ana, ines, luz)]
    ours = direction(
        report("a", "2024-03-01", swap("offered"), *offers, held(700)),
        report("b", D1, [swap(), freed(None, named=ana, on=D1), returned(3)], held(None, named=ines), held(650)),
    )
    assert {c.name: c.state for c in ours.captives} == {
        "Ana Ferrer": "freed",
        "Ines Roca": "left behind",
        "Luz Marin": "proposed",
    }
    assert (bounds(ours.held), bounds(ours.released), ours.remaining) == ((650, 650), (1, None), None)


def test_as_of_uses_only_the_articles_published_by_then():
    reports = [DEAL, report("a", D1, freed(13, on=D1)), report("b", D3, freed(8, on=D2))]
    reports.append(report("c", None, freed(100, status="agreed"), freed(13), freed(7, additional=True)))
    assert [bounds(direction(*reports, as_of=day).released) for day in ("2024-02-01", D2, D3)] == [
        None,
        (13, 13),
        (21, 21),
    ]


def test_a_figure_explains_every_claim():
    speaker = person("Elena Barrios", COLOMBIA)
    ours = on_one_day([freed(30, source=speaker), freed(10, part=True)], [freed(30)], [freed(34)], [freed("about 30")])
    verdicts = sorted((citation.wording, citation.use) for citation in ours.released.basis)
    assert verdicts == [
        ("10 prisoners", "set aside"),
        ("30 prisoners", "counted"),
        ("30 prisoners", "counted"),
        ("34 prisoners", "disputed"),
        ("about 30 prisoners", "corroborates"),
    ]
    assert all(citation.reason and citation.wording in citation.sentence for citation in ours.released.basis)
    assert "Elena Barrios" in {citation.speaker for citation in ours.released.basis}


def test_a_lone_larger_number_does_not_pass_for_a_total_of_a_finished_swap():
    ours = on_one_day([freed(55), freed(55, status="agreed")], [freed(55)], [freed(55), LATER, freed(140)])
    assert (bounds(ours.released), [dispute.min for dispute in ours.disputes]) == ((55, 55), [140])


def test_a_guessed_direction_gives_way_to_a_stated_one():
    guess = freed(38, by_inferred=True, to_inferred=True)
    ours = on_one_day([freed(30), returned(38)], [guess])
    assert (bounds(ours.released), ours.disputes) == ((30, 30), ())
    assert "guess" in ours.set_aside[0].reason


def test_a_number_that_the_deal_has_no_room_for_is_a_total_and_not_a_batch():
    ours = direction(DEAL, report("a", D1, total(24, on=D1)), report("b", D4, [swap(), freed(90)]))
    assert bounds(ours.released) == (90, 90)


@pytest.mark.parametrize(
    ("reports", "released", "disputed"),
    [
        ([batch(14, D1), news(D3, total(14)), batch(35, D3)], (49, 49), []),
        ([batch(14, D1), batch(12, D2), batch(11, D3), news(D4, total(25))], (25, 25), [37]),
        ([batch(47, D1), batch(33, D3), news(None, freed(47), total(80))], (80, 80), []),
        ([news(D3, total(70, on=D3)), news("2024-03-20", total(75, on=D1))], (70, 70), [75]),
        ([news(D1, total(31)), news("2024-04-02", total("more than 60"))], (61, None), []),
        ([batch(14, D1), news(D3, total(50)), news("2024-04-20", freed("about 70"))], (63, 77), []),
        ([batch(21, "2024-04-09"), news("2024-04-12", total(50, on="2024-03"))], (71, 71), []),
        (
            [report("a", "2024-04-19", [swap(), freed(33, on="2024-04-19")], LATER, freed(47, on="2024-03"))],
            (80, 80),
            [],
        ),
        ([batch(40, D1), news(D2, freed(90, status="planned", kind="remaining"))], (40, 40), []),
    ],
    ids=[
        "a total that was written before that day's handover",
        "a total below its handovers",
        "an undated total that is the sum of the handovers",
        "a larger total of an earlier day",
        "a loose total that is far ahead",
        "a number that is too large for what the deal still owes",
        "a total up to the end of a month",
        "a batch of an earlier month",
        "a remainder that leaves no room for a handover",
    ],
)
def test_totals_and_handovers_under_a_deal(reports, released, disputed):
    ours = direction(DEAL, *reports)
    assert (bounds(ours.released), [dispute.min for dispute in ours.disputes]) == (released, disputed)


def test_a_later_report_with_another_number_and_no_day_is_not_simply_added():
    assert bounds(direction(batch(47, D1), news(D3, freed(45))).released) == (47, 92)


def test_one_count_on_neighbouring_days_is_one_handover_where_the_deal_has_no_room_for_two():
    deal = report("deal", "2024-03-01", [swap("agreed"), freed(20, status="agreed")])
    assert bounds(direction(deal, batch(20, D1), batch(20, D2)).released) == (20, 20)
    assert bounds(direction(DEAL, batch(20, D1), batch(20, D2)).released) == (40, 40)


def test_a_deal_for_up_to_a_number_is_a_deal_for_that_number():
    deal = report("a", D1, [swap("agreed"), at_most("up to 300", status="agreed")], freed(160, status="agreed"))
    ours = direction(deal, batch(40, D2))
    assert (bounds(ours.agreed), bounds(ours.remaining)) == ((300, 300), (260, 260))


def test_a_later_count_of_some_of_the_captives_is_not_the_count_still_held():
    ours = direction(news(D1, freed(10), held(200)), news(D2, freed(10), held(3, captives="women")))
    assert bounds(ours.held) == (200, 200)


def test_the_leading_total_is_never_listed_as_a_dispute():
    first = [report(name, D1, [swap(), total(44)]) for name in "ab"]
    later = [report(name, D3, [swap(), total(count, on="2024-03")]) for name, count in (("c", 44), ("d", 45))]
    assert [dispute.min for dispute in direction(DEAL, *first, *later).disputes] == [45]


def test_others_are_counted_with_those_named_before_them():
    named = replace(freed(None, named=(person("Ana Ferrer"),)), words="Ana Ferrer")
    assert bounds(on_one_day([[named, freed(3, captives="other hostages")]]).released) == (4, 4)
    assert bounds(on_one_day([[freed(3), named]]).released) == (3, 3)


def test_later_news_of_the_same_captive_is_no_second_handover():
    ana = (person("Ana Ferrer"),)
    assert (
        len(direction(DEAL, news(D1, freed(None, named=ana, on=D1)), news(D4, freed(None, named=ana))).handovers) == 1
    )


def test_a_guess_at_the_recipient_does_not_keep_a_term_out_of_the_deal():
    ours = direction(report("a", D1, [swap("agreed"), freed(60, to=CUBA, to_inferred=True, status="agreed")]))
    assert bounds(ours.agreed) == (60, 60)


def test_a_lone_term_for_a_few_of_the_captives_is_not_the_deal():
    ours = on_one_day([freed(200), freed(6, status="agreed")], [freed(200), freed(6, status="planned")])
    assert ours.agreed is None


def test_numbers_take_the_day_of_the_swap_in_the_sentence_before():
    article, claims = report("a", D2, swap(on=D1), freed(47))
    opening, release = claims.events[0].evidence, claims.releases[0]
    evidence = replace(release.evidence, start=opening.end + 1, end=opening.end + 1 + len(release.evidence.text))
    article = replace(article, text=f"{opening.text} {evidence.text}")
    ours = direction((article, replace(claims, releases=(replace(release, evidence=evidence),))))
    assert [handover.date for handover in ours.handovers] == [D1]


def test_a_captive_is_left_behind_also_where_that_report_names_no_holder():
    ines = (person("Ines Roca"),)
    offer = report("a", "2024-03-01", [swap("offered"), freed(None, status="offered", named=ines)])
    ours = direction(offer, news(D1, freed(3, on=D1), held(None, None, named=ines)))
    assert [captive.state for captive in ours.captives] == ["left behind"]


def test_bodies_are_counted_apart():
    ours = on_one_day([[freed(33), freed(8, bodies=True, part=True)]], [freed(25), freed(8, bodies=True)])
    assert (bounds(ours.released), bounds(ours.bodies), ours.disputes) == ((25, 25), (8, 8), ())


def test_a_total_that_is_the_living_plus_the_dead_is_set_aside():
    living = [report(name, D1, [swap(), total(25)], total(8, bodies=True)) for name in "ab"]
    assert bounds(direction(DEAL, *living, news(D3, total(33))).released) == (25, 25)
