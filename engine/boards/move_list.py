"""A game written as a plain list of its moves."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import Any
from unicodedata import normalize

from engine.boards.battle import Battle
from engine.boards.model import BadMove, BoardGame, BoardMove

LONGEST_RECORD = 200_000
MOST_WORDS = 3
"""In one move, once its dashes and crosses are closed up: `troll F7 D5`."""

_UNSEEN = str.maketrans(dict.fromkeys("\0\x1a\ufeff\u200b"))
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_SCORE = r"(?:1-0|0-1|1/2-1/2|1⁄2-1⁄2)(?![^\s,;|\"])"
_NUMBER = r"[1-9][0-9]*(?:[.):]+|(?!\S))"
_BETWEEN_MOVES = re.compile(rf"[,;|\"]|(?<![^\s,;|\"])(?:{_SCORE}|{_NUMBER}|\.\.\.)")
_JOINER = re.compile(r"[-‐‒–—−→>x×=]+|to|takes|taking|and", re.IGNORECASE)
_GOES_ON = re.compile(r"[-‐‒–—−→>x×=].*|to|takes|taking|and|all|none|e\.p\.", re.IGNORECASE)


class RecordReason(StrEnum):
    RECORD_TOO_LONG = auto()


class BadRecord(BadMove):
    """A refusal with its place: the line and, unless it is the set-up's fault, the move's number and text."""

    def __init__(self, cause: BadMove, line: int, number: int = 0, typed: str = "") -> None:
        super().__init__(cause.reason, **cause.blanks)
        self.line = line
        self.number = number
        self.typed = typed


def folded(text: str) -> str:
    """With ordinary letters for wide or ornate ones."""
    # A character at a time, since normalising sorts a run of accents in time that grows as its square.
    return text if text.isascii() else "".join(normalize("NFKC", sign) for sign in text)


def lines(text: str, comment: str | None = "#") -> Iterator[tuple[int, str]]:
    """Each that says something, with its number. One that begins with `comment` is left out."""
    if len(text) > LONGEST_RECORD:
        raise BadMove(RecordReason.RECORD_TOO_LONG, count=LONGEST_RECORD)
    for number, line in enumerate(_LINE_END.split(text.translate(_UNSEEN)), start=1):
        if (plain := folded(line).strip()).strip(',;"') and not (comment and plain.startswith(comment)):
            yield number, plain


def write_moves(battle: Battle) -> str:
    return "".join(f"{move.text}\n" for move in battle.moves)


def read_moves(game: BoardGame[Any], text: str, house: Iterable[str] = ()) -> Battle:
    battle = Battle.begin(game, house)
    for number, line in lines(text):
        battle = play_line(battle, number, line)
    return battle


def play_line(battle: Battle, number: int, line: str) -> Battle:
    for part in _BETWEEN_MOVES.split(line):
        try:
            battle = _play_words(battle, number, _words(part))
        except BadRecord as error:
            # It may be one move of many squares, such as a trample's route.
            try:
                battle = battle.play(read_recorded(battle, part))
            except BadMove:
                raise error from None
    return battle


def read_recorded(battle: Battle, typed: str) -> BoardMove:
    move = battle.read(typed)
    battle.game.check_recorded(typed, move)
    return move


def _words(part: str) -> list[str]:
    """Whatever a dash, a cross or a `to` joins is one."""
    words: list[list[str]] = []
    for word in part.split():
        if words and (_GOES_ON.fullmatch(word) or _JOINER.fullmatch(words[-1][-1])):
            words[-1].append(word)
        else:
            words.append([word])
    return [" ".join(word) for word in words]


def _play_words(battle: Battle, line: int, words: list[str]) -> Battle:
    at = 0
    while at < len(words):
        move, used = _first_move(battle, line, words[at : at + MOST_WORDS])
        battle, at = battle.play(move), at + used
    return battle


def _first_move(battle: Battle, line: int, words: list[str]) -> tuple[BoardMove, int]:
    """The fewest words that make a move, and how many they are."""
    errors = []
    for used in range(1, len(words) + 1):
        typed = " ".join(words[:used])
        try:
            return read_recorded(battle, typed), used
        except BadMove as error:
            errors.append(BadRecord(error, line, len(battle.moves) + 1, typed))
    # Half a move cannot be read at all, so the first attempt that could be read has the best reason.
    raise next((error for error in errors if error.reason is not battle.game.unreadable), errors[0])
