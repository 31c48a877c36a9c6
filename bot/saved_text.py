"""A small file's text, however an editor or a shell has saved it."""

import logging
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from bs4.dammit import UnicodeDammit

# Its warning of a file that is no text would come before our own, which names the file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_UTF_16_MARKS = BOM_UTF16_LE, BOM_UTF16_BE
_ONE_BYTE_LINE = re.compile(rb"[ -~]{12}\r?\n|[ -~]{12}\Z")


class BadEncoding(ValueError):
    """Its text follows the file's name."""


def decoded(raw: bytes) -> str:
    """UTF-8, Windows-1252, or UTF-16 with its byte order mark. Raises `BadEncoding`."""
    if raw in _UTF_16_MARKS:
        return ""
    # Not a statistical detector, which misreads a few short lines with one accent in them.
    read = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"])
    text, encoding = read.unicode_markup or "", read.original_encoding
    if raw.startswith(_UTF_16_MARKS) and _ONE_BYTE_LINE.search(raw):
        raise BadEncoding("mixes UTF-16 with another encoding. Save it as UTF-8.")
    if "\0" in text:
        raise BadEncoding("has UTF-16 with no byte order mark, as PowerShell's >> appends. Save it as UTF-8.")
    if encoding == "cp1252" and any(_is_utf_8(line) for line in raw.splitlines() if not line.isascii()):
        raise BadEncoding("mixes UTF-8 with another encoding. Save it as UTF-8.")
    return text


def _is_utf_8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line
