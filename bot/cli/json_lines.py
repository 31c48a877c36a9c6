"""What every `--batch` does: a line of JSON in, a line of JSON out."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from bot.cli.failure import fail
from bot.ui.text import say

MAX_LINE = 65_536
_BYTE_ORDER_MARK = "\ufeff"


class BadLine(ValueError):
    """A line that cannot be answered. Its text says why."""


def answer_lines(
    paths: list[str], answer: Callable[[object], dict[str, Any]], failed: Callable[[int, str], str]
) -> None:
    """Answer every line, in order. A bad one is answered with its error, and fails the command at the end.

    `failed` is given how many were bad, and the first.
    """
    if len(paths) > 1:
        fail(say("batch.one_file"))
    failures, first_failure = 0, ""
    with open_input(paths[0]) as source:
        for number, line in enumerate(_lines(source), start=1):
            try:
                reply = answer(_request(line))
            except BadLine as problem:
                reply = {"error": str(problem)}
                if line.strip():
                    failures += 1
                    first_failure = first_failure or say("batch.line", number=number, problem=problem)
            sys.stdout.write(json.dumps(reply) + "\n")
            sys.stdout.flush()
    if failures:
        fail(failed(failures, first_failure))


def open_input(path: str) -> io.BufferedReader:
    if path == "-":
        stdin = sys.stdin.buffer
        return stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(io.BytesIO(stdin.read()))
    try:
        return open(os.path.expanduser(path), "rb")
    except OSError as error:
        fail(say("batch.unopened", path=path, reason=error.strerror))


def _lines(source: io.BufferedReader) -> Iterator[str]:
    """Each line, cut just past the limit so that no input can fill the memory."""
    # Windows PowerShell redirects as UTF-16.
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(2)[:2]), errors="replace")
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        yield line.removesuffix("\n")


def _request(line: str) -> object:
    if len(line) > MAX_LINE:
        raise BadLine(say("batch.long_line", limit=MAX_LINE))
    if not line.strip():
        raise BadLine(say("batch.blank"))
    try:
        return json.loads(line.lstrip(_BYTE_ORDER_MARK))
    except (ValueError, RecursionError):
        raise BadLine(say("batch.not_json")) from None
