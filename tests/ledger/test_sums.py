"""The sum behind a figure, on claims that are given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reports import freed, report, swap, things, total

from kg.ledger.ranges import Range

D1, D2, D3 = (f"2024-03-0{day}" for day in (4, 6, 8))
DEAL = report("deal", "2024-03-01", [swap("agreed"), freed(100, status="agreed")])


def news(day, *claims):
    return report(day, day, swap(), *claims)


def batch(day, count, **more):
    return news(day, freed(count, on=day, **more))


def owed(count):
    return freed(count, status="planned", kind="remaining")


def direction(*reports):
    ((thing, _),) = things("exchange", *reports)
    return thing.ledger.directions[0]


def bounds(each):
    return Range(each.min or 0, each.max)


def worked_out(parts):
    result = Range(0, 0)
    for part in parts:
        count = bounds(part)
        result = {
            "plus": result + count,
            "less": result - count,
            "overlapping": result.overlapping(count),
            "at least": Range(max(result.low, count.low), result.high),
        }[part.operation]
    return result


@pytest.mark.parametrize(
    ("reports", "name", "expected"),
    [
        ([batch(D1, 24)], "released", ""),
        ([DEAL, batch(D1, 24)], "agreed", ""),
        ([DEAL, batch(D1, 24), news(D2, total(41))], "released", ""),
        ([DEAL, batch(D1, 24), batch(D2, 17)], "released", "plus handover 24, plus handover 17"),
        ([DEAL, batch(D1, 24), news(D2, total(41)), batch(D3, 11)], "released", "plus total 41, plus handover 11"),
        ([DEAL, news(D1, owed(12))], "released", "plus agreed 100, less remainder 12"),
        ([DEAL, batch(D1, 24)], "remaining", "plus agreed 100, less released 24"),
        ([DEAL, batch(D1, 24), batch(D2, 30, final=True)], "released", "plus agreed 100, less left out 0"),
        (
            [news(D1, [freed(6, captives="women"), freed(2, captives="men")])],
            "released",
            "plus group 6, plus group 2",
        ),
        (
            [batch(D1, 47), news("2024-03-06", freed(45))],
            "released",
            "plus handover 47, overlapping handover 45",
        ),
        (
            [DEAL, batch(D1, 45), batch(D2, 40), news(D3, total("more than 80"))],
            "released",
            "plus total at least 81, at least handovers 85",
        ),
    ],
)
def test_a_derived_figure_has_its_sum_and_a_stated_one_none(reports, name, expected):
    figure = getattr(direction(*reports), name)
    assert ", ".join(f"{part.operation} {part.kind} {bounds(part)}" for part in figure.sum) == expected


COUNTS = st.sampled_from([None, 3, 12, 17, 24, 41, 100, 130, "about 40", "more than 20"])
CLAIMS = st.one_of(
    st.builds(freed, COUNTS, on=st.sampled_from([None, D1, D2]), captives=st.sampled_from(["soldiers", "sailors"])),
    st.builds(freed, COUNTS, final=st.booleans(), exception=st.sampled_from([None, "two pilots"])),
    st.builds(freed, COUNTS, status=st.just("agreed")),
    st.builds(freed, COUNTS, bodies=st.just(True)),
    st.builds(total, COUNTS),
    st.builds(owed, COUNTS),
)
ARTICLES = st.lists(st.tuples(st.sampled_from([None, D1, D2, D3]), st.lists(CLAIMS, min_size=1, max_size=3)))


@given(ARTICLES)
@settings(deadline=None, max_examples=200)
def test_every_sum_gives_its_figure_and_leads_to_its_sources(articles):
    reports = [report(f"r{number}", day, swap(), claims) for number, (day, claims) in enumerate(articles)]
    for thing, _ in things("exchange", *reports):
        for side in thing.ledger.directions:
            figures = list(filter(None, (side.agreed, side.released, side.remaining, side.bodies)))
            assert all(bool(figure.sum) == figure.derived for figure in figures)
            for figure in (each for each in (*figures, *side.handovers) if each.sum):
                assert worked_out(figure.sum) == bounds(figure)
                for part in figure.sum:
                    assert part.claim in {None, *(citation.claim for citation in figure.basis)}
                    assert not part.handover or bounds(side.handovers[part.handover - 1]) == bounds(part)
