"""What must hold for any articles. The examples are seeded."""

from datetime import date, timedelta
from tempfile import TemporaryDirectory

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reports import (
    COLOMBIA,
    ELN,
    LATER,
    RUSSIA,
    UKRAINE,
    event,
    freed,
    held,
    person,
    put,
    report,
    reprint,
    role,
    swap,
    things,
    turtle,
)

from kg import Store, link

days = st.sampled_from([0, 1, 2, 4, 9, 60]).map(lambda n: str(date(2024, 3, 1) + timedelta(n)))
people = st.builds(
    person, st.sampled_from(["Sergei Dubrov", "Sergey Dubrov", "Dubrov"]), st.sampled_from([ELN, COLOMBIA, None])
)
releases = st.builds(
    lambda count, sides, flag, **more: freed(count, *sides, **more, **flag),
    st.sampled_from([None, 2, 6, 8, 47, 81, 100, "more than 80", "about 50"]),
    st.sampled_from([(COLOMBIA, ELN), (COLOMBIA, ELN), (ELN, COLOMBIA), (None, None)]),
    st.sampled_from([{}, {}, {"part": True}, {"additional": True}, {"final": True, "exception": "except a few"}]),
    status=st.sampled_from(["completed", "completed", "completed", "agreed", "planned", "demanded"]),
    kind=st.sampled_from(["group", "group", "group", "running_total", "remaining"]),
    on=st.none() | days | st.just("2024-03"),
    source=st.none() | people,
    named=st.just(()) | st.tuples(people),
)
others = st.sampled_from([LATER, held(9), event("agreement", "agreed", topic="prisoner"), event("talks", "held")])
claims = st.one_of(releases, releases, people.map(role), others)
accounts = st.tuples(
    st.none() | days | days, st.sampled_from([swap(), swap("offered"), LATER]), st.lists(claims, max_size=4)
)


def collections(most):
    return st.lists(accounts, min_size=2, max_size=most).map(
        lambda drawn: [report(f"r{n}", day, opening, *rest, held(1)) for n, (day, opening, rest) in enumerate(drawn)]
    )


def figures(reports):
    def counts(direction):
        listed = (direction.agreed, direction.released, direction.remaining, direction.held)
        listed += (*direction.handovers, *direction.disputes)
        return [figure and (figure.min, figure.max, getattr(figure, "sources", None)) for figure in listed]

    return sorted(str([*map(counts, thing.ledger.directions)]) for thing, _ in things("exchange", *reports))


@settings(max_examples=6)
@given(collections(5), st.randoms(use_true_random=True))
def test_order_batching_and_removal_leave_no_trace(reports, random):
    *kept, extra = reports
    with TemporaryDirectory() as first, TemporaryDirectory() as second, Store(first) as one, Store(second) as other:
        put(one, *kept)
        before = turtle(one)
        put(one, extra)
        shuffled = random.sample(reports, len(reports))
        while shuffled:
            size = random.randint(1, 3)
            put(other, *shuffled[:size])
            del shuffled[:size]
        assert turtle(other) == turtle(one)
        other.remove(extra[0].id)
        assert turtle(other) == before


@settings(max_examples=150)
@given(collections(6), st.sampled_from(["a copy", "z copy"]), st.sampled_from([0, 0, 1, 40, None]))
def test_a_reprint_changes_no_figure(reports, name, delay):
    published = reports[0][0].date
    later = str(date.fromisoformat(published) + timedelta(delay)) if published and delay is not None else None
    assert figures([*reports, reprint(reports[0], name, later)]) == figures(reports)


@settings(max_examples=150)
@given(collections(6))
def test_every_figure_is_a_true_range_with_a_basis(reports):
    for thing, _ in things("exchange", *reports):
        for direction in thing.ledger.directions:
            for figure in filter(None, (direction.agreed, direction.released, direction.remaining)):
                assert 0 <= figure.min <= (figure.min if figure.max is None else figure.max)
                assert any(citation.use == "counted" for citation in figure.basis)
                assert all(citation.reason for citation in figure.basis)


def agreed_on(name, offset, counts, *, dated, kind="group"):
    """A swap for which three articles give the same figures."""
    day = str(date(2024, 3, 1) + timedelta(offset))
    on = day if dated else None
    told = [swap(), freed(counts[0], on=on, kind=kind), freed(counts[1], ELN, COLOMBIA, on=on, kind=kind)]
    return [report(f"{name}{number}", day, told) for number in range(3)]


@settings(max_examples=400)
@given(
    st.tuples(
        st.none() | days | days, st.sampled_from([swap(), swap("agreed"), LATER]), st.lists(releases, max_size=5)
    ),
    st.sampled_from([2, 4, 9, 60]),
    st.booleans(),
    st.sampled_from(["group", "running_total"]),
)
def test_one_article_changes_no_figure_and_joins_no_exchanges_that_have_three_sources(account, apart, dated, kind):
    first = agreed_on("first", 0, (47, 8), dated=dated, kind=kind)
    second = agreed_on("second", apart, (100, 23), dated=dated)
    assume(len(things("exchange", *first, *second)) == 2)
    day, opening, rest = account
    found = things("exchange", *first, *second, report("added", day, opening, *rest))
    for name, counts in (("first", [47, 8]), ("second", [100, 23])):
        ((thing, articles),) = (each for each in found if f"{name}0" in each[1])
        assert articles - {"added"} == {f"{name}{number}" for number in range(3)}
        released = [direction.released for direction in thing.ledger.directions]
        assert [(figure.min, figure.max) for figure in released] == [(count, count) for count in counts]


def test_adding_an_article_relinks_only_the_blocks_that_it_touches(tmp_path, monkeypatch):
    relinked, place = set(), link.place

    def watched(mentions, *rest):
        relinked.update(mention.block for mention in mentions)
        return place(mentions, *rest)

    with Store(tmp_path) as store:
        put(store, report("a", "2024-03-01", [swap(), freed(47)], role(person("Ana Ferrer", ELN), ELN)))
        monkeypatch.setattr(link, "place", watched)
        put(store, report("b", "2024-03-01", swap(parties=(RUSSIA, UKRAINE))))
    assert relinked == {"exchange/russia--ukraine"}
