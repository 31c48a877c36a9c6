"""Making a move, by taps or by typing, and ending a battle early."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from bot.boards import menus
from bot.boards.controls import BoardVerb, Choosing, Moment, Panel, moment_of, table_control
from bot.boards.handlers.requests import AtBoard, BoardReason, at_board, show_own_board
from bot.boards.handlers.which_game import at_own_game
from bot.discord_io.request import Request
from bot.tables.opening import check_channel
from bot.tables.own_games import OwnGame
from bot.tables.requests import TableControl
from bot.tables.running import RunningTables
from bot.ui.controls import Control, unknown_control
from bot.ui.text import say
from bot.workers import WorkerPool
from engine.boards import match_play
from engine.boards.battle import Battle
from engine.boards.computer.player import accepts_end, think
from engine.boards.match import Match
from engine.boards.model import BadMove, BattleEnding, BoardMove, Square
from engine.computer.characters import Strength
from engine.game import Status
from engine.refusal import Reason, Refusal
from engine.values import is_computer


async def show_board(at: AtBoard, _: Control | None = None) -> None:
    match_play.check_playing(at.live.table, at.player.id)
    await show_own_board(at)


async def board_command(request: Request, tables: RunningTables, key: str) -> None:
    """In a server it opens this channel's game without asking which, since looking changes nothing."""
    if request.in_dm:
        await at_own_game(request, tables, key, _board, say("boards.which.board"), _board_control)
    else:
        await at_board(request, tables, key, _board)


def _board_control(game: OwnGame) -> Control | None:
    return table_control(game.record, BoardVerb.BOARD) if game.record.table.number else None


async def _board(at: AtBoard) -> None:
    """For anyone who is not playing, the table comes to the bottom of the channel."""
    match = at.live.table
    if match.status is Status.LOBBY or at.player.id not in match.players:
        check_channel(at.request)
        at.updates.post_again()
        # Delivery does this after the request has ended, and with no transaction of the request's.
        at.request.commits.changed = True
        await at.request.reply(say("boards.done.posted"))
    else:
        await show_board(at)


async def pick(at: AtBoard, pressed: Control) -> None:
    value = "".join(at.request.values)
    if value.startswith(menus.SO_FAR):
        start, _, end = value.removeprefix(menus.SO_FAR).partition("-")
        await _choose(at, moment_of(pressed), start, end, 0)
    else:
        await _offered_move(at, moment_of(pressed), value)


async def turn_page(at: AtBoard, pressed: Control) -> None:
    await _choose(at, moment_of(pressed), pressed.text(3), pressed.text(4), pressed.number(5))


async def go(at: AtBoard, pressed: Control) -> None:
    await _offered_move(at, moment_of(pressed), pressed.text(3))


async def _choose(at: AtBoard, moment: Moment, start: Square, end: Square, page: int) -> None:
    battle = match_play.own_turn(match_play.at(at.live.table, moment), at.player.id)
    if not menus.ends_of(battle, start, end):
        raise unknown_control()
    await show_own_board(at, Choosing(moment, start, end, page))


async def _offered_move(at: AtBoard, moment: Moment, text: str) -> None:
    def exactly(battle: Battle) -> BoardMove:
        """Whether it is legal is asked when it is made."""
        with suppress(BadMove):
            return battle.game.recall(battle.position, text)
        raise Refusal(Reason.ILLEGAL_MOVE)

    await make_move(at, moment, exactly)


async def make_move(at: AtBoard, moment: Moment, which: Callable[[Battle], BoardMove]) -> None:
    def step(match: Match) -> Match:
        battle = match_play.own_turn(match_play.at(match, moment), at.player.id)
        return match_play.move(match, at.player.id, which(battle))

    await at.change(step)
    await show_own_board(at)


