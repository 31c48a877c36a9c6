"""Coming, going, and getting the next round dealt."""

from random import Random

from bot.onion.handlers import opening
from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import notices
from bot.tables.requests import TableControls
from bot.ui.controls import Control
from bot.ui.text import say
from engine.computer.characters import Strength, free_character
from engine.game import Funds, Status
from engine.refusal import Reason, Refusal
from engine.round.state import SHOWDOWN_PHASES
from engine.table import rounds, seating
from engine.table.state import Table


async def join(at_table: AtTable, _: Control | None = None) -> None:
    live, player = at_table.live, at_table.player

    def sit_down(table: Table) -> Table:
        if table.member(player.id) is None:
            at_table.service.check_room_for(at_table.request.user_id)
        return seating.join(table, player.id)

    if live.table.member(player.id) is None and at_table.request.server_id == live.record.server_id:
        await opening.check_can_pay(at_table.request, player.id, live.table.rules, live.record.options)
    await at_table.change(sit_down)
    on_table = at_table.on_table_message
    await at_table.answer("lobby.done.joined")
    # Only the lobby says that joining means DMs.
    if on_table and live.table.status is not Status.LOBBY:
        await at_table.request.reply(say("lobby.done.joined"))


async def leave(at_table: AtTable, pressed: Control | None = None) -> None:
    round_, me = at_table.live.table.live_round, at_table.player.id
    would_fold = (
        round_ and round_.has(me) and not round_.seat(me).folded and round_.phase not in SHOWDOWN_PHASES
    )
    if pressed and would_fold and pressed.args[1:] != (str(at_table.live.table.number),):
        # The button may have been drawn before this round was dealt.
        sure = scene_of(at_table).control("leave", at_table.live.table.number)
        await at_table.request.reply(notices.confirm(scene_of(at_table), "leave", sure))
        return
    await at_table.change(lambda table: seating.leave(table, me))
    await at_table.answer("lobby.done.left")


async def come_back(at_table: AtTable, _: Control) -> None:
    await at_table.change(lambda table: seating.come_back(table, at_table.player.id))
    await at_table.answer()


async def get_ready(at_table: AtTable, pressed: Control) -> None:
    await at_table.change(lambda table: seating.get_ready(table, at_table.player.id, pressed.number(1)))
    await at_table.answer()


async def add_computer(at_table: AtTable, _: Control) -> None:
    def add(table: Table) -> Table:
        return seating.join(
            table, free_character(Strength.STEADY, [member.player for member in table.members])
        )

    at_table.require_host()
    await at_table.change(add)
    await at_table.answer("lobby.done.done")


async def deal(at_table: AtTable, _: Control) -> None:
    def from_lobby(table: Table, funds: Funds, rng: Random) -> Table:
        if table.status is Status.BETWEEN:
            raise Refusal(Reason.STALE)
        return rounds.deal(table, funds, rng)

    at_table.require_host()
    opening.check_channel(at_table.request)
    await at_table.service.deal(at_table.live, from_lobby)
    await at_table.answer("lobby.done.done")


async def stop(at_table: AtTable, _: Control | None = None) -> None:
    at_table.require_host()
    await at_table.change(seating.stop)
    await at_table.request.turn_to(
        say("lobby.done.stopping" if at_table.live.table.live_round else "lobby.done.stopped")
    )


async def post_again(at_table: AtTable) -> None:
    opening.check_channel(at_table.request)
    at_table.updates.post_again()
    # Delivery does this after the request has ended, and with no transaction of the request's.
    at_table.request.commits.changed = True
    await at_table.request.reply(say("lobby.done.posted"))


CONTROLS: TableControls[Table] = {
    "join": join,
    "leave": leave,
    "back": come_back,
    "ready": get_ready,
    "computer": add_computer,
    "deal": deal,
    "stop": stop,
}
