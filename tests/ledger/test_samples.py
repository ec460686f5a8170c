def test_the_sample_reports_give_one_ledger_for_each_of_their_four_exchanges(seeded):
    assert len(seeded.ledger()) == 4
    (gaza,) = seeded.ledger("Hamas Israel")
    figures = [(each["agreed"]["min"], each["released"]["max"]) for each in gaza["directions"]]
    assert figures == [(50, 110), (150, 240)]
