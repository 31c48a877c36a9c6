"""Every game that can be stored, by its key."""

from collections.abc import Collection, Mapping
from typing import Any

from data.boards.game import StoredBoards
from data.onion.game import StoredOnion
from data.table_record import StoredGame
from engine.boards.match_rules import TABLE_KEYS
from engine.table.game import ONION

GAMES: Mapping[str, StoredGame[Any]] = {
    ONION: StoredOnion(),
    **dict.fromkeys(TABLE_KEYS.values(), StoredBoards()),
}


def rivals(game: str) -> Collection[str]:
    """The keys of one game, of which a channel has one open table between them."""
    return [key for key, stored in GAMES.items() if stored is GAMES[game]]
