"""Coming, going, and getting the next round dealt."""

from random import Random

from bot.controls import Control
from bot.handlers import opening
from bot.handlers.visit import Visit, table_controls
from bot.screens.tables import notices
from bot.text import say
from engine.computer.characters import Strength, free_character
from engine.refusal import Reason, Refusal
from engine.round.state import SHOWDOWN_PHASES
from engine.table import rounds, seating
from engine.table.state import Status, Table


async def join(here: Visit, _: Control | None = None) -> None:
    live, player = here.live, here.player

    def sit_down(table: Table) -> Table:
        if table.member(player.id) is None:
            here.call.bot.tables.check_room_for(here.call.user_id)
        return seating.join(table, player.id)

    if live.table.member(player.id) is None and here.call.server_id == live.record.server_id:
        await opening.check_can_pay(here.call, player.id, live.table.rules, live.record.options)
    live.players.setdefault(player.id, player)
    await here.change(sit_down)
    on_table = here.call.message_id is not None and here.call.message_id == live.courier.table_message_id
    await here.answer("lobby.done.joined")
    # Only the lobby says that joining means DMs.
    if on_table and live.table.status is not Status.LOBBY:
        await here.call.reply(say("lobby.done.joined"))


async def leave(here: Visit, pressed: Control | None = None) -> None:
    round_, me = here.live.table.live_round, here.player.id
    would_fold = (
        round_ and round_.has(me) and not round_.seat(me).folded and round_.phase not in SHOWDOWN_PHASES
    )
    if pressed and would_fold and pressed.args[1:] != (str(here.live.table.number),):
        # The button may have been drawn before this round was dealt.
        sure = here.scene.control("leave", here.live.table.number)
        await here.call.reply(notices.confirm(here.scene, "leave", sure))
        return
    await here.change(lambda table: seating.leave(table, me))
    await here.answer("lobby.done.left")


async def come_back(here: Visit, _: Control) -> None:
    await here.change(lambda table: seating.come_back(table, here.player.id))
    await here.answer()


async def get_ready(here: Visit, pressed: Control) -> None:
    await here.change(lambda table: seating.get_ready(table, here.player.id, pressed.number(1)))
    await here.answer()


async def add_computer(here: Visit, _: Control) -> None:
    def add(table: Table) -> Table:
        return seating.join(
            table, free_character(Strength.STEADY, [member.player for member in table.members])
        )

    here.require_host()
    await here.change(add)
    await here.answer("lobby.done.done")


async def deal(here: Visit, _: Control) -> None:
    def from_lobby(table: Table, funds: rounds.Funds, rng: Random) -> Table:
        if table.status is Status.BETWEEN:
            raise Refusal(Reason.STALE)
        return rounds.deal(table, funds, rng)

    here.require_host()
    opening.check_channel(here.call)
    await here.call.bot.tables.deal(here.live, from_lobby)
    await here.answer("lobby.done.done")


async def stop(here: Visit, _: Control | None = None) -> None:
    here.require_host()
    await here.change(seating.stop)
    await here.call.turn_to(
        say("lobby.done.stopping" if here.live.table.live_round else "lobby.done.stopped")
    )


async def post_again(here: Visit) -> None:
    opening.check_channel(here.call)
    here.live.courier.post_again()
    await here.call.reply(say("lobby.done.posted"))


HANDLERS = table_controls(
    {
        "join": join,
        "leave": leave,
        "back": come_back,
        "ready": get_ready,
        "computer": add_computer,
        "deal": deal,
        "stop": stop,
    }
)
