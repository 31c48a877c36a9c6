"""An action as the tail of a control id, and as a player types it."""

from collections.abc import Sequence

from bot.ui.controls import read_named, read_number, unknown_control
from bot.ui.refusals import BotReason
from bot.ui.text import say
from engine.cards import Card, Deck
from engine.money import money, read_amount
from engine.reading import read_cards
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Decision, Move
from engine.round.magic import Declaration

WITH_AMOUNT = (Move.BET, Move.RAISE, Move.BID)
WITH_CARDS = (Move.SWAP, Move.KEEP, Move.TURN_UP, Move.LAY)
LONGEST_TYPED = 200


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


def read_typed_action(text: str, decision: Decision, deck: Deck) -> Action:
    """Such as "match", "raise 10c", "swap 3c 10h" or "buy 2". May raise a CardError."""
    word, _, rest = " ".join(text[:LONGEST_TYPED].split()).partition(" ")
    meant = [move for move in Move if word.lower() in say(f"moves.typed.{move}").split()]
    if not meant or len(text) > LONGEST_TYPED:
        raise Refusal(BotReason.MOVE_UNREADABLE)
    options = [option for option in decision.options if option.move in meant]
    if not options:
        raise Refusal(Reason.ILLEGAL_MOVE)
    move, nothing = options[0].move, rest.lower() in say("moves.typed.nothing").split()
    if move is Move.DECLARE:
        named = [o for o in options if rest.lower() in say(f"moves.declare.{o.declaration}.label").lower()]
        if len(named) != 1:
            raise Refusal(BotReason.MOVE_UNREADABLE)
        return Action(move, declaration=named[0].declaration)
    if move in WITH_AMOUNT:
        free = move is Move.BET and (nothing or word.lower() in say("moves.typed.no_bet").split())
        return Action(move, 0 if free else read_amount(rest))
    if move in WITH_CARDS:
        return Action(move, cards=() if nothing else read_cards(rest, deck))
    if move is Move.BUY:
        if rest and not (rest.isascii() and rest.isdecimal()):
            raise Refusal(BotReason.MOVE_UNREADABLE)
        return Action(move, count=int(rest or 1))
    # Words that were not understood might have changed the meaning, so they are never skipped.
    if rest and rest.lower() not in (*say("moves.typed.filler").split(), money(options[0].price)):
        raise Refusal(BotReason.MOVE_UNREADABLE)
    return Action(move)
