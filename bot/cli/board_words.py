"""What both forms of `cmo board` read and say."""

import re
from collections.abc import Iterable
from typing import Any

from bot.ui.names import one_line
from bot.ui.refusals import LONGEST_QUOTED, refusal_text
from bot.ui.text import say
from engine.boards.games import BOARD_GAMES
from engine.boards.model import BadMove, BoardGame


def game_named(name: object) -> BoardGame[Any] | None:
    return BOARD_GAMES.get(_key(str(name)))


def no_such_game() -> str:
    return say("board_cli.which_game", games=", ".join(BOARD_GAMES))


def house_rules(names: Iterable[str]) -> list[str]:
    return [_key(name) for given in names for name in given.split(",") if name.strip()]


def _key(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def why(error: BadMove) -> str:
    if "typed" in error.blanks:
        # Only its start is quoted, and tidying a long run of accents takes seconds.
        error.blanks = {**error.blanks, "typed": str(error.blanks["typed"])[: 4 * LONGEST_QUOTED]}
    return refusal_text(error, quote=str)


def bad_move(number: int, typed: str, error: BadMove) -> str:
    return say(
        "board_cli.bad_move", number=number, typed=one_line(typed[:LONGEST_QUOTED]), problem=why(error)
    )
