"""The default reader, on wordings that it was not trained on."""

import pytest
from support import SWAP, TALKS

from kg import Article, Store, extract_claims
from kg.extract.readers.model.network import WEIGHTS


def says(text, date="2024-03-14", reader=None):
    """It is published on a Thursday."""
    return next(extract_claims(Article(id="a", text=text, date=date), reader=reader))


def brief(items, *fields):
    return {
        tuple(tuple(value) if isinstance(value := item[name], list) else value for name in fields) for item in items
    }


def test_fresh_news_is_dated_by_its_day_of_publication():
    (release,) = says("Armenia has released 14 Azerbaijani prisoners of war, officials announced.")["releases"]
    assert (release["date"], release["recalled"], "date" in release["inferred"]) == ("2024-03-14", False, True)


def test_an_article_without_a_date_gives_none():
    (release,) = says("Armenia has released 14 Azerbaijani prisoners of war.", date=None)["releases"]
    assert release["date"] is None


def test_a_release_takes_the_day_of_its_swap_and_an_earlier_one_is_recalled():
    found = says(
        "Armenia and Azerbaijan exchanged prisoners on Tuesday. Baku freed 21 soldiers, and Yerevan released 6.\n\n"
        "In a previous swap in May 2021, Azerbaijan freed 15 Armenian captives."
    )
    assert brief(found["releases"], "count", "by", "date", "recalled") == {
        (21, "Azerbaijan", "2024-03-12", False),
        (6, "Armenia", "2024-03-12", False),
        (15, "Azerbaijan", "2021-05", True),
    }
    swaps = {swap["id"]: swap["date"] for swap in found["exchanges"]}
    assert {swaps[each["exchange"]] for each in found["releases"] if not each["recalled"]} == {"2024-03-12"}


def test_a_group_that_no_list_knows():
    found = says("Zarawa released 11 Beninese soldiers on Monday, after Togo mediated between it and Benin.")
    assert brief(found["releases"], "count", "by", "to") == {(11, "Zarawa", "Benin")}
    assert brief(found["mediators"], "name") == {("Togo",)}


def test_captives_are_told_from_their_relatives():
    found = says(
        "Iran freed the Swedish nurse Ylva Norrgard on Monday in a prisoner swap with Sweden, "
        "her brother Pelle Norrgard said. Another Swede, Arvid Lundmark, remains in an Iranian prison."
    )
    assert {name for each in found["releases"] for name in each["named"]} == {"Ylva Norrgard"}
    assert brief(found["captivities"], "named", "holder") == {(("Arvid Lundmark",), "Iran")}


def test_a_side_that_the_text_does_not_give_stays_empty():
    found = says("Kidnappers released four Italian hostages on Monday. France and Spain welcomed the news.")
    assert brief(found["releases"], "count", "by") == {(4, None)}


@pytest.mark.parametrize(
    "text",
    [
        "It isn't true that Armenia released 25 Azerbaijani prisoners on Friday.",
        "Armenian troops stormed the school and freed 25 hostages.",
        "Armenia released 25 suspects on bail.",
        "If Armenia frees 25 Azerbaijani prisoners, the border will open.",
    ],
)
def test_no_false_deed(text):
    assert [each for each in says(text)["releases"] if each["status"] == "completed"] == []


def test_equal_numbers_in_one_sentence_are_two_groups():
    found = says("The Houthis released 10 Saudi prisoners and 10 Sudanese prisoners on Monday.")
    assert brief(found["releases"], "count", "to") == {(10, "Saudi Arabia"), (10, "Sudan")}


def test_somebody_named_beside_others_is_not_among_them():
    found = says("The Taliban released the hostage Ylva Norrgard and 12 other hostages on Monday.")
    assert brief(found["releases"], "count", "named") == {(12, ()), (None, ("Ylva Norrgard",))}


def test_a_placeholder_for_a_date_does_no_harm():
    (release,) = says("Armenia freed 14 Azerbaijani prisoners last week.", date="0001-01-01")["releases"]
    assert release["date"] is None


