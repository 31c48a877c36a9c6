"""Asking to be told when someone wants a game, and how long that request lasts."""

import asyncio
from itertools import islice

from bot.boards import words
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.finding.openings import ways_on
from bot.now import now
from bot.scheduler import Job
from bot.tables.opening import check_not_being_erased, server_settings
from bot.tasks import Tasks
from bot.ui.controls import Control, control, read_among
from bot.ui.copies import STOP_CALLS
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Accent, Button, Tone, lines, rows, screen
from bot.ui.text import listed, say
from data import batches, calls
from data.database import Database
from data.games import GAMES
from data.ids import ServerId, UserId
from engine.boards.games import BOARD_GAMES

SHOW, ASK, STOP, RENEW = "calls", "call-me", STOP_CALLS, "renew-calls"
USES_SAVED_AFTER = 60


def name_of(game: str) -> str:
    """Of a game on offer, which has no table yet."""
    return words.game_name(BOARD_GAMES[game]) if game in BOARD_GAMES else say("home.game.cards")


def calls_button() -> Button:
    return Button(say("finding.button.calls"), control(SHOW))


async def ended_request(db: Database, user: UserId, server_id: ServerId | None) -> tuple[str, Button] | None:
    """What Home says if their request has ended, in that server or in any, and the button that renews it."""
    async with db.read() as session:
        if not await calls.has_ended(session, user, server_id, now()):
            return None
    return say("finding.ask.ended", count=calls.REQUEST_DAYS), Button(
        say("finding.button.renew"), control(RENEW)
    )


async def status(request: Request) -> str:
    """Which games they are called to in the request's server."""
    asked = await _asked_for(request)
    games = listed((name_of(game) for game in GAMES if game in asked), "or")
    return say("finding.ask.called_to", games=games) if asked else say("finding.ask.not_called")


async def _asked_for(request: Request) -> set[str]:
    async with request.db.read() as session:
        return await calls.asked_for(session, request.user_id, request.server_id, now())


async def _show(request: Request, _: Control | None = None) -> None:
    asked = await _asked_for(request)

    def switch(game: str) -> Button:
        if game in asked:
            return Button(say("lobby.chosen", label=name_of(game)), control(STOP, game), Tone.GOOD)
        return Button(name_of(game), control(ASK, game))

    await request.turn_to(
        screen(
            lines(say("finding.ask.heading"), say("finding.ask.how")),
            await status(request),
            None if (await server_settings(request)).calls else say("finding.call.off"),
            *rows(map(switch, GAMES)),
            say("finding.ask.limits", count=calls.REQUEST_DAYS),
            *ways_on(menu_button(WayOn.PREFERENCES)),
            accent=Accent.FELT,
        )
    )


async def _ask(request: Request, pressed: Control) -> None:
    server_id, game = request.server_id, read_among(pressed.text(0), GAMES)
    await check_not_being_erased(request)
    player = await request.player()
    async with request.db.write() as session:
        await calls.ask(session, server_id, player.id, game, now())
    await _show(request)


async def _stop(request: Request, pressed: Control) -> None:
    server_id, game = request.server_id, read_among(pressed.text(0), GAMES) if pressed.args else None
    async with request.db.write() as session:
        await calls.stop(session, request.user_id, server_id, game)
    await _show(request)


async def _renew(request: Request, _: Control) -> None:
    async with request.db.write() as session:
        await calls.renew(session, request.user_id, request.server_or_none, now())
        asked = await calls.asked_for(session, request.user_id, request.server_or_none, now())
    said = say("finding.ask.renewed") if asked else say("finding.ask.not_called")
    await request.turn_to(screen(said, *ways_on(calls_button())))


HANDLERS: Handlers = {SHOW: _show, ASK: _ask, STOP: _stop, RENEW: _renew}


class Uses:
    """Who has used the bot lately. A press only notes it in memory, and a minute's are saved together."""

    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db = db
        self._tasks = tasks
        self._unsaved: dict[UserId, float] = {}
        self.save = Job(tasks, self._save).run

    def note(self, user: UserId) -> None:
        if user not in self._unsaved:
            if not self._unsaved:
                self._tasks.later(USES_SAVED_AFTER, self.save)
            self._unsaved[user] = now()

    async def _save(self) -> None:
        while batch := dict(islice(self._unsaved.items(), batches.MEMBERS)):
            async with self._db.read() as session:
                askers = await calls.askers_among(session, batch)
            if askers:
                async with self._db.write() as session:
                    await calls.note_uses(session, {user: batch[user] for user in askers})
            for user in batch:
                del self._unsaved[user]
            await asyncio.sleep(0)
