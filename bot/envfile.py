"""Reading a `.env` file, however an editor or a shell has saved it."""

import io
from pathlib import Path

from dotenv.parser import parse_stream

from bot.saved_text import BadEncoding, decoded

LARGEST = 1_000_000


class BadSetting(Exception):
    """Its text is one line for the operator. It never quotes the file, which holds the token."""


def read_env_file(path: Path) -> dict[str, str]:
    """The values by their names in capitals. Empty ones are left out, and no file is an empty file."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > LARGEST:
        raise BadSetting(f"{path} is over a megabyte, which is too large to be the settings.")
    try:
        content = decoded(raw)
    except BadEncoding as error:
        raise BadSetting(f"{path} {error}") from None
    values = {}
    for binding in parse_stream(io.StringIO(_tidied(content))):
        if binding.error or (binding.key and binding.value is None):
            text = binding.original.string
            line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise BadSetting(f"Line {line} of {path} is not of the form NAME=value.")
        if binding.key and binding.value:
            values[binding.key.upper()] = binding.value
    return values


def _tidied(text: str) -> str:
    # Both are invisible, and come with text that is pasted or joined.
    lines = text.replace("\ufeff", "").replace("\u200b", "").splitlines()
    # No setting needs an escape, and "C:\new\cmo.db" must not gain a newline.
    return "\n".join(line.replace("\\", "\\\\") if _is_quoted(line) else line for line in lines)


def _is_quoted(line: str) -> bool:
    return line.partition("=")[2].lstrip().startswith(("'", '"'))
