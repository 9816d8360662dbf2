"""The zip of XML parts that a docx or an odt is, opened within bounds of time and memory."""

import codecs
import io
import zipfile
import zlib
from typing import TypeAlias

from lxml import etree

from arguscope.errors import InputError
from arguscope.readers.limits import MEGABYTE, Limits

Element: TypeAlias = etree._Element

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_DIRECTORY_ENTRY = b"PK\1\2"


class Package:
    def __init__(self, data: bytes, limits: Limits) -> None:
        # Counted before opening, as zipfile builds an object for every member.
        if data.count(_DIRECTORY_ENTRY) > max(limits.zip_members, Limits().zip_members):
            raise InputError(
                "The document has too many parts. "
                "Save a copy with the essay's text alone, or raise --max-zip-members."
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise damaged() from None
        if sum(member.file_size for member in self._zip.infolist()) > limits.zip_mb * MEGABYTE:
            raise InputError(
                f"The document is too large: it unpacks to more than {limits.zip_mb:g} MB. Save a "
                "copy with the essay's text alone, or raise --max-zip-mb and --max-document-mb."
            )
        self.names = self._zip.namelist()
        self._limits = limits
        self._bytes_read = self._tags_read = 0

    def xml(self, name: str) -> Element:
        """A part's tree. All the parts that are read share one allowance."""
        data = self.read(name)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16", "replace").encode()
        if b"<!DOCTYPE" in data:
            raise InputError(
                "The document declares XML entities, which are unsafe to expand. "
                "Open it in a word processor and save it again."
            )
        self._tags_read += data.count(b"<") + data.count(b"=")
        self._limits.check_markup(self._tags_read)
        parser = etree.XMLParser(
            encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
        )
        try:
            return etree.fromstring(data, parser)
        except etree.XMLSyntaxError:
            raise damaged() from None

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise damaged()
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise password_protected()
        # Office uses no other method, and zipfile unpacks the others without bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        self._bytes_read += member.file_size
        self._limits.check_size(self._bytes_read, "Unpacked, the document is")
        try:
            with self._zip.open(member) as part:
                # With a size given, a part that understates its own is not unpacked further.
                return part.read(member.file_size + 1)
        except _ZIP_ERRORS:
            raise damaged() from None


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between editions of a format."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value in any namespace; empty where it or the element is missing."""
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).rpartition("}")[2] == name), "")


def damaged() -> InputError:
    return InputError("The document is damaged or incomplete. Save or download it again.")


def password_protected() -> InputError:
    return InputError("The document is password-protected. Save a copy without the password.")
