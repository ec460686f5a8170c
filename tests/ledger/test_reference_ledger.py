"""The ledger of the two reference articles, from their text."""

import pytest
from support import SHARED, needs_shared

from kg import Store

pytestmark = needs_shared


def bounds(figure):
    return figure["min"], figure["max"]


@pytest.mark.parametrize("source", ["dated.jsonl", "undated"])
def test_both_articles_give_one_ledger(tmp_path, source):
    with Store(tmp_path) as store:
        store.build(SHARED / "reference" / source)
        (ledger,) = store.ledger()
        (earlier,) = store.ledger(as_of="2020-09-02")
    government, taliban = ledger["directions"]
    assert bounds(government["released"]) == (4880, 4999)
    assert [each["objectors"] for each in government["exceptions"] if "few" in each["text"]] == [
        ["Australia", "France"]
    ]
    assert (bounds(taliban["agreed"]), [each["min"] for each in taliban["handovers"]]) == ((1000, 1000), [None])

    then = earlier["directions"][0]
    if source == "undated":
        assert then["released"] is None
    else:
        assert [then[name]["min"] for name in ("agreed", "remaining", "released")] == [5000, 120, 4880]
        assert then["released"]["derived"]
