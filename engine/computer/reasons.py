"""Why a move about money makes sense. The network gives no reasons, so these are found from the odds."""

from engine.computer.choice import Motive, ReasonedAction
from engine.round.actions import Action, Ask, Move, Sequel
from engine.round.state import Phase, stages
from engine.round.view import RoundView, decision_of

_STRONG = 0.5
"""With this chance, a hand that does not bet is lying low."""


def reason_for(view: RoundView, action: Action, chance: float) -> ReasonedAction:
    decision = decision_of(view)
    if decision.ask is Ask.BUY:
        return ReasonedAction(action, Motive.HIDE if action.count else Motive.NOT_WORTH_HIDING)
    if decision.ask in (Ask.BID, Ask.EXTRAS, Ask.OFFER):
        return ReasonedAction(action, _about_dealing(view, action, chance))
    if action.amount:
        return _pushing(view, action, chance)
    matching = decision.option(Move.MATCH)
    if matching and matching.price:
        return _paying(view, action, chance, matching.price)
    return ReasonedAction(action, _keeping_quiet(view, chance))


def _betting_follows(view: RoundView) -> bool:
    return any(stage.phase is Phase.BETTING for stage in stages(view.rules)[view.stage_index + 1 :])


def _keeping_quiet(view: RoundView, chance: float) -> Motive:
    decision = decision_of(view)
    if decision.ask is not Ask.ANSWER:
        return Motive.TRAP if chance >= _STRONG else Motive.NOT_AHEAD
    if not decision.option(Move.RAISE):
        return Motive.NO_RAISING
    return Motive.TRAP if chance >= _STRONG and _betting_follows(view) else Motive.FREE


def _about_dealing(view: RoundView, action: Action, chance: float) -> Motive:
    giving_up = action.move in (Move.DECLINE, Move.PASS)
    if any(option.sequel is Sequel.ROUND_DIES for option in decision_of(view).options):
        return Motive.LET_DIE if giving_up else Motive.KEEP_ALIVE
    if giving_up:
        return Motive.PASSING_IS_FREE if action.move is Move.PASS else Motive.NOT_WORTH_DEALING
    return Motive.WORTH_DEALING if chance >= 1 / len(view.still_in) else Motive.DEALING_WEAK


def _pushing(view: RoundView, action: Action, chance: float) -> ReasonedAction:
    dealing = decision_of(view).ask is Ask.BET
    # Only the Dealer matches a raise or an extra bet, so it is an even-money bet however many are playing.
    needed = 1 / len(view.still_in) if dealing else 0.5
    if chance >= needed and action.amount < view.rules.stake:
        return ReasonedAction(action, Motive.SMALL_AND_STRONG, needed)
    if chance >= needed:
        return ReasonedAction(action, Motive.AHEAD_OF_TABLE if dealing else Motive.AHEAD_OF_DEALER, needed)
    if action.amount <= view.rules.stake:
        return ReasonedAction(action, Motive.PROBE if dealing else Motive.PRESS_THE_DEALER)
    return ReasonedAction(action, Motive.BLUFF)


def _paying(view: RoundView, action: Action, chance: float, price: int) -> ReasonedAction:
    needed = price / (view.pot + view.beside + price)
    # As the hint shows them, so that two equal figures are never said to differ.
    spare = round(100 * chance) - round(100 * needed)
    if action.move is not Move.FOLD:
        why = Motive.KEEP_HONEST if spare < 0 else Motive.PRICE_RIGHT
    elif spare > 0:
        why = Motive.MORE_TO_PAY if _betting_follows(view) else Motive.WORSE_THAN_IT_LOOKS
    else:
        why = Motive.PRICE_TOO_HIGH
    return ReasonedAction(action, why, needed)