async def hint(workers: WorkerPool, at: AtBoard, _: Control | None = None) -> None:
    match = at.live.table
    if not at.live.record.options.hints:
        raise Refusal(BoardReason.HINTS_ALONE)
    move = await workers.hint(think, (match_play.own_turn(match, at.player.id), Strength.SHARP))
    await show_own_board(at, Choosing(match.moment, hint=move))


async def open_panel(at: AtBoard, pressed: Control) -> None:
    await _panel(at, pressed.named(3, Panel))


async def resign_command(request: Request, tables: RunningTables, key: str) -> None:
    await at_own_game(request, tables, key, _give_up, say("boards.which.resign"), _resign_control)


def _resign_control(game: OwnGame) -> Control:
    if game.record.table.status is Status.LOBBY:
        return table_control(game.record, BoardVerb.CALL_OFF)
    return table_control(game.record, BoardVerb.PANEL, Panel.RESIGN)


async def _give_up(at: AtBoard) -> None:
    """Resigning must be confirmed. Withdrawing a challenge costs nothing, so it is done at once."""
    await (call_off(at) if at.live.table.status is Status.LOBBY else _panel(at, Panel.RESIGN))


async def _panel(at: AtBoard, panel: Panel) -> None:
    match_play.check_playing(at.live.table, at.player.id)
    await show_own_board(at, Choosing(at.live.table.moment, panel=panel))


async def call_off(at: AtBoard, _: Control | None = None) -> None:
    await at.change(partial(match_play.call_off, player=at.player.id))
    await at.answer("boards.done.called_off")


async def resign(at: AtBoard, _: Control) -> None:
    await _change(at, partial(match_play.forfeit, player=at.player.id, why=BattleEnding.RESIGNED))


async def draw_command(request: Request, tables: RunningTables, key: str) -> None:
    await at_own_game(request, tables, key, offer, say("boards.which.draw"), _offer_control)


def _offer_control(game: OwnGame) -> Control | None:
    return table_control(game.record, BoardVerb.OFFER) if game.record.table.live else None


async def offer(at: AtBoard, pressed: Control | None = None) -> None:
    """A computer answers at once."""

    def step(match: Match) -> Match:
        seen = match_play.at(match, moment_of(pressed)) if pressed else match
        after = match_play.offer_end(seen, at.player.id)
        other = match.opponent(at.player.id)
        if after.live is None or not is_computer(other):
            return after
        if not accepts_end(after.live, match.side_of(other)):
            raise Refusal(BoardReason.COMPUTER_PLAYS_ON)
        return match_play.answer_offer(after, other, agreed=True)

    await _change(at, step)


async def answer_offer(agreed: bool, at: AtBoard, pressed: Control) -> None:
    moment, player = moment_of(pressed), at.player.id
    await _change(
        at, lambda match: match_play.answer_offer(match_play.at(match, moment), player, agreed=agreed)
    )


async def next_battle(at: AtBoard, _: Control) -> None:
    """If the other player or the clock has begun it already, this just opens the board."""
    match_play.check_playing(at.live.table, at.player.id)
    await at.change(lambda match: match if match.live else match_play.next_battle(match))
    await show_own_board(at)


async def _change(at: AtBoard, step: Callable[[Match], Match]) -> None:
    """Make the change, and go back to the board from whichever panel asked for it."""
    await at.change(step)
    await show_own_board(at)


def controls(workers: WorkerPool) -> Mapping[BoardVerb, TableControl[Match]]:
    return {
        BoardVerb.BOARD: show_board,
        BoardVerb.PICK: pick,
        BoardVerb.PAGE: turn_page,
        BoardVerb.GO: go,
        BoardVerb.HINT: partial(hint, workers),
        BoardVerb.PANEL: open_panel,
        BoardVerb.CALL_OFF: call_off,
        BoardVerb.RESIGN: resign,
        BoardVerb.OFFER: offer,
        BoardVerb.AGREE: partial(answer_offer, True),
        BoardVerb.PLAY_ON: partial(answer_offer, False),
        BoardVerb.NEXT: next_battle,
    }
