"""How someone has done in their private games. No one else sees it."""

from dataclasses import dataclass

from data.database import Session
from engine.game import Outcome
from engine.values import PlayerId


@dataclass(frozen=True)
class PersonalRecord:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0


async def of(session: Session, player: PlayerId, game: str) -> PersonalRecord:
    row = await session.row(
        "SELECT played, won, streak, best_streak FROM personal_records WHERE player = ? AND game = ?",
        player,
        game,
    )
    return PersonalRecord(*row or ())


async def add(session: Session, player: PlayerId, game: str, outcome: Outcome) -> None:
    won = [one for one, place in outcome.places.items() if place == 0] == [player]
    await session.run(
        """INSERT INTO personal_records VALUES (?1, ?2, 1, ?3, ?3, ?3) ON CONFLICT DO UPDATE SET
               played = played + 1, won = won + ?3,
               streak = (streak + 1) * ?3, best_streak = max(best_streak, (streak + 1) * ?3)""",
        player,
        game,
        won,
    )
