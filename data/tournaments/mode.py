"""A table that is played for a place in a tournament."""

from dataclasses import dataclass
from enum import StrEnum, auto

from data.database import Session
from data.table_record import Change, Mode
from data.tournaments import scoring
from engine.refusal import Refusal


class TournamentTableReason(StrEnum):
    TOURNAMENT_TABLE = auto()


@dataclass(frozen=True)
class TournamentTable(Mode):
    """Its tournament seats it, deals and stops it."""

    key = "tournament"
    lobby_seconds = 120
    seat_has_worth = True

    id: int
    name: str
    stage: int
    table: int
    tables: int
    """How many its stage has."""

    def check_has_host(self) -> None:
        raise Refusal(TournamentTableReason.TOURNAMENT_TABLE)

    async def saved(self, session: Session, change: Change) -> None:
        await scoring.follow_change(session, self.id, self.stage, self.table, change)


def in_tournament(mode: Mode) -> TournamentTable | None:
    return mode if isinstance(mode, TournamentTable) else None
