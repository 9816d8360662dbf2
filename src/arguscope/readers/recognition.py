"""The one table that recognises input files. A new format is a reader's module and a row here."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Literal

from arguscope.errors import InputError
from arguscope.readers.limits import DEFAULT_LIMITS, Limits
from arguscope.readers.table_headings import opens_with_header
from arguscope.readers.zips import open_zip
from arguscope.text import encoding_of

HEAD_BYTES = 131_072
_ZIP = rb"PK\x03\x04|PK\x05\x06"
# Office keeps both its old formats and its encrypted new ones in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Clues:
    """What a file is recognised by: its name, its first bytes and, of a zip, its members."""

    def __init__(self, name: str, stream: IO[bytes], limits: Limits = DEFAULT_LIMITS) -> None:
        self.name = name.lower()
        self.head = stream.read(HEAD_BYTES)
        if self.head.startswith(_COMPOUND_FILE):  # Its directory may come last.
            self.head += stream.read(limits.document_bytes)
        if not self.name.endswith((".zip", ".xlsx")):
            limits = limits.for_package()
        self.members = open_zip(stream, limits).namelist() if re.match(_ZIP, self.head) else []
        stream.seek(0)

    @cached_property
    def text(self) -> str:
        head = self.head[:HEAD_BYTES]
        return head.decode(encoding_of(io.BytesIO(head)), "replace").lstrip()


Test = Callable[[Clues], object]


@dataclass(frozen=True, slots=True)
class FileType:
    """A kind of file, which has a `reader` if it is one document that can be read.

    `reader` is a module of this package and its function, imported on first use. The function
    `takes` the file's bytes or its decoded text, and the limits, and gives blocks.
    `holds` is set for a class set. `refusal` says why the file cannot be read as a document.
    `is_result` marks what Arguscope writes, which a folder or a zip is read without.
    """

    name: str
    matches: Test
    reader: str | None = None
    takes: Literal["bytes", "text"] = "text"
    holds: Literal["files", "sheets", "rows", "objects"] | None = None
    refusal: str | None = None
    is_result: bool = False


def _starts(pattern: bytes) -> Test:
    return lambda clues: re.match(pattern, clues.head[:2048], re.DOTALL)


def _named(suffixes: str) -> Test:
    return lambda clues: clues.name.endswith(tuple(suffixes.split()))


def _has_member(pattern: str) -> Test:
    return lambda clues: any(re.fullmatch(pattern, name) for name in clues.members)


def _has_stream(name: str) -> Test:
    stored = name.encode("utf-16-le")
    return lambda clues: clues.head.startswith(_COMPOUND_FILE) and stored in clues.head


def _has_text(pattern: str) -> Test:
    return lambda clues: re.search(pattern, clues.text)


def _all(*tests: Test) -> Test:
    return lambda clues: all(test(clues) for test in tests)


def _any(*tests: Test) -> Test:
    return lambda clues: any(test(clues) for test in tests)


def _refused(what: str, matches: Test, remedy: str) -> FileType:
    return FileType(what, matches, refusal=f"The file is {what}. {remedy}")


_HTML = (
    r"(?i)\A(?:<\?xml[^>]*>\s*)?<(?:!--|!doctype\s+html|(?:html|head|body|meta|title|style|link|p"
    r"|div|span|h[1-6]|article|section|main|header|table|ul|ol|br|pre|b|strong|center|font)[\s/>])"
)
_MARKDOWN = (
    r"(?m)^#{1,6} +\S|^[^\n]+\n={3,}\s*$|\A---\r?\n\w+:|\*\*\w[^*\n]{0,300}\*\*"
    r"|\]\((?:https?:|www\.)|^\[\^\w+\]:|(?<!~)~~\w[^~\n]{0,900}~~(?!~)"
)
# A page has block tags. Without them, a text's line breaks are its paragraphs.
_BLOCK_TAG = r"(?i)<(?:!doctype|html|body|p|div|h[1-6]|li|table|pre|center)[\s>]"
_LEFT_BY_EDITOR = (
    r"(?i)(?<! )<br\s*/?>|<br\s*/?>(?! \w)|</(?:p|div|span|font|strong|em|del|li|[abisu])>"
    r"|&(?:#\d{2,6}|#x[\da-f]{2,5}|amp|quot|apos|nbsp|[lg]t|[lr][sd]quo|[mn]dash|hellip|.acute);"
    r"|_x000D_|\A[^\n]*?[.?!](?:(?:\\r)?\\n){1,2}[A-Z][^\n]*\s*\Z"
)
_REPORT = (
    r"(?s)\A(?:<!DOCTYPE html>.{0,2000}Arguscope</title>|<\?xml.{0,400}<title>Argument map"
    r'|<\?xml.{0,80}corpus="arguscope"|\{\s*"corpus": "arguscope"'
    r'|\{\s*"(?:nodes|AIF)":.*?"componentType"|(?:\[\s*)?\{\n\s*"schema": \d+,\s*"status"'
    r"|Student,(?:[\w ]+,){0,3}Source,(?:[\w ]+,){0,3}Status,"
    r"|== [^\n]* ==\n.{0,2000}?\n(?:\(1\) |Not analysed: )|1\t\S+\t(?:_\t_\t)?(?:O|B-\S+)\r?\n2\t)"
)
_LINK = (
    r"(?is)\A(?:\[InternetShortcut\]|\[Desktop Entry\]|<\?xml.{0,400}<key>URL</key>"
    r"|(?=<.{0,1500}\Z).*?http-equiv=.?refresh[^>]*url=)"
)
LINK_REFUSAL = "This is a link, not an essay. Download the essay as docx or PDF, and give that."
_IMAGE = (
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP"
    rb"|\0...ftyp(?:hei|mif|avif)"
)
_SAVE_AS_DOCUMENT = "Save the essay as docx, PDF or text."

# The first row that matches counts. Content comes first, and a name only settles doubt.
FILE_TYPES = (
    FileType("empty", lambda clues: not clues.head.strip(), "plain_text:read_plain_text"),
    FileType("docx", _has_member(r"word/document\d*\.xml"), "docx:read_docx", "bytes"),
    FileType(
        "xlsx",
        _has_member("xl/workbook.xml"),
        holds="sheets",
        refusal=f"The file is a spreadsheet, not a text document. {_SAVE_AS_DOCUMENT}",
    ),
    _refused(
        "a spreadsheet in a format that is not read",
        _named(".ods .xls .numbers"),
        "Save it as XLSX or CSV.",
    ),
    FileType("odt", _has_member("content.xml|encrypted-package"), "odt:read_odt", "bytes"),
    _refused(
        "an Apple Pages document",
        _any(_has_member(r"Index/.*\.iwa|Index\.zip"), _all(_starts(_ZIP), _named(".pages"))),
        "Export it from Pages as docx.",
    ),
    _refused(
        "a presentation, or another kind of document that is not read",
        _has_member(r"ppt/.*|mimetype|\[Content_Types\]\.xml"),
        _SAVE_AS_DOCUMENT,
    ),
    FileType(
        "zip",
        _starts(_ZIP),
        holds="files",
        refusal="The file is a zip archive, not a document that Arguscope reads. "
        "Unpack it, or export the essay as docx or PDF.",
    ),
    _refused(
        "password-protected", _has_stream("EncryptedPackage"), "Save a copy without the password."
    ),
    _refused(
        "in the old Word format (.doc)", _has_stream("WordDocument"), "Open it and save it as docx."
    ),
    _refused(
        "in an old Office format (.doc, .xls, .ppt)",
        _starts(_COMPOUND_FILE),
        "Save it as docx or xlsx.",
    ),
    FileType(
        "pdf", _starts(rb"(?:.{0,1024}?[\r\n]|\xef\xbb\xbf|\s*)%PDF-\d"), "pdf:read_pdf", "bytes"
    ),
    FileType("rtf", _starts(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"), "rtf:read_rtf", "bytes"),
    _refused(
        "an image, not a text document",
        _starts(_IMAGE),
        "Supply the original document, or run OCR.",
    ),
    _refused(
        "a recording, not a text document",
        _starts(rb"\0...ftyp|ID3[\2-\4]|OggS\0|RIFF....(?:WAVE|AVI )|\x1a\x45\xdf\xa3"),
        _SAVE_AS_DOCUMENT,
    ),
    _refused(
        "a compressed archive that Arguscope cannot open",
        _starts(rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ"),
        "Unpack it first.",
    ),
    _refused(
        "a link to a Google document and holds no text",
        _all(_starts(rb'\s*\{.{0,400}"doc_id"'), _any(_named(".gdoc"), _has_text('"email"'))),
        "Download the essay as docx.",
    ),
    _refused(
        "a web archive (mht)",
        _starts(rb"(?:MIME-Version:|From: <Saved by).{0,400}multipart/related"),
        "Save it as docx, PDF or a plain web page.",
    ),
    FileType(
        "report",
        _any(_has_text(_REPORT), _named(".argdown")),
        refusal="The file is one of Arguscope's own reports. Give the essay itself.",
        is_result=True,
    ),
    _refused(
        "in an XML format that Arguscope does not read",
        _has_text(r"(?s)\A<\?xml.{0,400}<(?:office:document|w:wordDocument|pkg:package|svg)\b"),
        _SAVE_AS_DOCUMENT,
    ),
    _refused("brat's annotations", _named(".ann"), "Give the .txt beside it instead."),
    FileType(
        "link",
        _any(_has_text(_LINK), _named(".url .webloc .lnk .gdoc")),
        refusal=LINK_REFUSAL,
    ),
    FileType(
        "records",
        _has_text(r'\A\{"schema": ?\d+, ?"status"'),
        holds="objects",
        refusal="The file holds Arguscope's own records. Give the essay itself.",
        is_result=True,
    ),
    FileType(
        "jsonl", _any(_named(".jsonl .ndjson"), _has_text(r'\A(\[\s*)?\{\s*"')), holds="objects"
    ),
    FileType(
        "csv",
        _any(_named(".csv .tsv .tab"), lambda clues: opens_with_header(clues.text)),
        holds="rows",
    ),
    _refused("damaged or incomplete", _named(".zip .xlsx .xlsm"), "Save or download it again."),
    FileType(
        "receipt",
        _has_text(r"\AName: .*\)\s+Assignment: .*\s+Date Submitted: (?s:.*)\nSubmission Field:"),
        "blackboard:read_receipt",
    ),
    FileType("markdown", _named(".md .markdown"), "markdown:read_markdown"),
    FileType(
        "html",
        _all(_any(_has_text(_HTML), _named(".html .htm")), _has_text(_BLOCK_TAG)),
        "html:read_html",
    ),
    FileType("markdown", _has_text(_MARKDOWN), "markdown:read_markdown"),
    FileType("tagged text", _has_text(_LEFT_BY_EDITOR), "html:read_tagged_text"),
    FileType("text", lambda clues: True, "plain_text:read_plain_text"),
)


def recognise(clues: Clues) -> FileType:
    """The type of a file that may be a class set."""
    return next(file_type for file_type in FILE_TYPES if file_type.matches(clues))


def recognise_document(clues: Clues) -> FileType:
    """The type of a file that has to be one document. Anything else is refused."""
    found = next(t for t in FILE_TYPES if (t.reader or t.refusal) and t.matches(clues))
    if found.refusal:
        raise InputError(found.refusal)
    return found


def recognise_text(text: str, name: str) -> FileType:
    """The markup of a text that was typed or pasted."""
    # The space keeps it from passing for the signature of a binary file.
    clues = Clues(name, io.BytesIO(b" " + text[:HEAD_BYTES].encode()))
    textual = (t for t in FILE_TYPES if t.name == "rtf" or (t.reader and t.takes == "text"))
    return next(file_type for file_type in textual if file_type.matches(clues))
