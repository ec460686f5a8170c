"""A very large block is linked in eras. Here a handful of mentions counts as very large."""

from collections import Counter
from datetime import date, timedelta
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reports import ELN, LATER, event, freed, grouped, person, put, report, returned, role, swap, turtle

from kg import Store, link
from kg.link import eras
from kg.store.index import mentions as index

START = date(2010, 1, 1)


@pytest.fixture(autouse=True)
def small_eras():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(eras, "_WHOLE", 8)
        patch.setattr(eras, "_CROWDED", 4)
        yield


def on(days):
    return str(START + timedelta(days))


def swap_report(name, days, count, *more):
    day = on(days)
    return report(name, day, [swap(on=day), freed(count, on=day), returned(count + 3, on=day)], *more)


YEARLY = [swap_report(f"{name}{year}", 365 * year, 21 + 7 * year) for year in range(12) for name in "ab"]


def test_a_block_that_is_not_large_stays_whole():
    assert eras.cuts_of({START.toordinal() + 400 * n: 1 for n in range(8)}) == []


def test_no_cut_falls_in_a_busy_stretch_with_a_quiet_one_near():
    busy = [START.toordinal() + 300 * n + day for n in range(20) for day in range(100)]
    cuts = eras.cuts_of(Counter(busy))
    assert len([cut for cut in cuts if busy[0] < cut < busy[-1]]) > 8
    assert cuts == sorted(set(cuts))
    assert min(abs(cut - day) for cut in cuts for day in busy) >= 45


def test_one_more_mention_moves_at_most_one_cut():
    chance = Random(0)
    days = Counter(START.toordinal() + chance.randrange(5000) for _ in range(2000))
    cuts = set(eras.cuts_of(days))
    moved = [len(cuts - set(eras.cuts_of(days + Counter([day])))) for day in chance.sample(sorted(days), 100)]
    assert max(moved) <= 1
    assert sum(moved) < 15


def test_a_recollection_goes_to_the_era_that_it_tells_of():
    recalled = report("z", on(4000), LATER, [swap(on=on(0)), freed(21, on=on(0)), returned(24, on=on(0))])
    assert "a0b0z" in grouped("exchange", *YEARLY, recalled)


def test_each_era_has_its_own_standing_talks():
    reports = [
        report(name, on(days), event("talks", "held"))
        for days, names in ((0, "abcde"), (3000, "vwxyz"))
        for name in names
    ]
    assert grouped("talks", *reports[1:-1]) == ["bcdevwxy"]
    assert grouped("talks", *reports) == ["abcde", "vwxyz"]


def test_a_write_loads_only_its_own_era(tmp_path, monkeypatch):
    loaded, load = set(), index.Mentions._load

    def watched(*arguments):
        found = load(*arguments)
        loaded.update(mention.article for mention in found)
        return found

    with Store(tmp_path) as store:
        put(store, *YEARLY)
        monkeypatch.setattr(index.Mentions, "_load", watched)
        put(store, swap_report("c6", 365 * 6, 63))
    years = {int(article[1:]) for article in loaded}
    # A party's first and last reports date it in lists.
    assert {0, 6, 11} <= years <= {0, 5, 6, 7, 11}


def placed_in_the_store(store):
    rows = store._local.archive.rows("SELECT article, local, thing FROM mentions")
    return {(article, local): thing for article, local, thing in rows}


def placed_whole(store, reports):
    corrections = store._local.contents.projection.corrections
    mentions = [mention for each in reports for mention in link.mentions_in(*each, corrections)]
    return {(each.mention.article, each.mention.local): each.thing for each in link.place(mentions, corrections)}


def test_a_correction_ties_eras(tmp_path):
    late = swap_report("c11", 365 * 11, 98)
    with Store(tmp_path / "one") as store:
        put(store, *YEARLY)
        before = turtle(store)
        ends = {"thing": YEARLY[0][1].releases[0].id, "into": YEARLY[-1][1].releases[0].id}
        ends = {name: f"exchange/{claim}" for name, claim in ends.items()}
        merge = store.correct({"action": "merge", "author": "Ines", "reason": "one deal", **ends})
        put(store, late)
        assert len(store.ledger()) == 11
        assert placed_in_the_store(store) == placed_whole(store, [*YEARLY, late])
        store.remove("a11", "b11", "c11")
        assert placed_in_the_store(store) == placed_whole(store, YEARLY[:-2])
        put(store, *YEARLY[-2:])
        store.correct({"action": "undo", "correction": merge["id"], "author": "Ines", "reason": "two deals"})
        assert turtle(store) == before


@settings(max_examples=5)
@given(st.integers(0, 2**32))
def test_order_batching_and_removal_leave_no_trace_while_cuts_move(seed):
    chance = Random(seed)

    def any_report(number):
        days = chance.randrange(0, 1800, 30) + chance.randrange(3)
        others = event("talks", "held"), event("agreement", "agreed", on=on(days)), role(person("Ana Ferrer", ELN))
        if chance.random() < 0.15:
            return report(f"r{number}", None, [swap(), freed(47)], *others)
        return swap_report(f"r{number}", days, chance.choice([23, 47, 81]), *others)

    reports = [any_report(number) for number in range(24)]
    with TemporaryDirectory() as first, TemporaryDirectory() as second, Store(first) as one, Store(second) as other:
        kept = reports[: chance.choice([2, 9, 18])]
        put(one, *kept)
        waiting = chance.sample(reports, len(reports))
        while waiting:
            size = chance.randint(1, 4)
            put(other, *waiting[:size])
            del waiting[:size]
        assert placed_in_the_store(other) == placed_whole(other, reports)
        for article, _ in reports[len(kept) :]:
            other.remove(article.id)
        assert turtle(other) == turtle(one)
