"""One made-up article, saved in every form and spelling."""

import csv
import gzip
import io
import json
import textwrap
import unicodedata
import zipfile
from email.message import EmailMessage
from html import escape

import docx
import fpdf
import xlsxwriter
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

TITLE, DATE, PUBLISHER = "Colombia and ELN swap captives", "2024-03-14", "Andes Wire"
URL = "https://wire.example/swap"
PARAGRAPHS = [
    "Colombia freed 30 ELN prisoners on Tuesday in a long-delayed prisoner exchange brokered by Cuba. "
    "In return, the ELN released 12 Colombian soldiers.",
    "“All twelve are in good health,” Colombian Defence Ministry spokeswoman Inés Muñoz told Reuters.",
    "Tomás Arriaga, the head of the ELN delegation, demanded that Colombia release 45 prisoners. "
    "The two sides signed a ceasefire in June 2023.",
    "Peace talks between Colombia and the ELN will resume in Havana next month, President Elena Barrios said.",
]
TEXT = "\n\n".join(PARAGRAPHS)
RECORD = {"title": TITLE, "date": DATE, "publisher": PUBLISHER, "url": URL, "text": TEXT}
DOCUMENT = f"{TITLE}\n\nBy Lena Okafor\n14 March 2024\nSource: {PUBLISHER}\n\n{TEXT}\n"
MARKUP = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in PARAGRAPHS)


def page(body=MARKUP, head=None, title=TITLE):
    head = head or f'<meta property="article:published_time" content="{DATE}T23:30:00-05:00">'
    return f"""<!DOCTYPE html><html><head><title>{title} | {PUBLISHER}</title>{head}
    <meta property="og:site_name" content="{PUBLISHER}"><link rel="canonical" href="{URL}"></head><body>
    <nav><a href="/">Home</a> <a href="/world">World</a></nav>
    <article><h1>{title}</h1>
    <figure><img src="a.jpg"><figcaption>Peru freed 99 prisoners in 2019.</figcaption></figure>
    {body}
    <p>Read more: <a href="/b">Chile frees 77 prisoners</a></p><p><a href="/c">Bolivia frees 55 prisoners</a></p>
    </article><footer><p>Copyright 2024 {PUBLISHER}. All rights reserved.</p></footer></body></html>"""


def rss(*items):
    return f"""<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
    <channel><title>{PUBLISHER}</title>{"".join(f"<item>{item}</item>" for item in items)}</channel></rss>"""


def table(rows, **dialect):
    csv.writer(output := io.StringIO(), **dialect).writerows(rows)
    return output.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(output := io.BytesIO(), {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()


def word(text=DOCUMENT):
    document = docx.Document()
    for paragraph in text.strip().split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(output := io.BytesIO())
    return output.getvalue()


def pdf(text=DOCUMENT, *, size="A4", leading=6, password=None):
    class Numbered(fpdf.FPDF):
        def header(self):
            self.set_font("Times", size=12)
            self.text(10, 6, "12/25/25, 9:14 AM")

        def footer(self):
            if size != "A4":
                self.set_y(-7)
                self.cell(text=f"Desk copy, page {self.page_no()}")

    document = Numbered(format=size)
    document.core_fonts_encoding = "cp1252"
    if password:
        document.set_encryption(password, password)
    document.add_page()
    for paragraph in text.strip().split("\n\n"):
        document.multi_cell(0, leading, paragraph, align="L")
        document.ln(leading)
    return bytes(document.output())


def warc(*answers, packed=False):
    writer = WARCWriter(output := io.BytesIO(), gzip=packed)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "test"}))
    for url, status, media_type, body in answers:
        headers = StatusAndHeaders(status, [("Content-Type", media_type)], protocol="HTTP/1.1")
        payload = io.BytesIO(body)
        writer.write_record(writer.create_warc_record(url, "response", payload, len(body), http_headers=headers))
    return output.getvalue()


def zipped(members):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()


def mhtml():
    message = EmailMessage()
    message.set_content(page(), subtype="html", cte="quoted-printable")
    message.make_related()
    return bytes(message)


def wrapped(width, gap="\n\n"):
    return DOCUMENT.replace(TEXT, gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS))


ROWS = [["Headline", "PUBLISHED", "Source", "Link", "Body"], list(RECORD.values())]
ENTRY = f"<title>{TITLE}</title><link>{URL}</link><pubDate>Thu, 14 Mar 2024 23:30:00 -0500</pubDate>"
CAPTURE = (URL, "200 OK", "text/html; charset=utf-8", page().encode())
API_RECORD = {"title": TITLE, "publishedAt": f"{DATE}T01:00:00+09:00", "source": {"name": PUBLISHER}, "content": MARKUP}

