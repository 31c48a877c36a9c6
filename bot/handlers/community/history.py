"""`/cmo history`."""

from enum import StrEnum, auto

from bot.call import Call
from bot.controls import Control, read_number
from bot.handlers.community.people import names_of, reader
from bot.screens.community import history as screens
from bot.screens.community.history import Scope
from bot.serving import Handlers
from data.privacy.retention import HISTORY_DAYS
from data.records import history
from engine.refusal import Refusal

PAGE = 8


class HistoryReason(StrEnum):
    ROUND_NOT_KEPT = auto()


async def show(call: Call, scope: Scope, before: int = history.NEWEST) -> None:
    me = await reader(call)
    async with call.bot.db.read() as session:
        if scope is Scope.MINE:
            rounds = await history.played_by(session, me, before, PAGE + 1)
        else:
            rounds = await history.in_channel(session, call.server_id, call.channel_id, me, before, PAGE + 1)
        names = await names_of(session, (past.story.result.winner for past in rounds))
    more, first = len(rounds) > PAGE, before == history.NEWEST
    shown = screens.listing(scope, rounds[:PAGE], names, me, more=more, first=first, days=HISTORY_DAYS)
    await call.turn_to(shown)


async def turn_page(call: Call, pressed: Control) -> None:
    await show(call, pressed.named(0, Scope), pressed.number(1))


async def choose_round(call: Call, pressed: Control) -> None:
    await _replay(call, pressed.named(0, Scope), read_number("".join(call.values)), 0)


async def take_step(call: Call, pressed: Control) -> None:
    await _replay(call, pressed.named(0, Scope), pressed.number(1), pressed.number(2))


async def _replay(call: Call, scope: Scope, round_id: int, step: int) -> None:
    me = await reader(call)
    async with call.bot.db.read() as session:
        past = await history.find(session, call.server_id, round_id, me)
        # "The public" is whoever can read the channel, which may be a private one.
        if past is None or not (past.played or past.channel_id == call.channel_id):
            raise Refusal(HistoryReason.ROUND_NOT_KEPT, count=HISTORY_DAYS)
        names = await names_of(session, (player for player, _ in past.story.nets))
    await call.turn_to(screens.replay(scope, past, step, names, await call.prefers_text()))


HANDLERS: Handlers = {"history": turn_page, "replay-one": choose_round, "replay": take_step}
