"""A part of the betting: the Dealer bets, the others answer, the Dealer faces the raises."""

from dataclasses import replace

from engine.money import Cents
from engine.round import pot
from engine.round.actions import Action, Ask, Move, Option
from engine.round.events import What
from engine.round.state import Phase, Round, Seat, stages
from engine.values import PlayerId


def proceed(round_: Round) -> Round:
    owed = [seat.player for seat in round_.to_play() if seat.purse]
    if round_.bet is None:
        if owed and round_.seat(round_.dealer).purse:
            return round_.ask(Ask.BET, round_.dealer)
    elif owed:
        return round_.ask(Ask.ANSWER, *owed)
    elif round_.beside:
        return round_.ask(Ask.RAISES, round_.dealer)
    return round_.next_stage()


def room_beside(round_: Round, purse: Cents) -> Cents:
    """The largest raise or extra bet that can be made from a purse."""
    return min(round_.rules.limit, purse, round_.seat(round_.dealer).purse - round_.beside)


def bet_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (Option(Move.BET, amounts=(0, min(round_.rules.limit, seat.purse))),)


def bet(round_: Round, player: PlayerId, action: Action) -> Round:
    return _pay(replace(round_, bet=action.amount), player, action.amount).tell(
        What.BET, player, action.amount
    )


def answer_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    price = _price(round_, seat)
    room = room_beside(round_, seat.purse - price) if stages(round_.rules)[round_.stage].raises else 0
    raising = (Option(Move.RAISE, price, amounts=(1, room)),) if room else ()
    return (Option(Move.MATCH, price), *raising, Option(Move.FOLD))


def answer(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.FOLD:
        return round_.fold(player)
    price = _price(round_, round_.seat(player))
    round_ = _pay(round_, player, price).tell(What.MATCHED, player, price).finished(player)
    if action.move is Move.RAISE:
        return pot.put_beside(round_, player, action.amount).tell(What.RAISED, player, action.amount)
    return round_


def raises_options(round_: Round, _: Seat) -> tuple[Option, ...]:
    return (Option(Move.MATCH, round_.beside), Option(Move.FOLD))


def face_raises(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.FOLD:
        return pot.return_beside(round_.fold(player)).enter(Phase.AUCTION)
    total = round_.beside
    return (
        pot.sweep_beside(pot.pay(round_, player, total)).tell(What.MATCHED_RAISES, player, total).next_stage()
    )


def begin_again(round_: Round, leaver: PlayerId) -> Round:
    """The Dealer who left gets nothing back, or leaving would undo a bet that folding pays."""
    for player, amount in round_.part_payments:
        if player != leaver:
            round_ = pot.pay(round_, player, -amount).tell(What.RETURNED, player, amount)
    return (round_ if round_.bet is None else round_.tell(What.RESTARTED, leaver)).enter(Phase.BETTING)


def _price(round_: Round, seat: Seat) -> Cents:
    return min(round_.bet or 0, seat.purse)


def _pay(round_: Round, player: PlayerId, amount: Cents) -> Round:
    if not amount:
        return round_
    return replace(pot.pay(round_, player, amount), part_payments=(*round_.part_payments, (player, amount)))
