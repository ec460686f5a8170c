"""Who confirms a handover, from the text."""

import pytest

from kg import Article, Store

NEWS = "Colombia freed 30 ELN prisoners on Tuesday in a prisoner exchange. "


@pytest.mark.parametrize(
    ("sentence", "confirmed_by"),
    [
        ("Colombian defence minister Elena Barrios confirmed the swap.", ["Colombia"]),
        ("The release was confirmed by Pablo Urrutia, a spokesman for the ELN.", ["ELN"]),
        ("ELN spokesman Pablo Urrutia said he could not confirm the swap.", []),
    ],
)
def test_an_official_who_is_said_to_confirm_counts(tmp_path, sentence, confirmed_by):
    with Store(tmp_path) as store:
        store.build(Article(id="a", date="2024-03-05", text=NEWS + sentence))
        (ledger,) = store.ledger()
    assert [each["confirmed_by"] for each in ledger["directions"][0]["handovers"]] == [confirmed_by]
