"""The board games as storage sees them."""

from collections.abc import Iterator

from data import players
from data.boards import codec
from data.database import Session
from data.ids import TableId
from data.records import history
from data.table_record import Frozen, TableRecord
from engine.boards.match import Match
from engine.boards.match_rules import MatchRules
from engine.refusal import Refusal


class StoredBoards:
    rules = MatchRules()
    encode = staticmethod(codec.encode)
    decode = staticmethod(codec.decode)

    async def move_money(
        self, session: Session, before: Match, after: TableRecord[Match], now: float
    ) -> None:
        """None is played for."""

    async def record(self, session: Session, finished: TableRecord[Match], now: float) -> None:
        """Each battle is kept as the match that it left. No one saw anything that the others did not."""
        people = await players.people_among(session, finished.table.players)
        public = codec.encode(finished.table).encode()
        await history.keep(session, finished, public, dict.fromkeys(people, b"{}"), now)

    async def note_void(self, session: Session, frozen: Frozen) -> None:
        """Nothing is carried from one battle to the next."""

    def broken_rules(self, match: Match) -> Iterator[str]:
        if not all(_legal_throughout(match, number) for number in range(1, match.number + 1)):
            yield "every move is legal"


async def saved_at(session: Session, table_id: TableId) -> int:
    """When it last changed. 0 if it is as it was opened."""
    return int(await session.value("SELECT saved_at FROM tables WHERE id = ?", table_id) or 0)


def _legal_throughout(match: Match, number: int) -> bool:
    try:
        battle = match.battle(number)
    except Refusal:
        return False
    return all(move in battle.until(count).legal for count, move in enumerate(battle.moves))
