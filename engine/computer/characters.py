"""The computer players by id. Ids are stored in ledgers and tables, so they never change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.values import PlayerId


class Strength(StrEnum):
    EASY = "easy"
    STEADY = "steady"
    SHARP = "sharp"


@dataclass(frozen=True)
class Character:
    key: str
    strength: Strength


CHARACTERS: Mapping[PlayerId, Character] = {
    PlayerId(-1): Character("turnip", Strength.EASY),
    PlayerId(-2): Character("wobble", Strength.EASY),
    PlayerId(-3): Character("dumpling", Strength.EASY),
    PlayerId(-4): Character("thimble", Strength.STEADY),
    PlayerId(-5): Character("cobble", Strength.STEADY),
    PlayerId(-6): Character("tallow", Strength.STEADY),
    PlayerId(-7): Character("quill", Strength.SHARP),
    PlayerId(-8): Character("vinegar", Strength.SHARP),
    PlayerId(-9): Character("shallot", Strength.SHARP),
}


def free_character(strength: Strength, seated: Collection[PlayerId]) -> PlayerId:
    """One who is not at the table yet, as near the strength asked for as can be had."""
    levels = list(Strength)
    return min(
        (player for player in CHARACTERS if player not in seated),
        key=lambda player: abs(levels.index(CHARACTERS[player].strength) - levels.index(strength)),
    )
