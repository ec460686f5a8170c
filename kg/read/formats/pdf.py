"""PDF with a text layer."""

import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kg.errors import InputError
from kg.read.draft import Draft, File
from kg.read.formats.pdf_layout import Line, as_paragraphs
from kg.read.limits import (
    MAX_CHARACTERS,
    MAX_PDF_PAGES,
    MEGABYTE,
    check_unpacked_size,
    read_whole,
    too_long,
)
from kg.read.problem import NotAnArticle
from kg.read.text.heading import take_heading

# It warns of fonts and colours, which do not matter here.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


def read_pdf(file: File) -> Draft:
    try:
        from pdfminer.pdfdocument import PDFEncryptionError
        from pdfminer.psexceptions import PSException
    except ImportError:
        raise InputError("reading PDF needs the extra `pdf`: install `parley-kg[pdf]`") from None
    data = read_whole(file.stream)
    _check_streams(data)
    try:
        text = as_paragraphs(list(_pages(data)))
    except PDFEncryptionError:
        raise InputError("the PDF is protected by a password") from None
    except PSException as error:
        raise InputError(f"a broken PDF: {str(error)[:200]}") from None
    if not text or text.count("(cid:") > len(text) / 50:
        raise NotAnArticle("a scan with no text layer; run OCR on it first")
    return take_heading(Draft(where=file.where, text=re.sub(r"\(cid:\d+\)", "", text)))


def _check_streams(data: bytes) -> None:
    """pdfminer unpacks a stream whole, so their sizes are measured first."""
    unpacked = 0
    for start in re.finditer(rb"(?<!end)stream\r?\n", data):
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            for at in range(start.end(), len(data), MEGABYTE // 100):
                unpacked += len(unpacker.decompress(data[at : at + MEGABYTE // 100]))
                check_unpacked_size(unpacked, len(data))
                if unpacker.eof:
                    break


def _pages(data: bytes) -> Iterator[list[Line]]:
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LAParams
    from pdfminer.pdfpage import PDFPage

    pages = PDFPage.get_pages(io.BytesIO(data), maxpages=MAX_PDF_PAGES + 1)
    if sum(1 for _ in pages) > MAX_PDF_PAGES:
        raise InputError(f"the PDF has more pages than the limit of {MAX_PDF_PAGES}")
    characters = 0
    for page in extract_pages(io.BytesIO(data), laparams=LAParams(all_texts=True)):
        lines = list(_lines(page, page.height))
        characters += sum(len(line.text) for line in lines)
        if characters > MAX_CHARACTERS:
            raise too_long()
        yield lines


def _lines(container: Any, page_height: float) -> Iterator[Line]:
    from pdfminer.layout import LTContainer, LTTextLine

    for child in container:
        if isinstance(child, LTTextLine):
            text = " ".join(child.get_text().split())
            if text:
                in_margin = not 0.08 < (child.y0 + child.y1) / 2 / page_height < 0.92
                yield Line(text, child.x0, child.x1, child.y0, child.height, in_margin)
        elif isinstance(child, LTContainer):
            yield from _lines(child, page_height)
