"""Moves, by button, menu or form, and choices made ahead."""

from functools import partial

from bot.onion.actions import read_action_code, read_menu_choice
from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import moves, notices
from bot.onion.screens.hint import hint_lines
from bot.tables.requests import TableControls
from bot.ui.controls import Control
from bot.ui.refusals import BotReason
from bot.ui.screens import Button, Tone, lines, rows, screen
from bot.ui.text import say
from bot.workers import WorkerPool
from engine.computer.coach import hint
from engine.money import read_amount
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Decision, Move
from engine.table import turns
from engine.table.state import Table
from engine.table.turns import DecisionId


def answering(pressed: Control) -> DecisionId:
    return DecisionId(pressed.number(1), pressed.number(2))


async def act(at_table: AtTable, decision_id: DecisionId, action: Action) -> None:
    await at_table.change(lambda table: turns.act(table, at_table.player.id, decision_id, action))
    await at_table.answer()


async def act_with_care(at_table: AtTable, decision_id: DecisionId, action: Action) -> None:
    """Ask before folding a hand that could stay in for nothing."""
    decision = turns.asked(at_table.live.table, at_table.player.id, decision_id)
    if action.move is Move.FOLD and decision.option(Move.FOLD) and decision.free_action:
        scene = scene_of(at_table)
        await at_table.request.reply(
            notices.confirm(scene, "fold", moves.play_control(scene, decision, action))
        )
    else:
        await act(at_table, decision_id, action)


async def play(at_table: AtTable, pressed: Control) -> None:
    await act(at_table, answering(pressed), read_action_code(pressed.text(3)))


async def fold(at_table: AtTable, pressed: Control) -> None:
    await act_with_care(at_table, answering(pressed), Action(Move.FOLD))


async def choose(at_table: AtTable, pressed: Control) -> None:
    await act(at_table, answering(pressed), read_menu_choice(pressed.named(3, Move), at_table.request.values))


async def ask_amount(at_table: AtTable, pressed: Control) -> None:
    decision = turns.asked(at_table.live.table, at_table.player.id, answering(pressed))
    option = decision.option(pressed.named(3, Move))
    if option is None:
        raise Refusal(Reason.ILLEGAL_MOVE)
    await at_table.request.ask(moves.amount_form(scene_of(at_table), decision, option))


async def typed_amount(at_table: AtTable, pressed: Control) -> None:
    amount = read_amount(at_table.request.fields.get("amount", ""))
    await act(at_table, answering(pressed), Action(pressed.named(3, Move), amount))


async def stay_in_free(at_table: AtTable, pressed: Control) -> None:
    await at_table.change(lambda table: turns.match_up_to(table, at_table.player.id, pressed.number(1), 0))
    await at_table.answer()


async def ask_budget(at_table: AtTable, pressed: Control) -> None:
    if at_table.live.table.live_round is None or at_table.live.table.number != pressed.number(1):
        raise Refusal(Reason.STALE)
    await at_table.request.ask(moves.budget_form(scene_of(at_table)))


async def set_budget(at_table: AtTable, pressed: Control) -> None:
    budget = read_amount(at_table.request.fields.get("amount", ""))
    await at_table.change(
        lambda table: turns.match_up_to(table, at_table.player.id, pressed.number(1), budget)
    )
    await at_table.answer()


async def bet_nothing(at_table: AtTable, pressed: Control) -> None:
    await at_table.change(lambda table: turns.bet_nothing(table, at_table.player.id, pressed.number(1)))
    await at_table.answer()


async def withdraw(at_table: AtTable, pressed: Control) -> None:
    await at_table.change(lambda table: turns.withdraw(table, at_table.player.id, pressed.number(1)))
    await at_table.answer()


async def show_hand(at_table: AtTable, _: Control | None = None) -> None:
    await at_table.show_private()


async def refresh(at_table: AtTable, _: Control) -> None:
    await at_table.answer()


async def give_hint(workers: WorkerPool, at_table: AtTable, _: Control) -> None:
    if not at_table.live.record.options.hints:
        raise Refusal(BotReason.NO_HINTS)
    scene = scene_of(at_table)
    decision = own_decision(at_table)
    advice = await workers.hint(hint, scene.round, at_table.service.rng.getrandbits(64))
    label = moves.label(scene, decision, advice.action)
    take_it = Button(label, moves.play_control(scene, decision, advice.action), Tone.MAIN)
    await at_table.request.reply(
        screen(lines(say("lobby.notice.hint", move=label), *hint_lines(advice)), *rows([take_it]))
    )


def own_decision(at_table: AtTable) -> Decision:
    view = scene_of(at_table).view.round
    if view is None or view.own is None or view.result:
        raise Refusal(Reason.NOT_IN_ROUND)
    if view.own.decision is None:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return view.own.decision


def controls(workers: WorkerPool) -> TableControls[Table]:
    return {
        "play": play,
        "fold": fold,
        "choose": choose,
        "amount": ask_amount,
        "typed": typed_amount,
        "free": stay_in_free,
        "upto": ask_budget,
        "budget": set_budget,
        "nobet": bet_nothing,
        "withdraw": withdraw,
        "hand": show_hand,
        "refresh": refresh,
        "hint": partial(give_hint, workers),
    }
