"""Sharp players' decisions about money, from a network that was trained by playing against itself."""

from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from math import exp
from operator import mul
from struct import iter_unpack

from engine.computer import situation
from engine.computer.characters import Leaning
from engine.computer.gauge import OPENING
from engine.computer.guessing import barred_cards
from engine.computer.holdings import holding, look
from engine.computer.situation import (
    CHOICES,
    GIVE_UP,
    MOMENTS,
    SECOND_DEAL,
    SMALLEST,
    STAY,
    PublicSeat,
    Situation,
)
from engine.computer.tables import network
from engine.round.actions import Action, Ask, Move
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.state import Phase
from engine.round.view import RoundView, decision_of, own
from engine.rules import MAX_PLAYERS
from engine.values import PlayerId

RAREST = 0.02
"""Training keeps every choice in use, however bad. Those rarer than this are what is left of that."""

_QUESTIONS: Mapping[Ask, tuple[int, Move | None, Move | None, Move | None]] = {
    # The question's number, and the moves that give up, stay and push.
    Ask.BET: (situation.BET, None, Move.BET, Move.BET),
    Ask.ANSWER: (situation.ANSWER, Move.FOLD, Move.MATCH, Move.RAISE),
    Ask.RAISES: (situation.RAISES, Move.FOLD, Move.MATCH, None),
    Ask.BID: (situation.BID, Move.DECLINE, None, Move.BID),
    Ask.BUY: (situation.BUY, None, Move.TAKE, Move.BUY),
    Ask.EXTRA: (situation.EXTRA, None, Move.BET, Move.BET),
    Ask.EXTRAS: (situation.EXTRAS, Move.PASS, Move.MATCH, None),
    Ask.OFFER: (situation.OFFER, Move.PASS, Move.ACCEPT, None),
}
ABOUT_MONEY = frozenset(_QUESTIONS)


def mix(view: RoundView, leaning: Leaning | None = None) -> dict[Action, float]:
    """How often to make each move, for a question in `ABOUT_MONEY`."""
    if has_bought(view):
        return {Action(Move.TAKE): 1.0}
    spot = situation_of(view)
    scores = _scores(network_for(len(view.seats)), inputs_of(view), spot.question)
    leant = {
        action_for(view, choice, situation.size_of(spot, choice)): score + _lean(spot, choice, leaning)
        for choice, score in enumerate(scores)
        if situation.is_open(spot, choice)
    }
    best = max(leant.values())
    shares = _shares({action: exp(score - best) for action, score in leant.items()})
    return _shares({action: share for action, share in shares.items() if share >= RAREST})


def has_bought(view: RoundView) -> bool:
    """How many cards to buy is decided once, though the rules would let a buyer go on."""
    return decision_of(view).ask is Ask.BUY and len(own(view).hand) > OPENING


def network_for(seats: int) -> str:
    return "pair" if seats == 2 else "table"


def action_for(view: RoundView, choice: int, size: int) -> Action:
    move = _QUESTIONS[decision_of(view).ask][1:][min(choice, SMALLEST)]
    assert move is not None
    return Action(move, count=size) if move is Move.BUY else Action(move, size)


def situation_of(view: RoundView) -> Situation:
    decision, rules, stage = decision_of(view), view.rules, view.stage
    question, _, stay, push = _QUESTIONS[decision.ask]
    staying, pushing = (decision.option(move) if move else None for move in (stay, push))
    least, most = (pushing.counts if push is Move.BUY else pushing.amounts) if pushing else (0, 0)
    if push is Move.BID:
        most = situation.bid_limit(rules.limit, least, most)
    if stage.phase is Phase.BETTING:
        moment = stage.part - 1 if stage.betting == 1 else SECOND_DEAL + stage.part
    else:
        moment = 0 if stage.phase is Phase.DRAW else SECOND_DEAL
    return Situation(
        stake=rules.stake,
        limit=rules.limit,
        quick=rules.quick,
        all_at_once=rules.all_at_once,
        carried=view.carried,
        pot=view.pot,
        beside=view.beside,
        moment=moment,
        question=question,
        turn=[seat.player for seat in view.seats].index(own(view).player),
        dealer=len(view.seats) - 1,
        price=staying.price if staying else 0,
        least=max(1, least),
        most=most,
    )


def inputs_of(view: RoundView, held: Sequence[float] = ()) -> list[float]:
    """`held` is `holding_of(view)`, from a caller who has it already."""
    inputs = [0.0] * situation.input_size(1 if len(view.seats) == 2 else MAX_PLAYERS - 1)
    situation.describe(situation_of(view), list(_players(view).values()), held or holding_of(view), inputs)
    return inputs


def holding_of(view: RoundView) -> list[float]:
    me = own(view)
    return holding(view.magic, me.player, me.hand, barred_cards(view, me.player), view.discards)


def _players(view: RoundView) -> dict[PlayerId, PublicSeat]:
    magic = view.magic
    players = {
        seat.player: PublicSeat(
            seat.purse,
            seat.paid,
            seat.beside,
            seat.folded,
            look(magic, seat.player, seat.dealt_up, barred_cards(view, seat.player)),
            magic.archchancellor_wild and magic.by(Declaration.ARCHCHANCELLOR) == seat.player,
        )
        for seat in view.seats
    }
    moment = -1
    for event in view.log:
        player = players[event.player]
        match event.what:
            case What.SWAPPED:
                player.swapped = event.count
            case What.BET | What.RAISED | What.EXTRA:
                moment = min(moment + (event.what is What.BET), MOMENTS - 1)
                player.pushes[moment] = event.amount
            case What.RESTARTED:
                for one in players.values():
                    one.pushes[moment] = 0
                moment -= 1
            case What.BOUGHT | What.FACE_UP:
                moment = SECOND_DEAL
                player.bought += event.count
            case What.PASSED | What.DECLINED:
                player.passed = True
    return players


def _lean(spot: Situation, choice: int, leaning: Leaning | None) -> float:
    if leaning is None:
        return 0
    if choice in (GIVE_UP, STAY):
        return leaning.giving_up if choice == GIVE_UP else 0
    if spot.question == situation.BUY:
        return leaning.buying
    return leaning.pushing_early if spot.moment <= SECOND_DEAL else leaning.pushing_late


def _shares(weights: Mapping[Action, float]) -> dict[Action, float]:
    total = sum(weights.values())
    return {action: weight / total for action, weight in weights.items()}


def _scores(name: str, inputs: list[float], question: int) -> list[float]:
    *hidden, last = _neurons(name)
    for layer in hidden:
        inputs = [max(0.0, total) for total in _sums(layer, inputs)]
    return _sums(last, inputs)[question * CHOICES : (question + 1) * CHOICES]


def _sums(layer: Sequence[Sequence[float]], inputs: list[float]) -> list[float]:
    with_bias = [*inputs, 1.0]
    # Five inputs in six are zero, and add nothing.
    active, rows = list(filter(None, with_bias)), compress(layer, with_bias)
    return [sum(map(mul, weights, active)) for weights in zip(*rows, strict=True)]


@cache
def _neurons(name: str) -> list[list["array[float]"]]:
    """Each layer's, as a row of their weights for each input and then a row of their biases."""
    layers = []
    for layer in network(name):
        weights = array("f", (weight for (weight,) in iter_unpack("<e", layer.weights)))
        layers.append([weights[at : at + layer.width] for at in range(0, len(weights), layer.width)])
    return layers
