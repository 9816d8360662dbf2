"""PDFium unpacks a page without bound, so the size of each is measured beforehand."""

import base64
import re
import zlib

from arguscope.errors import InputError
from arguscope.readers.limits import MEGABYTE, Limits

_STREAM_START = re.compile(rb">>\s{0,20}stream\r?\n")
_NOT_DRAWING = re.compile(rb"/Subtype\s*/(?:Image|Type1C|CIDFont|OpenType)|/Length1|/EmbeddedFile")
# PDFium needs up to a hundred times the size of a page's drawing instructions.
_SHARE_OF_ONE_PAGE = 1 / 8
_BEST_DEFLATE_RATIO = 1_000
# Python decodes ASCII85 slowly, so each byte of it uses up this much of the allowance.
_ASCII85_COST = 8


def check_unpacked_size(data: bytes, limits: Limits) -> None:
    largest = max(int(limits.document_mb * MEGABYTE * _SHARE_OF_ONE_PAGE), MEGABYTE)
    allowance = max(limits.document_mb * MEGABYTE, largest)
    position = 0
    while start := _STREAM_START.search(data, position):
        header = data[position : start.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", start.end())
        position = end if end >= 0 else len(data)
        if _NOT_DRAWING.search(header):
            continue
        packed = data[start.end() : position]
        if b"/ASCII85Decode" in header and largest / _BEST_DEFLATE_RATIO < len(packed) <= largest:
            allowance -= _ASCII85_COST * len(packed)
            packed = _from_ascii85(packed)
        size = max(len(packed), _inflated_size(packed, largest + 1))
        allowance -= size
        if size > largest or allowance < 0:
            raise InputError(
                "The PDF is too large: it unpacks to far more than an essay needs. "
                "Save a copy with the essay's text alone, or raise --max-document-mb."
            )


def _from_ascii85(packed: bytes) -> bytes:
    try:
        return base64.a85decode(packed.strip(), adobe=True)
    except ValueError:
        return packed


def _inflated_size(packed: bytes, most: int) -> int:
    try:
        return len(zlib.decompressobj().decompress(packed, most))
    except zlib.error:
        return 0
