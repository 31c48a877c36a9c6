"""The moves that are not about money: swapping, declaring and laying."""

from engine.advice import helpful_answer, suggested_swap
from engine.cards import Cards, in_order
from engine.computer.choice import Motive, ReasonedAction
from engine.computer.odds import odds_after
from engine.computer.solved import ABOUT_MONEY
from engine.round.actions import Action, Ask, Decision, Move
from engine.round.magic import Declaration
from engine.round.state import Phase, stages
from engine.round.view import RoundView, decision_of, own
from engine.scoring import NotAGroup, arrange, as_laid, joined


def by_own_cards(view: RoundView) -> ReasonedAction:
    """For any question that is not about money."""
    decision = decision_of(view)
    if decision.ask is Ask.DRAW:
        return _swapping(suggested_swap(view))
    if decision.ask is Ask.LAY:
        return _next_group(view)
    action = helpful_answer(view)
    if action.move is Move.DECLARE:
        return ReasonedAction(
            action, Motive.LAST_CHANCE if decision.ask is Ask.LAST_WORD else Motive.DECLARING_HELPS
        )
    reasons = {
        Move.KEEP: Motive.BETTER_CARD,
        Move.TURN_UP: Motive.LEAST_TELLING,
        Move.DECLINE: Motive.DECLARING_HARMS,
    }
    return ReasonedAction(action, reasons[action.move])


def sharply(view: RoundView, seed: int, samples: int) -> ReasonedAction | None:
    """A sharp player times and weighs its declarations. None if its move is about money."""
    decision = decision_of(view)
    if time_for_the_archchancellor(view):
        return ReasonedAction(
            Action(Move.DECLARE, declaration=Declaration.ARCHCHANCELLOR), Motive.BEFORE_DEATH
        )
    if decision.ask in (Ask.FOOL, Ask.DECLARE):
        return _declaring(view, decision, seed, samples)
    return None if decision.ask in ABOUT_MONEY else by_own_cards(view)


def _declaring(view: RoundView, decision: Decision, seed: int, samples: int) -> ReasonedAction:
    actions = [Action(option.move, declaration=option.declaration) for option in decision.options]
    # Of equal chances the first is taken, and declaring is listed before declining.
    certain = (action for action in actions if action.declaration and action.declaration.power.automatic)
    best = next(certain, None) or max(actions, key=lambda one: odds_after(view, one, seed, samples).chance)
    return ReasonedAction(best, Motive.DECLARING_HELPS if best.declaration else Motive.DECLARING_HARMS)


def _swapping(cards: Cards) -> ReasonedAction:
    return ReasonedAction(
        Action(Move.SWAP, cards=in_order(cards)), Motive.BEST_DRAW if cards else Motive.STAND
    )


def time_for_the_archchancellor(view: RoundView) -> bool:
    """He is wild if no one holds Death, which is likeliest just before the second deal."""
    offered = decision_of(view).option(Move.DECLARE, Declaration.ARCHCHANCELLOR)
    if not offered or view.phase is not Phase.BETTING:
        return False
    known = (*own(view).hand, *(card for seat in view.still_in for card in seat.shown))
    last_part = stages(view.rules)[view.stage_index + 1].phase is Phase.SECOND_DEAL
    return last_part and view.magic.card(Declaration.DEATH) not in known


def _next_group(view: RoundView) -> ReasonedAction:
    me = own(view)
    effects = view.magic.effects_for(me.player)
    best = arrange(me.hand, view.deck, effects)
    if as_laid(me.laid, me.hand, view.deck, effects).strength == best.strength:
        return ReasonedAction(Action(Move.DONE), Motive.ALL_LAID)
    to_lay = [in_order(group.cards) for group in best.groups]
    for group in map(in_order, joined(me.laid, me.hand, view.deck, effects)):
        if group not in to_lay:
            return ReasonedAction(Action(Move.CLEAR), Motive.LAY_AGAIN)
        to_lay.remove(group)
    for group in to_lay:
        try:
            as_laid((*me.laid, group), me.hand, view.deck, effects)
        except NotAGroup:
            continue  # It needs the Elephants' Double Onion, which the Fool has ranked below it.
        return ReasonedAction(Action(Move.LAY, cards=group), Motive.BEST_GROUP)
    return ReasonedAction(Action(Move.DONE), Motive.ALL_LAID)
