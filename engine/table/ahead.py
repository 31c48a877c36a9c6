"""Choices made before they are asked for: one standing order, and one answer to each coming question.

Every change to the round is followed by `brought_up_to_date`, so an `Intent` holds only what can still be
played, and a hand can simply read it out.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.money import Cents
from engine.refusal import Refusal
from engine.round import play
from engine.round.actions import GIVING_UP, Action, Ask, Decision, Move
from engine.round.events import What
from engine.round.phases.declaring import open_to
from engine.round.state import SHOWDOWN_PHASES, Phase, Round, stages
from engine.table.state import NO_STANDING, Dropped, Intent, Reply, StandingOrder
from engine.values import PlayerId

PRICED = frozenset({Ask.ANSWER, Ask.RAISES, Ask.EXTRAS})
"""The questions that put a bet to the player, to match or not."""

_TAKING_CARDS = (What.BOUGHT, What.FACE_UP)
_ABOUT_CARDS = (Move.SWAP, Move.BUY, Move.TAKE)


def is_betting(round_: Round, player: PlayerId) -> bool:
    """Whether the player is in a round whose betting is not yet over."""
    over = round_.result or round_.phase in SHOWDOWN_PHASES
    return round_.rules.gambling and not over and round_.has(player) and not round_.seat(player).folded


def offers(round_: Round, player: PlayerId) -> Mapping[Ask, int]:
    """The questions to come that can be answered ahead, each with the most that its answer can name.

    That is cents, or cards to buy. `ANSWER` stands for all that are `PRICED`. Others' bets change none of it.
    """
    rules, purse, dealing = round_.rules, round_.seat(player).purse, player == round_.dealer
    found: dict[Ask, int] = {}
    if not is_betting(round_, player) or not purse:
        return found
    answered = player in round_.done or round_.phase is Phase.AUCTION
    if any(stage.betting for stage in stages(rules)[round_.stage + answered :]):
        found[Ask.ANSWER] = rules.limit * (len(round_.seats) - 1 if dealing else 1)
    if dealing and any(stage.betting for stage in stages(rules)[round_.stage + (round_.bet is not None) :]):
        found[Ask.BET] = min(rules.limit, purse)
    buying = round_.phase is Phase.SECOND_DEAL and not (rules.all_at_once or dealing) and purse >= rules.stake
    if buying and not any(one.player == player and one.what in _TAKING_CARDS for one in round_.log):
        found |= {Ask.BUY: min(round_.deck.second_deal, purse // rules.stake), Ask.EXTRA: 0}
    return found


def under(order: StandingOrder, intent: Intent) -> Intent:
    """The intent with this as its standing order, and without the answers that would overrule it."""
    # An order to bet nothing is about the Dealer's own bets, so it leaves a planned match alone.
    spared = (*_ABOUT_CARDS, Move.MATCH) if order.bet_nothing else _ABOUT_CARDS
    if intent.answer and intent.answer.move not in spared:
        intent = replace(intent, decision=0, answer=None)
    return with_answer(intent.with_standing(order), Ask.BET if order.bet_nothing else Ask.ANSWER, None)


def overrules_order(intent: Intent, round_: Round) -> bool:
    """Whether an answer ahead is for a question that the standing order would answer in another way."""
    order, decision = intent.standing, waiting_decision(intent, round_)
    if (intent.reply and (order.budget or order.fold)) or (intent.opening and order.bet_nothing):
        return True
    ordered = _by_order(intent, decision) if decision else None
    return ordered is not None and ordered[0] != intent.answer


def with_answer(intent: Intent, ask: Ask, amount: int | None, *, fold: bool = False) -> Intent:
    """With this for the next such question: a bet, a count of cards, the most to match, or None."""
    match ask:
        case Ask.BET:
            return replace(intent, opening=amount)
        case Ask.BUY:
            return replace(intent, buy=amount)
        case Ask.EXTRA:
            return replace(intent, no_extra=amount is not None)
    return replace(intent, reply=None if amount is None else Reply(amount, fold)) if ask in PRICED else intent


def without_answer_to(decision: Decision, intent: Intent) -> Intent:
    intent = with_answer(intent, decision.ask, None)
    return replace(intent, decision=0, answer=None) if intent.decision == decision.id else intent


def waiting_decision(intent: Intent, round_: Round) -> Decision | None:
    """The open question that the player has answered before their turn."""
    return play.decision_for(round_, intent.player, intent.decision) if intent.answer else None


def most_to_pay(intent: Intent, round_: Round) -> Cents:
    """The most that the choices can cost, all told."""
    most = (intent.budget or 0) + (intent.opening or 0) + (intent.reply.up_to if intent.reply else 0)
    most += (intent.buy or 0) * round_.rules.stake
    if sealed := round_.sealed_by(intent.player):
        most += sealed.action.amount + sealed.action.count * round_.rules.stake
    if intent.answer and (decision := waiting_decision(intent, round_)):
        most += decision.check(intent.answer).cost(intent.answer)
    return min(most, round_.seat(intent.player).purse)


def above_order(intent: Intent, round_: Round) -> Cents:
    """The price that the player is being asked about because their order will not pay it, or else 0."""
    if intent.budget is None or (decision := play.decision_for(round_, intent.player)) is None:
        return 0
    return _price(decision) if decision.ask in PRICED and answer(intent, decision) is None else 0


def brought_up_to_date(intent: Intent, round_: Round) -> Intent:
    """Drop or cut whatever can no longer be played as it was chosen, and note it for the hand to tell."""
    player = intent.player
    if not round_.has(player) or (seat := round_.seat(player)).folded:
        return replace(intent.for_next_round(), lapsed=intent.lapsed)
    if not is_betting(round_, player):
        intent = replace(intent.with_standing(NO_STANDING), reply=None, opening=None)
    if intent.declarations:
        possible = tuple(one for one in intent.declarations if one in open_to(round_, seat))
        if possible != intent.declarations:
            intent = replace(intent, declarations=possible, dropped=Dropped.DECLARATION)
    if intent.answer:
        decision = waiting_decision(intent, round_)
        action = _within_reach(intent.answer, decision) if decision else None
        if action is None:
            intent = replace(intent, decision=0, answer=None, dropped=Dropped.ANSWER)
        elif action != intent.answer:
            intent = replace(intent, answer=action, dropped=Dropped.CUT)
    if intent.reply and not intent.reply.fold and round_.question:
        decision = play.decision_for(round_, player, round_.question.id)
        if decision and decision.ask in PRICED and _price(decision) > intent.reply.up_to:
            intent = replace(intent, reply=None, dropped=Dropped.TOO_DEAR)
    if (opening := intent.opening) is not None:
        most = offers(round_, player).get(Ask.BET)
        if most is None or most < opening:
            intent = replace(intent, opening=most, dropped=Dropped.BET if most is None else Dropped.CUT)
    if intent.buy is not None and player == round_.dealer:
        intent = replace(intent, buy=None, dropped=Dropped.CARDS)
    if round_.phase is not Phase.SECOND_DEAL or player in (round_.dealer, *round_.done):
        intent = replace(intent, buy=None, no_extra=False)
    return intent


Prepared = tuple[Action, Intent]
"""An action, and what is left of the intent once it is played."""


def declaration(intent: Intent, decision: Decision) -> Prepared | None:
    for planned in intent.declarations:
        if decision.option(Move.DECLARE, planned):
            rest = tuple(other for other in intent.declarations if other is not planned)
            return Action(Move.DECLARE, declaration=planned), replace(intent, declarations=rest)
    return None


def answer(intent: Intent, decision: Decision) -> Prepared | None:
    """What the player's answer ahead to this question plays, or else their standing order."""
    rest = without_answer_to(decision, intent)
    if intent.answer and intent.decision == decision.id:
        return intent.answer, rest
    match decision.ask:
        case Ask.BET if intent.opening is not None:
            return Action(Move.BET, intent.opening), rest
        case Ask.BUY if intent.buy:
            return Action(Move.BUY, count=intent.buy), replace(intent, buy=0)
        case Ask.BUY if intent.buy == 0:
            return Action(Move.TAKE), rest
        case Ask.EXTRA if intent.no_extra:
            return Action(Move.BET), rest
        case ask if ask in PRICED and intent.reply:
            matching = _price(decision) <= intent.reply.up_to
            return Action(Move.MATCH) if matching else _giving_way(decision), rest
    return _by_order(intent, decision)


def _by_order(intent: Intent, decision: Decision) -> Prepared | None:
    if decision.ask is Ask.BET and intent.bet_nothing:
        return Action(Move.BET), intent
    if intent.budget is None:
        return None
    if decision.ask is Ask.EXTRA:
        return Action(Move.BET), intent
    if decision.ask in PRICED and (price := _price(decision)) <= intent.budget:
        return Action(Move.MATCH), replace(intent, budget=intent.budget - price)
    if intent.fold and decision.ask in (*PRICED, Ask.OFFER, Ask.BID):
        return _giving_way(decision), intent
    return None


def _price(decision: Decision) -> Cents:
    return decision.check(Action(Move.MATCH)).price


def _giving_way(decision: Decision) -> Action:
    return next(Action(move) for move in GIVING_UP if decision.option(move))


def _within_reach(action: Action, decision: Decision) -> Action | None:
    """A raise shrinks to what earlier raises have left room for. Any other answer stands or falls whole."""
    if action.move is Move.RAISE:
        raising = decision.option(Move.RAISE)
        return Action(Move.RAISE, min(action.amount, raising.amounts[1])) if raising else Action(Move.MATCH)
    try:
        decision.check(action)
    except Refusal:
        return None
    return action
