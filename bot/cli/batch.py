"""`cmo score --batch`: a line of JSON in, a line of JSON out."""

import io
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from bot.cli.failure import fail
from bot.onion.screens.card_errors import card_error_text
from bot.ui.text import say
from engine.cards import DECKS, Cards, Deck, DeckName
from engine.reading import CardError, read_cards, read_effects
from engine.scoring import Effects, arrange, runs

MAX_LINE = 65_536
_BYTE_ORDER_MARK = "\ufeff"


class _BadLine(ValueError):
    """A batch line that is not in the format. Its text says how."""


def deck_named(name: object) -> Deck | None:
    return next((deck for known, deck in DECKS.items() if known == str(name).strip().lower()), None)


def score_file(paths: list[str]) -> None:
    if len(paths) > 1:
        fail(say("cards.batch.one_file"))
    with _open(paths[0]) as source:
        _score_lines(source)


def _open(path: str) -> io.BufferedReader:
    if path == "-":
        stdin = sys.stdin.buffer
        return stdin if isinstance(stdin, io.BufferedReader) else io.BufferedReader(io.BytesIO(stdin.read()))
    try:
        return open(path, "rb")
    except OSError as error:
        fail(say("cards.batch.unopened", path=path, reason=error.strerror))


def _score_lines(source: io.BufferedReader) -> None:
    """Answer every line, in order. Bad lines get an error as their answer and fail the command at the end."""
    failures, first_failure = 0, ""
    for number, line in enumerate(_lines(source), start=1):
        try:
            answer = _answer(line)
        except (_BadLine, CardError) as error:
            problem = card_error_text(error) if isinstance(error, CardError) else str(error)
            answer = {"error": problem}
            if line.strip():
                failures += 1
                first_failure = first_failure or say("cards.batch.line", number=number, problem=problem)
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()
    if failures:
        fail(say("cards.batch.failed", count=failures, first=first_failure))


def _lines(source: io.BufferedReader) -> Iterator[str]:
    """Each line, cut just past the limit so that no input can fill the memory."""
    # Windows PowerShell redirects as UTF-16.
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(2)[:2]), errors="replace")
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        yield line.removesuffix("\n")


def _answer(line: str) -> dict[str, Any]:
    hand, deck, effects = _request(line)
    arrangement = arrange(hand, deck, effects)
    return {
        "groups": [{"kind": one.kind, "nulls": one.nulls, "cards": one.cards} for one in arrangement.groups],
        "spare": [one.card for one in arrangement.spare],
        "runs": runs(hand, deck, effects),
    }


def _request(line: str) -> tuple[Cards, Deck, Effects]:
    if len(line) > MAX_LINE:
        raise _BadLine(say("cards.batch.long_line", limit=MAX_LINE))
    if not line.strip():
        raise _BadLine(say("cards.batch.blank"))
    try:
        request = json.loads(line.lstrip(_BYTE_ORDER_MARK))
    except (ValueError, RecursionError):
        raise _BadLine(say("cards.batch.not_json")) from None
    if not isinstance(request, dict) or "cards" not in request:
        raise _BadLine(say("cards.batch.not_object"))
    given = {key: value for key, value in request.items() if value is not None}
    if (deck := deck_named(given.get("deck", DeckName.STANDARD))) is None:
        raise _BadLine(say("cards.batch.deck"))
    if (cards := _as_text(given.get("cards"))) is None:
        raise _BadLine(say("cards.batch.cards"))
    if (effects := _as_text(given.get("effects", []))) is None:
        raise _BadLine(say("cards.batch.effects"))
    # In a batch each word is an effect's name, so "wild archchancellor" is two of them.
    return read_cards(cards, deck), deck, read_effects(re.sub(r"\s", ",", effects))


def _as_text(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ",".join(value)
    return value if isinstance(value, str) else None
