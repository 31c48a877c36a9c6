"""The auction of the Dealership, after the Dealer folds."""

from itertools import takewhile

from engine.money import Cents
from engine.round import pot
from engine.round.actions import Action, Ask, Move, Option, Sequel
from engine.round.events import What
from engine.round.state import Round, Seat
from engine.values import PlayerId


def proceed(round_: Round) -> Round:
    if speaker := _next_to_speak(round_):
        return round_.ask(Ask.BID, speaker.player)
    match _sequel(round_):
        case Sequel.PLAY_GOES_ON:
            return pot.sweep_beside(round_).with_dealer(_highest(round_).player).next_stage()
        case Sequel.ROUND_DIES:
            return pot.die(round_)
        case Sequel.CALLED_OFF:
            return round_.with_dealer(round_.still_in()[0].player).next_stage()


def options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (
        Option(Move.BID, amounts=(_least_bid(round_), _most_bid(round_, seat))),
        Option(Move.DECLINE, commits=seat.beside, sequel=_sequel(round_.finished(seat.player))),
    )


def play(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.DECLINE:
        return round_.tell(What.DECLINED, player).finished(player)
    return pot.put_beside(round_, player, action.amount).tell(What.BID, player, action.amount)


def _highest(round_: Round) -> Seat:
    return max(round_.seats, key=lambda seat: seat.beside)


def _least_bid(round_: Round) -> Cents:
    return _highest(round_).beside + round_.rules.stake


def _most_bid(round_: Round, seat: Seat) -> Cents:
    means = seat.purse + seat.beside
    return min(means, round_.rules.limit) if round_.rules.capped_bids else means


def _next_to_speak(round_: Round) -> Seat | None:
    """Someone who is priced out has not declined, so they are asked if the high bidder leaves."""
    highest, least = _highest(round_), _least_bid(round_)
    # The next to speak can be found from the highest bidder, as everyone between them has dropped out.
    for seat in round_.left_of(highest.player if highest.beside else round_.dealer)[:-1]:
        if not seat.folded and seat.player not in round_.done and _most_bid(round_, seat) >= least:
            return seat
    return None


def _sequel(round_: Round) -> Sequel:
    if round_.beside or _next_to_speak(round_):
        return Sequel.PLAY_GOES_ON
    under_this_dealer = takewhile(lambda event: event.what is not What.DEALER, reversed(round_.log))
    bid_made = any(event.what is What.BID for event in under_this_dealer)
    return Sequel.ROUND_DIES if pot.can_die(round_) and not bid_made else Sequel.CALLED_OFF
