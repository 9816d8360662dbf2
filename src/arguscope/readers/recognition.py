"""Which reader a file needs, told from its content. Readers are imported on first use."""

import re
from collections.abc import Callable

from arguscope.errors import InputError
from arguscope.readers.blocks import Block
from arguscope.readers.limits import Limits
from arguscope.readers.plain_text import read_plain_text

_PDF = re.compile(rb"(?:.{0,1024}?[\r\n]|\xef\xbb\xbf|\s*)%PDF-\d", re.DOTALL)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_NOT_DOCUMENTS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP"
    rb"|\0...ftyp(?:hei|mif|avif)": (
        "The file is an image, not a text document. Supply the original document, or run OCR."
    ),
    rb"\0...ftyp|ID3[\2-\4]|OggS\0|RIFF....(?:WAVE|AVI )|\x1a\x45\xdf\xa3": (
        "The file is a recording, not a text document. Supply the essay as docx, PDF or text."
    ),
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ": (
        "The file is a compressed archive that Arguscope cannot open. Unpack it first."
    ),
    rb'\s*\{.{0,400}"doc_id"': (
        "The file is a link to a Google document and holds no text. Download the essay as docx."
    ),
    rb"(?:MIME-Version:|From: <Saved by).{0,400}multipart/related": (
        "The file is a web archive (mht). Save it as docx, PDF or a plain web page."
    ),
    rb"(?:\xef\xbb\xbf)?<\?xml.{0,400}<(?:office:document|w:wordDocument|pkg:package|svg)\b": (
        "The file is in an XML format that Arguscope does not read. Save it as docx, odt or PDF."
    ),
}
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!--|!doctype\s+html|(?:html|head|body|meta|title|style|link|p"
    r"|div|span|h[1-6]|article|section|main|header|table|ul|ol|br|pre|b|strong|center|font)[\s/>])",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(
    r"^#{1,6} +\S|^[^\n]+\n={3,}\s*$|\A---\r?\n\w+:|\*\*\w[^*\n]{0,300}\*\*"
    r"|\]\((?:https?:|www\.)|^\[\^\w+\]:",
    re.MULTILINE,
)
_CANVAS_PAGE = re.compile(r"_\d+_text\.html$")
_SAMPLE = 100_000


def binary_reader(data: bytes) -> Callable[[bytes, Limits], list[Block]] | None:
    """The reader of a docx, odt or PDF; None for what may be text."""
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _read_package
    if data.startswith(_COMPOUND_FILE):
        raise InputError(_about_compound_file(data))
    if _PDF.match(data[:2048]):
        from arguscope.readers.pdf import read_pdf

        return read_pdf
    for signature, message in _NOT_DOCUMENTS.items():
        if re.match(signature, data[:1024], re.DOTALL):
            raise InputError(message)
    return None


def text_reader(text: str, source: str | None) -> Callable[[str, Limits], list[Block]]:
    """The name only settles doubt: Markdown or HTML with little markup looks like plain text."""
    sample, name = text[:_SAMPLE].lstrip(), (source or "").lower()
    if sample.startswith("{\\rtf"):
        from arguscope.readers.rtf import read_rtf

        return read_rtf
    markdown = name.endswith((".md", ".markdown"))
    named_html = name.endswith((".html", ".htm")) and re.search(r"</\w+>|<br|<p>", sample)
    if named_html or (_HTML.match(sample) and not markdown):
        from arguscope.readers.html import read_canvas_page, read_html

        return read_canvas_page if _CANVAS_PAGE.search(name) else read_html
    if markdown or _MARKDOWN.search(sample):
        from arguscope.readers.markdown import read_markdown

        return read_markdown
    return read_plain_text


def _read_package(data: bytes, limits: Limits) -> list[Block]:
    from arguscope.readers.docx import read_docx
    from arguscope.readers.odt import read_odt
    from arguscope.readers.package import Package
    from arguscope.readers.zips import damaged

    package = Package(data, limits)
    try:
        if any(name.startswith("word/") for name in package.names):
            return read_docx(package)
        if "content.xml" in package.names:
            return read_odt(package)
    except RecursionError:
        raise damaged() from None
    if any(name.endswith((".iwa", "Index.zip", "index.xml")) for name in package.names):
        raise InputError("The file is an Apple Pages document. Export it from Pages as docx.")
    if any(name.startswith(("ppt/", "xl/")) for name in package.names):
        raise InputError(
            "The file is a presentation or a spreadsheet, not a text document. "
            "Save the essay as docx or PDF."
        )
    raise InputError(
        "The file is a zip archive, not a document that Arguscope reads. "
        "Unpack it, or export the essay as docx or PDF."
    )


def _about_compound_file(data: bytes) -> str:
    """Office keeps both its old formats and its encrypted new ones in this container."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return "The document is password-protected. Save a copy without the password."
    if "WordDocument".encode("utf-16-le") in data:
        return "The file is in the old Word format (.doc). Open it and save it as docx."
    return "The file is in an old Office format (.doc, .xls, .ppt). Save it as docx or xlsx."
