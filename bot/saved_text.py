"""A small file's text, however an editor or a shell has saved it."""

import json

from bs4.dammit import UnicodeDammit


def decoded(raw: bytes) -> str:
    # Not a statistical detector, which misreads a few short lines with one accent in them.
    return UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), "cp1252"]).unicode_markup or ""
