"""Choices made ahead: for the next question, for the rest of the round, or for every round."""

from collections.abc import Callable
from enum import StrEnum

from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import moves
from bot.tables.requests import TableControls
from bot.ui.controls import Control
from engine.money import Cents, read_amount
from engine.refusal import Reason, Refusal
from engine.table import turns
from engine.table.state import Standing, Table
from engine.values import PlayerId, evolve


class Habit(StrEnum):
    """A standing choice, as a control names it."""

    FREE = "free"
    FOLD = "fold"
    NO_BET = "no-bet"
    NO_EXTRA = "no-extra"

    def added_to(self, standing: Standing) -> Standing:
        match self:
            case Habit.FREE:
                return evolve(standing, budget=0, fold=False)
            case Habit.FOLD:
                return evolve(standing, budget=0, fold=True)
            case Habit.NO_BET:
                return evolve(standing, bet_nothing=True)
            case Habit.NO_EXTRA:
                return evolve(standing, no_extra=True)


async def _choose(at_table: AtTable, step: Callable[[Table, PlayerId], Table]) -> None:
    await at_table.change(lambda table: step(table, at_table.player.id))
    await at_table.answer()


def _kept(pressed: Control) -> bool:
    return pressed.args[2:] == ("keep",)


async def stay_in_free(at_table: AtTable, pressed: Control) -> None:
    await _choose(at_table, lambda table, me: turns.match_up_to(table, me, pressed.number(1), 0))


async def bet_nothing(at_table: AtTable, pressed: Control) -> None:
    await _choose(at_table, lambda table, me: turns.bet_nothing(table, me, pressed.number(1)))


async def stand(at_table: AtTable, pressed: Control) -> None:
    number, habit = pressed.number(1), pressed.named(2, Habit)
    await _choose(
        at_table, lambda table, me: turns.stand(table, me, number, habit.added_to(table.intent(me).standing))
    )


async def keep(at_table: AtTable, pressed: Control) -> None:
    await _choose(at_table, lambda table, me: turns.keep_too(table, me, pressed.named(1, Habit).added_to))


async def ask_budget(at_table: AtTable, pressed: Control) -> None:
    table = at_table.live.table
    if not _kept(pressed) and (table.live_round is None or table.number != pressed.number(1)):
        raise Refusal(Reason.STALE)
    await at_table.request.ask(moves.budget_form(scene_of(at_table), kept=_kept(pressed)))


async def set_budget(at_table: AtTable, pressed: Control) -> None:
    await match_up_to(at_table, pressed, read_amount(at_table.request.fields.get("amount", "")))


async def match_up_to(at_table: AtTable, pressed: Control, budget: Cents) -> None:
    def step(table: Table, me: PlayerId) -> Table:
        if _kept(pressed):
            return turns.keep_too(table, me, lambda standing: evolve(standing, budget=budget, fold=False))
        return turns.match_up_to(table, me, pressed.number(1), budget)

    await _choose(at_table, step)


async def reply(at_table: AtTable, pressed: Control) -> None:
    number, up_to, fold = pressed.number(1), pressed.number(2), pressed.args[3:] == ("fold",)
    await _choose(at_table, lambda table, me: turns.reply_ahead(table, me, number, up_to, fold=fold))


async def bet_next(at_table: AtTable, pressed: Control) -> None:
    await _choose(
        at_table, lambda table, me: turns.bet_ahead(table, me, pressed.number(1), pressed.number(2))
    )


async def buy_next(at_table: AtTable, pressed: Control) -> None:
    await _choose(
        at_table, lambda table, me: turns.buy_ahead(table, me, pressed.number(1), pressed.number(2))
    )


async def withdraw(at_table: AtTable, pressed: Control) -> None:
    await _choose(at_table, lambda table, me: turns.withdraw(table, me, pressed.number(1)))


CONTROLS: TableControls[Table] = {
    "free": stay_in_free,
    "nobet": bet_nothing,
    "stand": stand,
    "keep": keep,
    "upto": ask_budget,
    "budget": set_budget,
    "reply": reply,
    "bet-next": bet_next,
    "buy-next": buy_next,
    "withdraw": withdraw,
}
