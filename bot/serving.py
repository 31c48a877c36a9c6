"""The way in for every press and command, and the one place where errors become answers."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Concatenate, ParamSpec

import aiohttp
import discord

from bot.call import Call, now
from bot.controls import Control, read_control, unknown_control
from bot.refusals import BotReason, refusal_text
from bot.text import say
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import OnionBot

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER = 1.5
"""Discord allows three seconds, of which the network takes its share."""

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

Handler = Callable[[Call, Control], Awaitable[None]]
Handlers = Mapping[str, Handler]
_Arguments = ParamSpec("_Arguments")


class PressLimit:
    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._second = 0
        self._presses: Counter[int] = Counter()

    def count(self, user_id: int) -> None:
        second = int(now())
        if second != self._second:
            self._second, self._presses = second, Counter()
        self._presses[user_id] += 1
        if 0 < self._per_second < self._presses[user_id]:
            raise Refusal(BotReason.TOO_FAST, count=self._per_second)


async def serve(
    interaction: "discord.Interaction[OnionBot]",
    handler: Callable[Concatenate[Call, _Arguments], Awaitable[None]],
    /,
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> None:
    call = Call(interaction)
    bot = call.bot
    slow = asyncio.get_running_loop().call_later(
        ACKNOWLEDGE_AFTER, lambda: bot.tasks.start(_quietly(call.acknowledge()))
    )
    try:
        with bot.tasks.counted():
            if bot.tasks.closing:
                raise Refusal(BotReason.STARTING)
            bot.press_limit.count(call.user_id)
            await handler(call, *args, **kwargs)
    except Refusal as refusal:
        await _quietly(call.reply(refusal_text(refusal)))
    except DISCORD_FAILURES as error:
        log.warning("An answer did not reach Discord: %s", describe(error))
        await _quietly(call.acknowledge())
    except Exception:
        place = f"Table {call.table_id}" if call.table_id else f"Channel {call.channel_id}"
        log.exception("%s: a press or command failed", place)
        await _quietly(call.reply(say("common.bug")))
    finally:
        slow.cancel()


async def route(call: Call, custom_id: str) -> None:
    pressed = read_control(custom_id)
    handler = call.bot.handlers.get(pressed.verb)
    if handler is None:
        raise unknown_control()
    await handler(call, pressed)


def describe(error: BaseException) -> str:
    """For the log. An error's own text may quote an address that holds an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


async def _quietly(answer: Awaitable[None]) -> None:
    with suppress(*DISCORD_FAILURES):
        await answer
