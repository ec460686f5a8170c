"""Word documents. The XML is read directly, because python-docx omits text inserted as a tracked change."""

from zipfile import ZipFile

from lxml import etree

from kg.read.draft import Draft, File
from kg.read.formats.markup import Element
from kg.read.limits import whole
from kg.read.problem import NotAnArticle
from kg.read.text.heading import take_heading

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_docx(file: File) -> Draft:
    with ZipFile(file.stream) as archive, archive.open("word/document.xml") as part:
        tree = etree.fromstring(whole(part), etree.XMLParser(resolve_entities=False, no_network=True))
    # Text boxes hold pull quotes, which repeat the article.
    etree.strip_elements(tree, "{*}del", "{*}moveFrom", "{*}txbxContent", with_tail=False)
    styled = [(_style(paragraph), _text(paragraph)) for paragraph in tree.iter("{*}p")]
    kept = [(style, text) for style, text in styled if text.strip() and style != "caption"]
    if not kept:
        raise NotAnArticle("the document has no text; if it is a scan, run OCR on it first")
    title = kept[0][1] if kept[0][0] in ("title", "heading1") and len(kept) > 1 else None
    return take_heading(Draft(where=file.where, text="\n\n".join(text for _, text in kept), title=title))


def _style(paragraph: Element) -> str:
    style = paragraph.find("{*}pPr/{*}pStyle")
    return "" if style is None else "".join(style.attrib.values()).lower()


def _text(paragraph: Element) -> str:
    named = ((etree.QName(node).localname, node) for node in paragraph.iterfind(".//{*}r/*"))
    return "".join(node.text or "" if name == "t" else _CHARACTERS.get(name, "") for name, node in named)
