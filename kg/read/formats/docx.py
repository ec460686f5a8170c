"""Word documents. The XML is read directly, because python-docx omits tracked insertions."""

import re
from zipfile import ZipFile

from lxml import etree

from kg.read.draft import Draft, File
from kg.read.formats.markup import Element
from kg.read.limits import read_whole
from kg.read.problem import NotAnArticle
from kg.read.text.heading import take_heading
from kg.read.text.wrapping import ends_sentence

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TITLES = ("title", "heading1")
_MAX_ABOVE_TITLE = 8


def read_docx(file: File) -> Draft:
    with ZipFile(file.stream) as archive, archive.open("word/document.xml") as part:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        tree = etree.fromstring(read_whole(part), parser)
    # Text boxes hold pull quotes, which repeat the article.
    etree.strip_elements(tree, "{*}del", "{*}moveFrom", "{*}txbxContent", with_tail=False)
    for row in list(tree.iter("{*}tr")):
        _join_label(row)
    styled = [(_style(paragraph), _text(paragraph)) for paragraph in tree.iter("{*}p")]
    kept = [(style, text) for style, text in styled if text.strip() and style != "caption"]
    if not kept:
        raise NotAnArticle("the document has no text; if it is a scan, run OCR on it first")
    text = "\n\n".join(text for _, text in kept)
    return take_heading(Draft(where=file.where, text=text, title=_title(kept)))


def _title(paragraphs: list[tuple[str, str]]) -> str | None:
    """The first paragraph in a title's style, if it is above the prose and is not the last."""
    for style, text in paragraphs[:-1][:_MAX_ABOVE_TITLE]:
        if style in _TITLES:
            return text
        if ends_sentence(text):
            break
    return None


def _join_label(row: Element) -> None:
    """Turns a cover sheet's cells "Date" and "3 May 2020" into "Date: 3 May 2020"."""
    paragraphs = row.findall("{*}tc/{*}p")
    if len(paragraphs) != 2 or not re.fullmatch(r"[A-Za-z ]{1,20}:?", _text(paragraphs[0])):
        return
    label, value = paragraphs
    texts = label.findall(".//{*}t")
    if texts:
        texts[-1].text = (texts[-1].text or "").rstrip(": ") + ": "
    label.extend(value)


def _style(paragraph: Element) -> str:
    style = paragraph.find("{*}pPr/{*}pStyle")
    return "" if style is None else "".join(style.attrib.values()).lower()


def _text(paragraph: Element) -> str:
    parts = []
    for node in paragraph.iterfind(".//{*}r/*"):
        name = etree.QName(node).localname
        parts.append(node.text if name == "t" else _CHARACTERS.get(name))
    return "".join(filter(None, parts))
