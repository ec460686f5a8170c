"""Word documents. The XML is read directly, because python-docx omits text inserted as a tracked change."""

import re
from itertools import takewhile
from zipfile import ZipFile

from lxml import etree

from kg.read.draft import Draft, File
from kg.read.formats.markup import Element
from kg.read.limits import whole
from kg.read.problem import NotAnArticle
from kg.read.text.heading import take_heading
from kg.read.text.wrapping import ends_sentence

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TITLES = ("title", "heading1")
_MAX_ABOVE_TITLE = 8


def read_docx(file: File) -> Draft:
    with ZipFile(file.stream) as archive, archive.open("word/document.xml") as part:
        tree = etree.fromstring(whole(part), etree.XMLParser(resolve_entities=False, no_network=True))
    # Text boxes hold pull quotes, which repeat the article.
    etree.strip_elements(tree, "{*}del", "{*}moveFrom", "{*}txbxContent", with_tail=False)
    for row in list(tree.iter("{*}tr")):
        _join_label(row)
    styled = [(_style(paragraph), _text(paragraph)) for paragraph in tree.iter("{*}p")]
    kept = [(style, text) for style, text in styled if text.strip() and style != "caption"]
    if not kept:
        raise NotAnArticle("the document has no text; if it is a scan, run OCR on it first")
    top = takewhile(lambda pair: pair[0] in _TITLES or not ends_sentence(pair[1]), kept[:-1][:_MAX_ABOVE_TITLE])
    title = next((text for style, text in top if style in _TITLES), None)
    return take_heading(Draft(where=file.where, text="\n\n".join(text for _, text in kept), title=title))


def _join_label(row: Element) -> None:
    """A cover sheet has "Date" in one cell and the date in the next, and they are read as "Date: ..."."""
    paragraphs = row.findall("{*}tc/{*}p")
    if len(paragraphs) == 2 and re.fullmatch(r"[A-Za-z ]{1,20}:?", _text(paragraphs[0])):
        label, value = paragraphs
        for last in label.findall(".//{*}t")[-1:]:
            last.text = f"{(last.text or '').rstrip(': ')}: "
        label.extend(value)


def _style(paragraph: Element) -> str:
    style = paragraph.find("{*}pPr/{*}pStyle")
    return "" if style is None else "".join(style.attrib.values()).lower()


def _text(paragraph: Element) -> str:
    named = ((etree.QName(node).localname, node) for node in paragraph.iterfind(".//{*}r/*"))
    return "".join(node.text or "" if name == "t" else _CHARACTERS.get(name, "") for name, node in named)
