"""The number of ways to play on from a position, by which two programs' rules can be compared."""

from engine.boards.battle import Battle


def sequences(battle: Battle, plies: int) -> int:
    """Of exactly so many moves. One that ends the battle sooner is not counted."""
    if plies <= 1:
        return len(battle.legal) if plies else 1
    return sum(sequences(battle.play(move), plies - 1) for move in battle.legal)
