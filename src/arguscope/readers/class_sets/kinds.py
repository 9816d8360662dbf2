"""Whether a file is one document, a zip of many, or a table."""

import re
from pathlib import PurePosixPath
from typing import Literal
from zipfile import ZipFile

from arguscope.errors import InputError
from arguscope.readers.class_sets.headings import hints_at_essay, is_essay_heading, is_known_heading
from arguscope.readers.decoding import marked_encoding

Kind = Literal["document", "zip", "delimited", "jsonl"]

HEAD_BYTES = 4096
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_DOCUMENT_MARKS = (b"%PDF-", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", _OLD_OFFICE_MARK)
_DELIMITED_SUFFIXES = (".csv", ".tsv", ".tab")
_JSONL_SUFFIXES = (".jsonl", ".ndjson")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_ZIPPED_DOCUMENT_SUFFIXES = (".docx", ".odt", ".pages", ".key", ".numbers", ".pptx", ".epub")
_DOCUMENT_PARTS = re.compile(r"\[Content_Types\]\.xml|mimetype|word/document\d*\.xml|Index/.*\.iwa")


def kind_of(name: str, head: bytes) -> Kind:
    """Judged by a file's first bytes and its extension. A `zip` may yet be a docx or an xlsx."""
    suffix = _suffix(name)
    if suffix in (".ods", ".xls", ".numbers") or (
        suffix in _WORKBOOK_SUFFIXES and head.startswith(_OLD_OFFICE_MARK)
    ):
        raise InputError(
            "The spreadsheet is password-protected or in a format that is not read. "
            "Save it as XLSX or CSV, without a password."
        )
    if head.startswith(_ZIP_MARKS):
        return "zip"
    if not head.strip() or head.startswith(_DOCUMENT_MARKS):
        return "document"
    text = head.decode(marked_encoding(head) or "utf-8", errors="replace").lstrip()
    if suffix in _JSONL_SUFFIXES or re.match(r'(\[\s*)?\{\s*"', text):
        return "jsonl"
    if suffix in _DELIMITED_SUFFIXES or _opens_with_header(text):
        return "delimited"
    return "zip" if names_a_set(name) else "document"


def names_a_set(name: str) -> bool:
    """Whether the extension promises a zip or a workbook."""
    return _suffix(name) in (".zip", *_WORKBOOK_SUFFIXES)


def names_a_table(name: str) -> bool:
    return _suffix(name) in (*_DELIMITED_SUFFIXES, *_JSONL_SUFFIXES, *_WORKBOOK_SUFFIXES)


def is_workbook(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.NameToInfo


def is_zipped_document(name: str, archive: ZipFile) -> bool:
    return _suffix(name) in _ZIPPED_DOCUMENT_SUFFIXES or any(
        map(_DOCUMENT_PARTS.fullmatch, archive.namelist())
    )


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _opens_with_header(text: str) -> bool:
    """Excel saves tables as .txt too, and standard input has no extension."""
    first_line, second_line, *_ = [*text.splitlines(), "", ""]
    cells = re.split(r"[,;\t]", first_line)
    known = sum(map(is_known_heading, cells))
    if re.search(r"[,;] ", first_line) or len(cells) < 2 or not known:
        return False
    if known > 1 and any(map(is_essay_heading, cells)):
        return True
    # A name block may hold a tab too, but it has no prose behind one.
    second_cell = second_line.strip().partition("\t")[2]
    return any(map(hints_at_essay, cells)) and len(second_cell.split()) > 12