def test_news_of_a_court_yields_no_release():
    found = says(
        "A man who spent 20 years in prison for a robbery has been cleared. Dale Prewitt, 58, was freed on Monday "
        "after a judge in Ohio quashed his conviction. His lawyer said that a witness had lied. Prewitt thanked his "
        "family. He plans to open a bakery. The county will not appeal."
    )
    assert (found["releases"], found["captivities"]) == ([], [])


def test_talks_that_were_not_held():
    assert says("Armenia and Azerbaijan have not held direct talks this year.")["talks"] == []


def test_the_dead_are_counted_apart():
    found = says("Azerbaijan freed 20 Armenian prisoners on Monday, and returned the bodies of 7 Armenian soldiers.")
    assert brief(found["releases"], "count", "bodies") == {(20, False), (7, True)}


def test_an_agreement_has_its_name_day_and_stage():
    found = says("Chad and Sudan signed the Abeche Accord on June 4, 2019, ending their border war.")
    assert brief(found["agreements"], "name", "date", "stage") == {("Abeche Accord", "2019-06-04", "reached")}


def test_we_are_the_speakers_side():
    found = says("IVO PARDAL, ELN SPOKESMAN: We freed 16 Colombian soldiers on Monday in a prisoner swap.")
    assert brief(found["releases"], "count", "by", "according_to") == {(16, "ELN", "Ivo Pardal")}


def test_the_models_claims_have_confidences_and_the_rules_keep_speech():
    found = says(SWAP["text"])
    ours = [each for name in ("releases", "captivities", "exchanges", "mediators") for each in found[name]]
    assert len(ours) >= 5
    assert all(each["reader"] == "model" and 0.4 <= each["confidence"] < 1 for each in ours)
    assert brief(found["statements"], "reader") == {("rules",)}


def test_a_long_article_is_read_to_its_end():
    filler = "Diplomats said that the talks on a ceasefire were hard, and that no deal was near. " * 150
    found = says(f"Armenia and Azerbaijan are at war. {filler}Armenia freed 23 Azerbaijani prisoners on Monday.")
    assert brief(found["releases"], "count", "by") == {(23, "Armenia")}


@pytest.mark.parametrize("article", [SWAP, TALKS], ids=lambda article: article["id"])
def test_a_fact_keeps_the_id_that_the_rules_give_it(article):
    def ids(reader):
        found = says(article["text"], article["date"], reader)
        return {item["id"] for items in found.values() for item in items if isinstance(item, dict)}

    assert ids("rules") <= ids("model")


def test_corrections_last_when_the_model_reads_a_store_again(tmp_path):
    with Store(tmp_path, reader="rules") as store:
        store.build(Article(**SWAP))
        (claim,) = store.query("SELECT ?claim { ?claim a pl:Release ; pl:count 30 }")
        store.correct({"action": "reject", "claim": str(claim[0]), "author": "Ines", "reason": "retracted"})
    with Store(tmp_path) as store:
        assert store.refresh().updated == 1
        assert [each["state"] for each in store.corrections()] == ["applied"]
        found = store.query("SELECT ?count ?reader { [] a pl:Release ; pl:count ?count ; pl:reader ?reader }")
        assert [(int(row[0]), str(row[1])) for row in found] == [(12, "model")]


def test_an_article_reads_the_same_after_any_other():
    swap, talks = Article(**SWAP), Article(**TALKS)
    assert list(extract_claims(swap, talks)) == list(extract_claims(talks, swap))[::-1]


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 15_000_000


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "It was the largest swap so far, with each side handing over 44 prisoners.",
            {(44, "Armenia"), (44, "Azerbaijan")},
        ),
        ("They swapped 60 captives, 30 on each side.", {(30, "Armenia"), (30, "Azerbaijan")}),
        (
            "Fifty Armenian soldiers were released. Baku received 12 Azerbaijani soldiers.",
            {(50, "Azerbaijan"), (12, "Armenia")},
        ),
        (
            "Baku freed 45 Armenians and Armenia freed the same number of Azerbaijanis.",
            {(45, "Azerbaijan"), (45, "Armenia")},
        ),
    ],
)
def test_both_figures_of_a_swap(sentence, expected):
    found = says(f"Armenia and Azerbaijan exchanged prisoners of war on Tuesday. {sentence}")["releases"]
    assert brief((each for each in found if each["by"]), "count", "by") == expected
