"""Keeping `/cmo score` from solving a server's hand of the day."""

from datetime import timedelta
from enum import StrEnum, auto

from bot.discord_io.request import Request
from bot.now import now
from data.puzzles import attempts, hands
from data.records import calendar
from engine.cards import Cards
from engine.puzzle.hand import resembles
from engine.refusal import Refusal


class SecrecyReason(StrEnum):
    PLAY_TODAYS_HAND_FIRST = auto()


async def is_todays_hand(request: Request, cards: Cards) -> bool:
    """Or much like it. If so, it refuses anyone who has yet to hand theirs in, wherever they began it."""
    async with request.db.read() as session:
        today = (await calendar.today(session, request.server_id, now())).date
        # Two time zones can be up to two dates apart.
        for begun in await attempts.not_handed_in(session, request.user_id, today - timedelta(days=2)):
            is_open = begun.day == (await calendar.today(session, begun.server_id, now())).date
            if is_open and resembles(cards, begun.puzzle.cards):
                raise Refusal(SecrecyReason.PLAY_TODAYS_HAND_FIRST)
        puzzle = await hands.find(session, request.server_id, today)
        if puzzle is None or not resembles(cards, puzzle.cards):
            return False
        attempt = await attempts.find(session, request.server_id, request.user_id, today)
    if attempt is None or attempt.mark is None:
        raise Refusal(SecrecyReason.PLAY_TODAYS_HAND_FIRST)
    return True
