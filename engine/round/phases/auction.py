"""The auction of the Dealership, after the Dealer folds."""

from engine.round import pot
from engine.round.actions import Action, Ask, Move, Option
from engine.round.events import What
from engine.round.state import Round, Seat
from engine.values import PlayerId


def proceed(round_: Round) -> Round:
    highest = max(round_.seats, key=lambda seat: seat.beside)
    # Everyone between the highest bidder and the next to speak has declined, so no cursor is kept.
    for seat in round_.left_of(highest.player if highest.beside else round_.dealer)[:-1]:
        if not seat.folded and seat.player not in round_.done:
            return round_.ask(Ask.BID, seat.player)
    if highest.beside:
        return pot.sweep_beside(round_).with_dealer(highest.player).next_stage()
    if pot.can_die(round_):
        return pot.die(round_)
    return round_.with_dealer(round_.still_in()[0].player).next_stage()


def options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    low, high = max(other.beside for other in round_.seats) + round_.rules.stake, seat.purse + seat.beside
    bid = (Option(Move.BID, amounts=(low, high)),) if low <= high else ()
    return (*bid, Option(Move.DECLINE))


def play(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.DECLINE:
        return round_.tell(What.DECLINED, player).finished(player)
    return pot.put_beside(round_, player, action.amount).tell(What.BID, player, action.amount)
