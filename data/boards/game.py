"""The board games as storage sees them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from data import players
from data.database import Session
from data.formats import Format, Unreadable
from data.records import history
from data.table_record import Frozen, TableRecord
from engine.boards.match import Ended, Match, MatchTerms, played
from engine.boards.match_rules import MatchRules
from engine.game import Closing
from engine.refusal import Refusal
from engine.values import PlayerId


@dataclass(frozen=True)
class _StoredMatch:
    format: Literal[1]
    terms: MatchTerms
    host: PlayerId
    guest: PlayerId | None
    ended: tuple[Ended, ...]
    moves: tuple[str, ...] | None
    """Of the battle in progress."""
    offer: PlayerId | None
    offered: frozenset[PlayerId]
    closing: Closing | None
    declined: PlayerId | None
    shut_out: bool


_FORMAT = Format(_StoredMatch)


def encode(match: Match) -> str:
    moves = tuple(one.text for one in match.live.moves) if match.live else None
    stored = _StoredMatch(
        1,
        match.terms,
        match.host,
        match.guest,
        match.ended,
        moves,
        match.offer,
        match.offered,
        match.closing,
        match.declined,
        match.shut_out,
    )
    return _FORMAT.encode(stored).decode()


def decode(text: str | bytes) -> Match:
    stored = _FORMAT.decode(text)
    terms = stored.terms
    try:
        live = None if stored.moves is None else played(terms.game, terms.house, stored.moves)
    except Refusal:
        raise Unreadable from None
    if (live or stored.ended) and None in (stored.guest, terms.side):
        raise Unreadable
    return Match(
        terms,
        stored.host,
        stored.guest,
        stored.ended,
        live,
        stored.offer,
        stored.offered,
        stored.closing,
        stored.declined,
        stored.shut_out,
    )


class StoredBoards:
    rules = MatchRules()
    encode = staticmethod(encode)
    decode = staticmethod(decode)

    async def move_money(
        self, session: Session, before: Match, after: TableRecord[Match], now: float
    ) -> None:
        """A board game is never played for money."""

    async def record(self, session: Session, finished: TableRecord[Match], now: float) -> None:
        """History keeps the match as it stood after each battle. No player has a private part of it."""
        people = await players.people_among(session, finished.table.players)
        public = encode(finished.table).encode()
        await history.keep(session, finished, public, dict.fromkeys(people, b"{}"), now)

    async def note_void(self, session: Session, frozen: Frozen) -> None:
        """Nothing is carried from one battle to the next."""

    def seen_by(self, match: Match, player: PlayerId) -> object:
        """A board hides nothing."""
        return encode(match).encode()

    def broken_rules(self, match: Match) -> Iterator[str]:
        if not all(_legal_throughout(match, number) for number in range(1, match.number + 1)):
            yield "every move is legal"


def _legal_throughout(match: Match, number: int) -> bool:
    try:
        battle = match.battle(number)
    except Refusal:
        return False
    return all(move in battle.until(count).legal for count, move in enumerate(battle.moves))
