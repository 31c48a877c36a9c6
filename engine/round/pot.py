"""Money within a round: purses, the Pot, what lies beside it, and how the round pays out."""

from collections.abc import Sequence
from dataclasses import replace

from engine.money import Cents
from engine.round.events import What
from engine.round.results import Ending, Layer, Result
from engine.round.state import Phase, Round
from engine.values import PlayerId


def pay(round_: Round, player: PlayerId, amount: Cents) -> Round:
    if not amount:
        return round_
    seat = round_.seat(player)
    return round_.with_seat(replace(seat, purse=seat.purse - amount, paid=seat.paid + amount))


def put_beside(round_: Round, player: PlayerId, amount: Cents) -> Round:
    """Make what the player has beside the Pot this much."""
    seat = round_.seat(player)
    return round_.with_seat(replace(seat, purse=seat.purse + seat.beside - amount, beside=amount))


def take_back(round_: Round, player: PlayerId) -> Round:
    amount = round_.seat(player).beside
    return put_beside(round_, player, 0).tell(What.RETURNED, player, amount) if amount else round_


def forfeit(round_: Round, player: PlayerId) -> Round:
    """What the player has beside the Pot goes into it."""
    return pay(put_beside(round_, player, 0), player, round_.seat(player).beside)


def return_beside(round_: Round) -> Round:
    for seat in round_.seats:
        round_ = take_back(round_, seat.player)
    return round_


def sweep_beside(round_: Round) -> Round:
    seats = tuple(replace(s, paid=s.paid + s.beside, beside=0) if s.beside else s for s in round_.seats)
    return replace(round_, seats=seats)


def layers(round_: Round, ranking: Sequence[PlayerId]) -> tuple[Layer, ...]:
    pot = round_.pot

    def claim(player: PlayerId) -> Cents:
        seat = round_.seat(player)
        if seat.purse:
            return pot
        return round_.carried + sum(min(other.paid, seat.paid) for other in round_.seats)

    claims = {player: claim(player) for player in ranking}
    cuts = sorted(set(claims.values()))
    tops = [*cuts[:-1], pot]
    return tuple(
        Layer(top - bottom, tuple(player for player in ranking if claims[player] >= cut))
        for cut, top, bottom in zip(cuts, tops, [0, *tops], strict=False)
    )


def award(round_: Round, ending: Ending, ranking: Sequence[PlayerId]) -> Round:
    round_ = return_beside(round_)
    cut = layers(round_, ranking)
    for layer in cut:
        seat = round_.seat(layer.winner)
        round_ = round_.with_seat(replace(seat, purse=seat.purse + layer.amount))
        round_ = round_.tell(What.WON, layer.winner, layer.amount)
    return _end(round_, Result(ending, ranking[0], cut))


def can_die(round_: Round) -> bool:
    """A round cannot die if anyone could not afford to play the next, to which its Pot would be carried."""
    return all(seat.purse + seat.beside >= round_.rules.stake for seat in round_.still_in())


def die(round_: Round) -> Round:
    round_ = return_beside(round_)
    return _end(round_.tell(What.DIED, round_.dealer, round_.pot), Result(Ending.DEAD, None))


def _end(round_: Round, result: Result) -> Round:
    discards = round_.discards + round_.peek
    return replace(round_.enter(Phase.OVER), result=result, interruption=None, peek=(), discards=discards)
