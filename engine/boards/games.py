"""Every board game, by the key that is stored and typed."""

from collections.abc import Mapping
from typing import Any

from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.koom_valley import KOOM_VALLEY
from engine.boards.model import BoardGame
from engine.boards.thud import THUD

_GAMES: tuple[BoardGame[Any], ...] = (THUD, KOOM_VALLEY, STEALTH_CHESS)
BOARD_GAMES: Mapping[str, BoardGame[Any]] = {game.key: game for game in _GAMES}
