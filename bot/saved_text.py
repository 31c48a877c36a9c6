"""A small file's text, however an editor or a shell has saved it."""

import json
import logging

from bs4.dammit import UnicodeDammit

# Its warning of a file that is no text would come before our own, which names the file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decoded(raw: bytes) -> str:
    # Not a statistical detector, which misreads a few short lines with one accent in them.
    return UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), "cp1252"]).unicode_markup or ""
