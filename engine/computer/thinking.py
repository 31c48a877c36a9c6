"""The ways of reaching a move: by rules of thumb, by sampling the odds, or by whichever suits."""

from random import Random

from engine.advice import helpful_answer, rough_chance, suggested_swap
from engine.cards import Cards, in_order
from engine.computer import betting
from engine.computer.characters import Manner
from engine.computer.choice import Motive, ReasonedAction
from engine.computer.gauge import OPENING
from engine.computer.odds import odds, odds_after, purchases
from engine.computer.prospects import early_chance
from engine.round.actions import Action, Ask, Decision, Move
from engine.round.magic import Declaration
from engine.round.state import Phase, stages
from engine.round.view import RoundView, decision_of, own
from engine.scoring import NotAGroup, arrange, as_laid, joined

_PLAINLY_WEAK = 0.55
"""Under this rough chance, sampling is not worth its time where only a strong hand would act."""


def by_thumb(view: RoundView, style: Manner, rng: Random, misjudging: float = 0.0) -> ReasonedAction:
    """Go by the seat's own cards alone, taking its chance to be `misjudging` more than it is."""
    decision = decision_of(view)
    if decision.ask in betting.ABOUT_MONEY:
        chance = min(1.0, max(0.0, rough_chance(view) + misjudging))
        return betting.decide(betting.Spot(view, decision, chance, style, rng))
    if decision.ask is Ask.DRAW:
        return _swapping(suggested_swap(view))
    if decision.ask is Ask.BUY:
        return ReasonedAction(Action(Move.TAKE), Motive.NOT_WORTH_HIDING)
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


def by_odds(view: RoundView, style: Manner, rng: Random, seed: int, samples: int) -> ReasonedAction:
    """Go by sampled odds, and so by the face-up cards, the swaps and the bets as well."""
    decision = decision_of(view)
    if _time_for_the_archchancellor(view, decision):
        return ReasonedAction(
            Action(Move.DECLARE, declaration=Declaration.ARCHCHANCELLOR), Motive.BEFORE_DEATH
        )
    if decision.ask in betting.ABOUT_MONEY:
        return betting.decide(betting.Spot(view, decision, odds(view, seed, samples).chance, style, rng))
    if decision.ask is Ask.BUY:
        return _buying(view, decision, style, seed, samples)
    if decision.ask in (Ask.FOOL, Ask.DECLARE):
        return _declaring(view, decision, seed, samples)
    return by_thumb(view, style, rng)


def sparingly(view: RoundView, style: Manner, rng: Random, seed: int, samples: int) -> ReasonedAction:
    """Play as `by_odds` does, but sample only where the tables would not do as well."""
    decision = decision_of(view)
    if decision.ask in (Ask.BUY, Ask.EXTRA) and _plainly_weak(view):
        return by_thumb(view, style, rng)
    early = decision.ask in betting.ABOUT_MONEY and len(own(view).hand) == OPENING
    if early and not _time_for_the_archchancellor(view, decision):
        return betting.decide(betting.Spot(view, decision, early_chance(view), style, rng))
    weighs_several = decision.ask in (Ask.BUY, Ask.FOOL, Ask.DECLARE)
    return by_odds(view, style, rng, seed, max(1, samples // 2) if weighs_several else samples)


def _declaring(view: RoundView, decision: Decision, seed: int, samples: int) -> ReasonedAction:
    actions = [Action(option.move, declaration=option.declaration) for option in decision.options]
    # Of equal chances the first is taken, and declaring is listed before declining.
    certain = (action for action in actions if action.declaration and action.declaration.power.automatic)
    best = next(certain, None) or max(actions, key=lambda one: odds_after(view, one, seed, samples).chance)
    return ReasonedAction(best, Motive.DECLARING_HELPS if best.declaration else Motive.DECLARING_HARMS)


def _plainly_weak(view: RoundView) -> bool:
    part_bought = OPENING < len(own(view).hand) < view.deck.hand_size
    return not part_bought and rough_chance(view) < _PLAINLY_WEAK


def _swapping(cards: Cards) -> ReasonedAction:
    return ReasonedAction(
        Action(Move.SWAP, cards=in_order(cards)), Motive.BEST_DRAW if cards else Motive.STAND
    )


def _buying(view: RoundView, decision: Decision, style: Manner, seed: int, samples: int) -> ReasonedAction:
    option = decision.option(Move.BUY)
    affordable = purchases(view, seed, samples)[: option.counts[1] + 1 if option else 1]
    best = max(
        affordable, key=lambda one: one.odds.chance * view.pot + one.secrecy * style.secrecy - one.cost
    )
    if best.count:
        return ReasonedAction(Action(Move.BUY, count=best.count), Motive.HIDE)
    return ReasonedAction(Action(Move.TAKE), Motive.NOT_WORTH_HIDING)


def _time_for_the_archchancellor(view: RoundView, decision: Decision) -> bool:
    """He is wild if no one holds Death, which is likeliest just before the second deal."""
    if not decision.option(Move.DECLARE, Declaration.ARCHCHANCELLOR) or view.phase is not Phase.BETTING:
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
