"""The article in a page, as different publishing systems set it."""

import json

import pytest
from read.forms import DATE, MARKUP, PARAGRAPHS, PUBLISHER, TEXT, TITLE, URL, page

HEADLINE = f"<h1>{TITLE}</h1>"


def bare(body, head=f"<title>{TITLE} - Andes Post</title>"):
    return f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>"


def linked(*nodes):
    return f'<script type="application/ld+json">{json.dumps({"@graph": nodes})}</script>'


@pytest.mark.parametrize(
    ("top", "tab"),
    [
        (f'<h1 class="site-title"><a href="/">Andes Post</a></h1><article><h2>{TITLE}</h2>', f"{TITLE} - Andes Post"),
        (f"<header><h1>Andes Post</h1></header><article>{HEADLINE}", "Andes Post"),
        (f"<h1>World</h1><article><h2>{TITLE}</h2>", f"{TITLE} - Andes Post"),
        (f"<article><h1><span>Exclusive</span><span>{TITLE}</span></h1>", TITLE),
        (f"<article><h1>{TITLE.replace(' swap', '<br>swap')}</h1>", "News"),
        ("<article>", f"Andes Post | {TITLE}"),
    ],
)
def test_the_headline_is_not_the_name_of_the_site_or_section(read_file, top, tab):
    article = read_file("a.html", bare(f"{top}{MARKUP}</article>", f"<title>{tab}</title>")).article
    assert (article.title, article.text) == (TITLE, TEXT)


@pytest.mark.parametrize(
    ("shown", "date"),
    [
        (f'<time class="updated" datetime="2024-04-20"></time><time datetime="{DATE}"></time>', DATE),
        (f'<a href="/swap" rel="bookmark"><time datetime="{DATE}T10:00">Thursday</time></a>', DATE),
        ("<div><span>Lena Okafor</span> <span>March 14, 2024 10:32 AM</span></div>", DATE),
        (f'<span itemprop="datePublished" content="{DATE}"></span>', DATE),
        ('<meta name="pubdate" content="20240314">', DATE),
        (
            linked({"@type": "Article", "datePublished": "0001-01-01"}, {"@type": "WebPage", "datePublished": DATE}),
            DATE,
        ),
        ('<link rel="canonical" href="https://old.example/20250101120000/https://a.example/2024/03/14/a">', DATE),
        ("<p>The truce was signed on 9 June 2023.</p>", None),
        ('<div>Updated <time datetime="2024-04-20">20 April</time></div>', None),
        ('<div class="relatedStories"><time datetime="2019-01-02">2 January</time></div>', None),
    ],
)
def test_the_date_is_the_articles_and_not_the_mastheads(read_file, shown, date):
    masthead = '<header><time class="date" datetime="2025-12-05">Friday</time></header>'
    assert read_file("a.html", bare(f"{masthead}<article>{HEADLINE}{shown}{MARKUP}</article>")).article.date == date


@pytest.mark.parametrize(
    "body",
    [
        f"<div>Menu</div></body></html><article>{HEADLINE}{MARKUP}</article>",
        f"<main><article>{HEADLINE}{MARKUP}</article><article><h1>Next</h1>{MARKUP.upper()}</article></main>",
        f"<article>{HEADLINE}{MARKUP.replace('Cuba', '<span class=related-topic>Cuba</span>')}</article>",
        f'<article>{HEADLINE}<div class="imageCaption">Peru freed 99 prisoners at this gate.</div>{MARKUP}</article>',
        f"<article>{HEADLINE}<p>{PARAGRAPHS[1]}</p></article>{linked({'@type': 'NewsArticle', 'articleBody': TEXT})}",
    ],
    ids=["stray end", "next story", "labelled word", "caption", "linked data"],
)
def test_the_text_is_whole_and_alone(read_file, body):
    assert read_file("a.html", bare(body)).article.text == TEXT


@pytest.mark.parametrize("prose", ["Sign up for the army, the posters say.", "Related talks - held in Quito - failed."])
def test_prose_that_starts_like_a_teaser_stays(read_file, prose):
    assert read_file("a.html", page(f"{MARKUP}<p>{prose}</p>")).article.text == f"{TEXT}\n\n{prose}"


def test_a_publisher_given_by_reference(read_file):
    head = linked({"@type": "Article", "publisher": {"@id": "#us"}}, {"@id": "#us", "name": PUBLISHER})
    assert read_file("a.html", bare(MARKUP, head)).article.publisher == PUBLISHER


def test_a_page_has_its_address_and_its_file_names_it(read_file):
    article = read_file("swap.html", page()).article
    assert (article.id, article.url) == ("swap", URL)


def test_the_publishers_own_day_wins_over_utc(read_file):
    head = linked({"@type": "NewsArticle", "datePublished": "2024-03-15T04:30:00Z"})
    assert read_file("a.html", page(head=head)).article.date == "2024-03-15"
    head += '<meta property="article:published_time" content="2024-03-14T23:30:00-05:00">'
    assert read_file("a.html", page(head=head)).article.date == "2024-03-14"


def test_a_page_without_a_date_stays_undated(read_file):
    head = '<meta property="article:modified_time" content="2025-01-01T00:00:00Z">'
    assert read_file("a.html", page(head=head)).article.date is None


def test_paragraphs_above_a_paywall_are_kept(read_file):
    first, *rest = (f'<div class="part"><p class="copy">{paragraph}</p></div>' for paragraph in PARAGRAPHS)
    assert read_file("a.html", page(f'<div class="teaser">{first}</div>{"".join(rest)}')).article.text == TEXT


def test_a_link_in_a_sentence_stays_and_a_box_of_teasers_goes(read_file):
    body = MARKUP.replace("Cuba", '<a class="related" href="/cuba">Cuba</a>')
    body += '<div class="related-stories"><p>Chile freed 8 prisoners.</p></div>'
    assert read_file("a.html", page(body)).article.text == TEXT


def test_a_declared_legacy_encoding(read_file):
    markup = page(f"<p>{PARAGRAPHS[0]} The envoy was Łukasz Wróbel.</p>", head='<meta charset="iso-8859-2">')
    assert "Łukasz Wróbel" in read_file("a.html", markup.encode("iso-8859-2")).article.text
