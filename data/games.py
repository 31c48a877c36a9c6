"""Every game that can be stored, by its key."""

from collections.abc import Mapping
from typing import Any

from data.onion.game import StoredOnion
from data.table_record import StoredGame
from engine.table.game import ONION

GAMES: Mapping[str, StoredGame[Any]] = {ONION: StoredOnion()}
