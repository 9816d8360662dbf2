"""PDFium unpacks a page without bound, so the size of each is measured beforehand."""

import base64
import re
import zlib
from contextlib import suppress
from math import prod

from arguscope.errors import InputError
from arguscope.readers.limits import MEGABYTE, Limits

_STREAM_START = re.compile(rb">>\s{0,20}stream(?:\r\n?|\n)")
_NOT_DRAWING = re.compile(
    rb"/Subtype\s*/(?:Image|Type1C|CIDFont|OpenType|XML)|/Length1|/EmbeddedFile"
)
_FILTER = re.compile(rb"/(Flate|LZW|RunLength|ASCII85|ASCIIHex)Decode")
_BEST_RATIO = 1_400
_LZW_CLEAR, _LZW_END = 256, 257
# PDFium needs up to a hundred times the size of a page's drawing instructions.
_SHARE_OF_ONE_PAGE = 1 / 8
# Python is slow at all filters but Flate, so a byte of them uses up this much of the allowance.
_SLOW_FILTER_COST = 8


def check_unpacked_size(data: bytes, limits: Limits) -> None:
    largest = max(int(limits.document_bytes * _SHARE_OF_ONE_PAGE), MEGABYTE)
    allowance = max(limits.document_bytes, largest)
    position = 0
    while start := _STREAM_START.search(data, position):
        header = data[position : start.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", start.end())
        position = end if end >= 0 else len(data)
        if _NOT_DRAWING.search(header):
            continue
        # A filter may be named elsewhere in the file, and is then nearly always Flate.
        filters = _FILTER.findall(header) or [b"Flate"]
        packed = data[start.end() : position]
        size = _unpacked_size(packed, filters, largest)
        allowance -= size + _SLOW_FILTER_COST * len(packed) * (filters != [b"Flate"])
        if size > largest or allowance < 0:
            raise InputError(
                "The PDF is too large: it unpacks to far more than an essay needs. "
                "Save a copy with the essay's text alone.",
                "max_document_mb",
            )


def _unpacked_size(packed: bytes, filters: list[bytes], largest: int) -> int:
    """The greatest size on the way through the filters, measured up to `largest`."""
    size = len(packed)
    for index, name in enumerate(filters):
        if size > largest:
            break
        if name in (b"LZW", b"RunLength"):
            # These are counted, not unpacked, so a filter after them is taken at its worst.
            counted = _lzw_size(packed, largest) if name == b"LZW" else _run_length_size(packed)
            return max(size, counted * prod(_BEST_RATIO for _ in filters[index + 1 :]))
        with suppress(ValueError, zlib.error):
            packed = _unpacked(packed, name, largest + 1)
        size = max(size, len(packed))
    return size


def _unpacked(packed: bytes, name: bytes, max_size: int) -> bytes:
    if name == b"ASCII85":
        return base64.a85decode(packed.strip(), adobe=True)
    if name == b"ASCIIHex":
        return bytes.fromhex(b"".join(packed.partition(b">")[0].split()).decode())
    return zlib.decompressobj().decompress(packed, max_size)


def _lzw_size(packed: bytes, largest: int) -> int:
    """Each code stands for an earlier string and one more byte, so lengths are enough."""
    lengths = [1] * (_LZW_END + 1)
    size = previous = bits = count = 0
    for byte in packed:
        bits, count = (bits << 8) | byte, count + 8
        width = min((len(lengths) + 1).bit_length(), 12)
        if count < width:
            continue
        count -= width
        code, bits = divmod(bits, 1 << count)
        if code == _LZW_CLEAR:
            del lengths[_LZW_END + 1 :]
            previous = 0
            continue
        if previous and len(lengths) < 2**12:
            lengths.append(previous + 1)
        if code == _LZW_END or size > largest:
            break
        previous = lengths[min(code, len(lengths) - 1)]
        size += previous
    return size


def _run_length_size(packed: bytes) -> int:
    size = position = 0
    while position < len(packed) and (length := packed[position]) != 128:
        size += length + 1 if length < 128 else 257 - length
        position += length + 2 if length < 128 else 2
    return size
