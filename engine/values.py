"""The id of a player, which every part of the engine's state uses."""

from typing import NewType

PlayerId = NewType("PlayerId", int)
"""Our own id, never Discord's. People count up from 1 and computer players down from -1."""


def is_computer(player: PlayerId) -> bool:
    return player < 0
