"""An action as the tail of a control id, or as the choices of a menu."""

from collections.abc import Sequence

from bot.ui.controls import read_named, read_number, unknown_control
from engine.cards import Card
from engine.round.actions import Action, Move
from engine.round.magic import Declaration

WITH_AMOUNT = (Move.BET, Move.RAISE, Move.BID)
WITH_CARDS = (Move.SWAP, Move.KEEP, Move.TURN_UP, Move.LAY)


def action_code(action: Action) -> str:
    detail = action.declaration or "".join(action.cards) or action.amount or action.count or ""
    return f"{action.move}.{detail}"


def read_action_code(code: str) -> Action:
    name, _, detail = code.partition(".")
    move = read_named(name, Move)
    if not detail:
        return Action(move)
    if move is Move.DECLARE:
        return Action(move, declaration=read_named(detail, Declaration))
    if move in WITH_CARDS:
        return Action(move, cards=tuple(Card(detail[at : at + 2]) for at in range(0, len(detail), 2)))
    if move is Move.BUY:
        return Action(move, count=read_number(detail))
    if move in WITH_AMOUNT:
        return Action(move, read_number(detail))
    raise unknown_control()


def read_menu_choice(move: Move, values: Sequence[str]) -> Action:
    if move is Move.BUY:
        return Action(move, count=read_number("".join(values)))
    return Action(move, cards=tuple(Card(value.partition(".")[0]) for value in values))
