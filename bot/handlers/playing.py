"""Moves, by button, menu or form, and choices made ahead."""

from bot.actions import read_action_code, read_menu_choice
from bot.controls import Control
from bot.handlers.visit import Visit, table_controls
from bot.refusals import BotReason
from bot.screens.hint import hint_lines
from bot.screens.model import Button, Tone, lines, rows, screen
from bot.screens.tables import moves, notices
from bot.text import say
from engine.computer.coach import hint
from engine.money import read_amount
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Decision, Move
from engine.table import turns
from engine.table.turns import DecisionId


def answering(pressed: Control) -> DecisionId:
    return DecisionId(pressed.number(1), pressed.number(2))


async def act(here: Visit, decision_id: DecisionId, action: Action) -> None:
    await here.change(lambda table: turns.act(table, here.player.id, decision_id, action))
    await here.answer()


async def act_with_care(here: Visit, decision_id: DecisionId, action: Action) -> None:
    """Ask before folding a hand that could stay in for nothing."""
    decision = turns.asked(here.live.table, here.player.id, decision_id)
    if action.move is Move.FOLD and decision.option(Move.FOLD) and decision.free_action:
        scene = here.scene
        await here.call.reply(notices.confirm(scene, "fold", moves.play_control(scene, decision, action)))
    else:
        await act(here, decision_id, action)


async def play(here: Visit, pressed: Control) -> None:
    await act(here, answering(pressed), read_action_code(pressed.text(3)))


async def fold(here: Visit, pressed: Control) -> None:
    await act_with_care(here, answering(pressed), Action(Move.FOLD))


async def choose(here: Visit, pressed: Control) -> None:
    await act(here, answering(pressed), read_menu_choice(pressed.named(3, Move), here.call.values))


async def ask_amount(here: Visit, pressed: Control) -> None:
    decision = turns.asked(here.live.table, here.player.id, answering(pressed))
    option = decision.option(pressed.named(3, Move))
    if option is None:
        raise Refusal(Reason.ILLEGAL_MOVE)
    await here.call.ask(moves.amount_form(here.scene, decision, option))


async def typed_amount(here: Visit, pressed: Control) -> None:
    amount = read_amount(here.call.fields.get("amount", ""))
    await act(here, answering(pressed), Action(pressed.named(3, Move), amount))


async def stay_in_free(here: Visit, pressed: Control) -> None:
    await here.change(lambda table: turns.match_up_to(table, here.player.id, pressed.number(1), 0))
    await here.answer()


async def ask_budget(here: Visit, pressed: Control) -> None:
    if here.live.table.live_round is None or here.live.table.number != pressed.number(1):
        raise Refusal(Reason.STALE)
    await here.call.ask(moves.budget_form(here.scene))


async def set_budget(here: Visit, pressed: Control) -> None:
    budget = read_amount(here.call.fields.get("amount", ""))
    await here.change(lambda table: turns.match_up_to(table, here.player.id, pressed.number(1), budget))
    await here.answer()


async def bet_nothing(here: Visit, pressed: Control) -> None:
    await here.change(lambda table: turns.bet_nothing(table, here.player.id, pressed.number(1)))
    await here.answer()


async def withdraw(here: Visit, pressed: Control) -> None:
    await here.change(lambda table: turns.withdraw(table, here.player.id, pressed.number(1)))
    await here.answer()


async def show_hand(here: Visit, _: Control | None = None) -> None:
    await here.show_hand()


async def refresh(here: Visit, _: Control) -> None:
    await here.answer()


async def give_hint(here: Visit, _: Control) -> None:
    if not here.live.record.options.hints:
        raise Refusal(BotReason.NO_HINTS)
    scene, bot = here.scene, here.call.bot
    decision = own_decision(here)
    advice = await bot.thinker.run(hint, scene.round, bot.rng.getrandbits(64))
    label = moves.label(scene, decision, advice.action)
    take_it = Button(label, moves.play_control(scene, decision, advice.action), Tone.MAIN)
    await here.call.reply(
        screen(lines(say("lobby.notice.hint", move=label), *hint_lines(advice)), *rows([take_it]))
    )


def own_decision(here: Visit) -> Decision:
    view = here.scene.view.round
    if view is None or view.own is None or view.result:
        raise Refusal(Reason.NOT_IN_ROUND)
    if view.own.decision is None:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return view.own.decision


HANDLERS = table_controls(
    {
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
        "hint": give_hint,
    }
)
