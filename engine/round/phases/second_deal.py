"""The second deal: buying cards, extra bets, and passing the Dealership."""

from engine.round import dealing, pot
from engine.round.actions import Action, Ask, Move, Option, Sequel
from engine.round.events import What
from engine.round.phases.betting import room_beside
from engine.round.state import Round, Seat
from engine.values import PlayerId


def proceed(round_: Round) -> Round:
    round_ = dealing.deal_down(round_, round_.dealer, _owed(round_, round_.seat(round_.dealer)))
    for seat in round_.to_play():
        return round_.ask(Ask.BUY if _owed(round_, seat) else Ask.EXTRA, seat.player)
    return round_.next_stage()


def buy_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    most = min(_owed(round_, seat), seat.purse // round_.rules.stake)
    buying = (Option(Move.BUY, round_.rules.stake, counts=(1, most)),) if most else ()
    return (Option(Move.TAKE), *buying)


def buy(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.TAKE:
        return dealing.deal_up(round_, player, _owed(round_, round_.seat(player)))
    price = action.count * round_.rules.stake
    round_ = pot.pay(round_, player, price).tell(What.BOUGHT, player, price, count=action.count)
    return dealing.deal_down(round_, player, action.count)


def extra_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (Option(Move.BET, amounts=(0, room_beside(round_, seat.purse))),)


def extra(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.amount:
        round_ = pot.put_beside(round_, player, action.amount).tell(What.EXTRA, player, action.amount)
    return round_.finished(player)


def proceed_with_extras(round_: Round) -> Round:
    if not round_.beside:
        return round_.next_stage()
    if round_.dealer not in round_.done:
        return round_.ask(Ask.EXTRAS, round_.dealer)
    if offered := _next_offered(round_):
        return round_.ask(Ask.OFFER, offered.player)
    return pot.die(round_) if _sequel(round_) is Sequel.ROUND_DIES else pot.return_beside(round_).next_stage()


def extras_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (Option(Move.MATCH, round_.beside), _passing(round_, seat))


def offer_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (Option(Move.ACCEPT, round_.beside - seat.beside, commits=seat.beside), _passing(round_, seat))


def face_extras(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.move is Move.PASS:
        return round_.tell(What.PASSED, player).finished(player)
    price = round_.beside - round_.seat(player).beside
    round_ = pot.sweep_beside(pot.pay(round_, player, price))
    if action.move is Move.MATCH:
        return round_.tell(What.MATCHED_EXTRAS, player, price).next_stage()
    return round_.tell(What.ACCEPTED, player, price).with_dealer(player).next_stage()


def _passing(round_: Round, seat: Seat) -> Option:
    return Option(Move.PASS, sequel=_sequel(round_.finished(seat.player)))


def _can_accept(round_: Round, seat: Seat) -> bool:
    return round_.beside - seat.beside <= seat.purse


def _next_offered(round_: Round) -> Seat | None:
    return next((seat for seat in round_.to_play() if _can_accept(round_, seat)), None)


def _sequel(round_: Round) -> Sequel:
    if _next_offered(round_):
        return Sequel.PLAY_GOES_ON
    all_had_the_choice = all(_can_accept(round_, seat) for seat in round_.still_in())
    return Sequel.ROUND_DIES if all_had_the_choice and pot.can_die(round_) else Sequel.CALLED_OFF


def _owed(round_: Round, seat: Seat) -> int:
    return round_.deck.hand_size - len(seat.hand)
