"""Tables, JSON and ids."""

import json

import pytest
from read.forms import PARAGRAPHS, PUBLISHER, TEXT, rss, table, workbook

from kg import Store

FIRST, SECOND, THIRD, _ = PARAGRAPHS


def texts(result):
    return [article.text for article in result.articles]


def test_other_columns_are_mapped(read_file):
    rows = table([["Ref", "Text", "Write-up"], [7, "not this", TEXT]])
    article = read_file("a.csv", rows, columns={"text": "write-up", "id": "Ref"}).article
    assert (article.id, article.text) == ("7", TEXT)
    assert "no date column named 'Day' among: Ref" in read_file("a.csv", rows, columns={"date": "Day"}).problem.cause


@pytest.mark.parametrize(
    ("name", "content", "columns", "warning"),
    [
        ("a.csv", table([["Date (UTC)", "text"], ["2024-03-14", FIRST]]), {}, "--column 'date=Date (UTC)'"),
        (
            "a.json",
            json.dumps({"day": "2024-03-14", "text": FIRST}),
            {"date": "dya"},
            "no article has a date under 'dya'",
        ),
        ("a.json", json.dumps({"content": f"{FIRST}… [+2345 chars]"}), {}, "only the opening"),
    ],
    ids=["unknown date column", "mistyped key", "cut text"],
)
def test_what_is_left_unread_is_reported(read_file, name, content, columns, warning):
    assert [warning in given for given in read_file(name, content, columns=columns).warnings] == [True]


def test_two_feeds_that_number_their_entries_alike_share_no_id(read_file):
    feed = rss(f"<guid>1</guid><description>{FIRST}</description>")
    one, other = (read_file("a.rss", feed.replace(PUBLISHER, name)).article for name in ("One", "Other"))
    assert (one.url, one.id == other.id) == (None, False)


def test_a_nested_key_is_mapped(read_file):
    assert read_file("a.json", json.dumps([{"a": {"b": TEXT}}]), columns={"text": "a.b"}).article.text == TEXT


def test_what_exports_leave_in_cells_is_removed(read_file):
    rows = table([["id", "title", "text"], ["7.0", "<b>Swap</b> 👩\u200d🔧", f"\x1b[32m{FIRST}\x1b[0m"]])
    article = read_file("a.csv", rows).article
    assert (article.id, article.title, article.text) == ("7", "Swap 👩\u200d🔧", FIRST)


def test_a_very_long_cell(read_file):
    text = " ".join([FIRST] * 2_000)
    assert read_file("a.csv", table([["id", "text"], ["a", text]])).article.text == text


@pytest.mark.parametrize("bad", ['b,"Not closed', "b,Commas, not quoted", 'b,"Not "doubled" here"'])
def test_a_broken_row_costs_that_row_alone(read_file, bad):
    result = read_file("a.csv", f'id,text\na,"{FIRST}"\n{bad}\nc,"{THIRD}"\n')
    assert (texts(result), result.problem.where[-7:]) == ([FIRST, THIRD], "a.csv:3")


def test_tsv_that_quotes_nothing(read_file):
    text = '"They are well," the envoy said.'
    assert read_file("a.tsv", f"id\ttext\na\t{text}\n").article.text == text


def test_one_column_of_unquoted_prose(read_file):
    assert texts(read_file("a.csv", f"text\n{FIRST}\n{THIRD}\n")) == [FIRST, THIRD]


def test_every_sheet_with_articles_is_read(read_file):
    result = read_file("a.xlsx", workbook(Notes=[["By the desk"]], A=[["text"], [FIRST]], B=[["body"], [THIRD]]))
    assert (texts(result), result.problem.skipped, result.problem.where[-7:]) == ([FIRST, THIRD], True, "[Notes]")


def test_a_cell_that_excel_cut_is_reported(read_file):
    (warning,) = read_file("a.xlsx", workbook(A=[["text"], [(TEXT * 100)[:32_767]]])).warnings
    assert "cut off" in warning


@pytest.mark.parametrize(
    "written",
    [
        '[{"text": %s, "date": NaN}, {"text": %s},]',
        '{"text": %s}{"text": %s}',
        '```json\n// Two reports\n[{"text": %s}, {"text": %s}]\n```',
        '{"text": %s}\n{"text": %s}\n',
        '{"a": {"text": %s}, "b": {"text": %s}}',
        '{"hits": {"hits": [{"_source": {"body": %s}}, {"_source": {"body": %s}}]}}',
        '{"title": "Feed", "items": [{"content_text": %s}, {"paragraphs": [%s]}]}',
    ],
)
def test_shapes_of_json(read_file, written):
    result = read_file("a.json", written % (json.dumps(FIRST), json.dumps(THIRD)))
    assert (texts(result), result.problems) == ([FIRST, THIRD], [])


def test_json_that_is_cut_short_gives_what_precedes_the_break(read_file):
    result = read_file("a.json", json.dumps({"articles": [{"text": FIRST}, {"text": THIRD}]}, indent=1)[:-40])
    assert (texts(result), result.problem.where[-8:]) == ([FIRST], "a.json:7")


def test_an_item_without_text_is_named(read_file):
    result = read_file("a.json", json.dumps([{"text": FIRST}, {"blurb": SECOND}], indent=1))
    assert "a.json:5: no text column among: blurb" in str(result.problem)


def test_one_name_in_two_folders_keeps_both(save, tmp_path):
    save("in/a/report.txt", FIRST)
    save("in/b/report.txt", THIRD)
    save("in/c/report.txt", THIRD)
    with Store(tmp_path / "in/store") as store:
        report = store.build(tmp_path / "in")
        assert str(report) == "2 added, 0 updated, 1 unchanged, 0 skipped, 0 failed"
        assert ["'report~2'" in warning for warning in report.warnings] == [True]
        assert store.build(tmp_path / "in").unchanged == 3
        report = store.build(save("later/report.txt", SECOND))
    assert (report.updated, report.warnings) == (1, ["article report: replaced the stored one (new text)"])


def test_a_made_id_never_takes_a_given_one(read_file):
    rows = table([["id", "text"], ["a", FIRST], ["a~2", SECOND], ["a", THIRD]])
    assert [article.id for article in read_file("a.csv", rows).articles] == ["a", "a~2", "a~3"]
