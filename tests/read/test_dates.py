import json
import os
from datetime import date

import pytest
from read.forms import TEXT, table, workbook

from kg import InputError
from kg.read import Input
from kg.read.text.dates import parse_date


@pytest.mark.parametrize(
    "written",
    [
        *("2020-09-23", "2020/9/23", "2020.09.23", "20200923", "20200923141500", "23/09/2020", "9/23/20", "23.9.2020"),
        *("2020-09-23T23:50:00-07:00", "2020-09-23 00:10:00+09:00", "Wed, 23 Sep 2020 23:50:00 -0700"),
        *("23 September 2020", "Sept. 23, 2020", "23rd of September, 2020", "23-Sep-20", "SEPTEMBER 23RD 2020"),
        *("Wednesday, September 23, 2020 at 9:15 p.m. EDT", "Published: Wed 23 Sep 2020 21.15 BST", "23\xa0Sep 2020"),
        *("1600862400", "1600862400000", "44097", "44097.75", "9/23/2020 9:15 PM", "Wed Sep 23 21:15:00 UTC 2020"),
    ],
)
def test_a_day_as_people_write_it(written):
    assert parse_date(written) == "2020-09-23"


@pytest.mark.parametrize(("written", "expected"), [("2020", "2020"), ("Sept 2020", "2020-09"), ("09/2020", "2020-09")])
def test_a_date_keeps_its_precision(written, expected):
    assert parse_date(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        *("Thursday", "Sept 23", "yesterday", "2020-02-30", "31/31/2020", "May 3 deal"),
        *("2020-13-01", "20201345", "2020-21", "Q3 2020", "10:30 2020"),
    ],
)
def test_what_is_no_date_is_never_guessed(written):
    with pytest.raises(InputError, match=written):
        parse_date(written)


def dated(*dates):
    return table([["id", "date", "text"], *([n, day, TEXT] for n, day in enumerate(dates))])


@pytest.mark.parametrize(
    ("other", "options", "day"),
    [
        ("25/09/2020", {}, "2020-09-03"),
        ("09/25/2020", {}, "2020-03-09"),
        ("2020-09-25", {"day_first": True}, "2020-09-03"),
        ("2020-09-25", {"day_first": False}, "2020-03-09"),
    ],
)
def test_a_later_row_or_an_option_settles_the_order(read_file, other, options, day):
    result = read_file("a.csv", dated("03/09/2020", other), **options)
    assert ([article.date for article in result.articles], result.warnings) == ([day, "2020-09-25"], [])


@pytest.mark.parametrize("others", [(), ("25/09/2020", "09/25/2020")])
def test_an_unsettled_order_is_reported_and_the_article_kept(read_file, others):
    result = read_file("a.csv", dated("03/09/2020", *others), date="2021-01-01")
    assert result.articles[0].date is None
    (warning,) = result.warnings
    assert all(part in warning for part in ("a.csv:2", "03/09/2020", "--day-first"))


def test_the_dateline_settles_the_order_of_a_text(read_file):
    assert read_file("a.txt", f"Date: 03/09/2020\n\nKABUL, Sept 3 (Wire) - {TEXT}").article.date == "2020-09-03"


@pytest.mark.parametrize("name", ["2020-09-23 swap", "swap_2020_09_23", "swap-20200923", "23 Sep 2020", "23.09.2020"])
def test_a_date_in_the_file_name(read_file, name):
    article = read_file(f"{name}.txt", TEXT, date="2021-01-01").article
    assert (article.id, article.date) == (name, "2020-09-23")


def test_the_name_of_an_export_does_not_date_its_articles(read_file):
    assert read_file("export-2020-09-23.jsonl", json.dumps({"text": TEXT})).article.date is None


def test_the_modification_time_is_no_date(save, reading):
    os.utime(path := save("a.txt", TEXT), (1_600_000_000, 1_600_000_000))
    assert reading(path).article.date is None


def test_options_fill_gaps_only(read_file):
    rows = table([["id", "date", "source", "text"], ["a", "2020-09-23", "Own", TEXT], ["b", "N/A", "", TEXT]])
    articles = read_file("a.csv", rows, date="1 May 2021", publisher="Given").articles
    assert [(a.date, a.publisher) for a in articles] == [("2020-09-23", "Own"), ("2021-05-01", "Given")]


def test_a_dateline_without_a_year_needs_one_from_the_user(read_file):
    text = f"KABUL, Sept 3 (Hill Wire) - {TEXT}"
    article = read_file("a.txt", text).article
    assert (article.date, article.publisher, article.text) == (None, "Hill Wire", text)
    assert read_file("a.txt", text, date="2020").article.date == "2020-09-03"


def test_a_date_cell_of_a_workbook(read_file):
    assert read_file("a.xlsx", workbook(News=[["date", "text"], [date(2020, 9, 3), TEXT]])).article.date == "2020-09-03"


def test_a_bad_option_is_refused_at_once():
    with pytest.raises(InputError, match="cannot be read"):
        Input("a.txt", date="soon")
