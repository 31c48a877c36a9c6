"""What can be chosen before it is asked, and what such choices come to when it is."""

from msgspec import Struct

from engine.money import Cents
from engine.refusal import Refusal
from engine.round.actions import Action, Ask, Decision, Move
from engine.round.events import What
from engine.round.state import SHOWDOWN_PHASES, Phase, Round, stages
from engine.table.state import Intent
from engine.values import PlayerId, evolve


class Offers(Struct, frozen=True):
    """What a player can choose ahead. Others' bets do not change it, so a waiting screen holds still."""

    standing: bool = False
    reply: Cents | None = None
    """The most that the next bet put to them could cost. For the Dealer that is raises or extra bets."""
    opening: Cents | None = None
    """The most that the Dealer can name as their next bet."""
    buy: int | None = None
    """The most cards that they can buy, at a Stake each."""


def offers(round_: Round, player: PlayerId) -> Offers:
    seat, limit = round_.seat(player), round_.rules.limit
    if round_.result or round_.phase in SHOWDOWN_PHASES or seat.folded or not seat.purse:
        return Offers()
    dealing = player == round_.dealer
    dearest = limit * (len(round_.seats) - 1) if dealing else limit
    bets_to_name = stages(round_.rules)[round_.stage + (round_.bet is not None) :]
    cards = min(round_.deck.second_deal, seat.purse // round_.rules.stake)
    return Offers(
        standing=True,
        reply=None if reply_stage(round_, player) is None else dearest,
        opening=min(limit, seat.purse) if dealing and any(stage.betting for stage in bets_to_name) else None,
        buy=cards if cards and _yet_to_buy(round_, player) else None,
    )


def reply_stage(round_: Round, player: PlayerId) -> int | None:
    """The next stage in which the player could be asked to match something."""
    first = round_.stage + (player in round_.done or round_.phase is Phase.AUCTION)
    for at, stage in enumerate(stages(round_.rules)[first:], first):
        asks = (stage.raises or stage.phase is Phase.EXTRAS) if player == round_.dealer else stage.betting
        if asks:
            return at
    return None


def _yet_to_buy(round_: Round, player: PlayerId) -> bool:
    if round_.phase is not Phase.SECOND_DEAL or round_.rules.all_at_once or player == round_.dealer:
        return False
    return not any(
        event.player == player and event.what in (What.BOUGHT, What.FACE_UP) for event in round_.log
    )


def brought_up_to_date(intent: Intent, before: Round, after: Round) -> Intent:
    """Drop what was meant for a bet that has gone by, or for another Dealer."""
    if after.dealer != before.dealer:
        return evolve(intent, reply=None, opening=None)
    if intent.reply and intent.reply.stage != reply_stage(after, intent.player):
        return evolve(intent, reply=None)
    return intent


Prepared = tuple[Action, Intent]
"""An action, and what is left of the intent once it is played."""


def declaration(intent: Intent, decision: Decision) -> Prepared | None:
    for planned in intent.declarations:
        if decision.option(Move.DECLARE, planned):
            rest = tuple(other for other in intent.declarations if other is not planned)
            return Action(Move.DECLARE, declaration=planned), evolve(intent, declarations=rest)
    return None


def answer(intent: Intent, decision: Decision) -> Prepared | None:
    """An answer to this very question comes first, then a choice made for it, then a standing choice."""
    if intent.answer and intent.decision == decision.id:
        action = _within_reach(intent.answer, decision)
        return (action, evolve(intent, decision=0, answer=None)) if action else None
    match decision.ask:
        case Ask.BET if intent.opening is not None:
            most = decision.options[0].amounts[1]
            return Action(Move.BET, min(intent.opening, most)), evolve(intent, opening=None)
        case Ask.BET if intent.bet_nothing:
            return Action(Move.BET), intent
        case Ask.BUY if intent.buy:
            return Action(Move.BUY, count=intent.buy), evolve(intent, buy=0)
        case Ask.BUY if intent.buy == 0:
            return Action(Move.TAKE), evolve(intent, buy=None)
        case Ask.EXTRA if intent.no_extra or intent.budget is not None:
            return Action(Move.BET), intent
        case Ask.ANSWER | Ask.RAISES | Ask.EXTRAS:
            return _facing_a_price(intent, decision)
        case Ask.OFFER | Ask.BID if intent.fold:
            return _giving_way(decision), intent
    return None


def _facing_a_price(intent: Intent, decision: Decision) -> Prepared | None:
    price = decision.check(Action(Move.MATCH)).price
    if intent.reply:
        if price <= intent.reply.up_to:
            return Action(Move.MATCH), intent
    elif intent.budget is not None and price <= intent.budget:
        return Action(Move.MATCH), evolve(intent, budget=intent.budget - price)
    return (_giving_way(decision), intent) if (intent.reply or intent).fold else None


def _giving_way(decision: Decision) -> Action:
    return next(Action(move) for move in (Move.FOLD, Move.PASS, Move.DECLINE) if decision.option(move))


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