# Each of these reads as exactly the same title, date, publisher and text.
SAME_TEXT = {
    "plain.txt": DOCUMENT,
    "labelled.txt": f"Title: {TITLE}\nDate: March 14, 2024\nPublisher: {PUBLISHER}\n\n{TEXT}",
    "named 2024-03-14.txt": f"{TITLE}\nSource: {PUBLISHER}\n\n{TEXT}",
    "wrapped-40.txt": wrapped(40),
    "wrapped-72.txt": wrapped(72),
    "hyphenated.txt": wrapped(72).replace("30 ELN prisoners on", "30 ELN pris-\noners on"),
    "mail.txt": f"From: Lena Okafor\nSubject: {TITLE}\nSent: 14 March 2024\nSource: {PUBLISHER}\n\n{TEXT}",
    "sourced.txt": f"{TITLE}\nSource: {PUBLISHER}, 14 March 2024\nSource: {URL}\n412 words\n\nBody\n\n{TEXT}",
    "yaml.md": f"---\ntitle: {TITLE}\ndate: {DATE}\npublished: true\nsource: {PUBLISHER}\n---\n{TEXT}",
    "toml.md": f'+++\ntitle = "{TITLE}"\ndate = {DATE}\nsource = "{PUBLISHER}"\n+++\n{TEXT}',
    "marked.md": "# " + wrapped(60).replace("Cuba", "[Cuba](https://wire.example/cuba)").replace("30", "**30**"),
    "page.html": page(),
    "page.mhtml": mhtml(),
    "object.json": json.dumps(RECORD, indent=2),
    "array.json": json.dumps([RECORD]),
    "api.json": json.dumps({"status": "ok", "articles": [API_RECORD]}),
    "lines.jsonl": json.dumps({"title": TITLE, "date_publish": DATE, "outlet": PUBLISHER, "maintext": TEXT}) + "\n",
    "blocks.json": json.dumps(RECORD | {"text": [{"type": "p", "text": paragraph} for paragraph in PARAGRAPHS]}),
    "teaser.json": json.dumps(RECORD | {"text": "In brief.", "body": TEXT}),
    "printed-list.csv": table([ROWS[0], [*ROWS[1][:-1], repr(PARAGRAPHS)]]),
    "escaped.csv": table([ROWS[0], [*ROWS[1][:-1], TEXT.replace("\n", "\\n")]]),
    "comma.csv": table(ROWS),
    "semicolon.csv": table([["Press review"], [], *ROWS, ["", ""]], delimiter=";"),
    "tab.tsv": table(ROWS, delimiter="\t"),
    "unicode-text.txt": table(ROWS, delimiter="\t").encode("utf-16"),
    "book.xlsx": workbook(News=[["Press review"], [], *ROWS]),
    "feed.rss": rss(f"{ENTRY}<content:encoded>{escape(MARKUP)}</content:encoded>"),
    "feed.atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{PUBLISHER}</title><entry><title>{TITLE}</title>'
    f'<published>{DATE}T08:00:00Z</published><content type="html">{escape(MARKUP)}</content></entry></feed>',
    "print.pdf": pdf(),
    "double-spaced.pdf": pdf(leading=9),
    "word.docx": word(),
    "crawl.warc": warc(CAPTURE),
    "crawl.warc.gz": warc(CAPTURE, packed=True),
    "no-suffix": page(),
    "mark.txt": DOCUMENT.encode("utf-8-sig"),
    "utf-16.txt": DOCUMENT.encode("utf-16"),
    "utf-16-unmarked.txt": DOCUMENT.encode("utf-16-be"),
    "windows.txt": DOCUMENT.encode("cp1252"),
    "windows.html": page(head=f'<meta charset="utf-8"><meta name="date" content="{DATE}">').encode("cp1252"),
    "mojibake.txt": DOCUMENT.encode().decode("latin-1"),
    "windows-mojibake.txt": DOCUMENT.encode().decode("cp1252", "replace"),
    "crlf.txt": wrapped(72).replace("\n", "\r\n"),
    "cr.txt": DOCUMENT.replace("\n", "\r"),
    "spaces.txt": DOCUMENT.replace(" ELN", "\xa0ELN").replace("prisoners", "pri\u200bson\xaders"),
    "decomposed.txt": unicodedata.normalize("NFD", DOCUMENT),
}

# Each of these keeps its own punctuation or layout, and must give the same facts.
SAME_FACTS = {
    "one-line 2024-03-14.txt": " ".join(PARAGRAPHS),
    "booklet.pdf": pdf(size=(110, 90)),
    "no-blank-lines.txt": wrapped(72, "\n"),
    "dateline.txt": f"{TITLE}\n\nBOGOTA, March 14, 2024 (Andes Wire) - {TEXT}",
    **{
        f"quotes-{name}.txt": DOCUMENT.replace("“", opening).replace("”", closing)
        for name, (opening, closing) in {
            "straight": '""',
            "single": "‘’",
            "apostrophes": "''",
            "guillemets": "«»",
            "german": "„“",
            "tex": ("``", "''"),
        }.items()
    },
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def packed(name, content):
    """The file as it is, and in each kind of container."""
    data = as_bytes(content)
    return {name: data, f"{name}.gz": gzip.compress(data), f"{name}.zip": zipped({f"folder/{name}": data})}
