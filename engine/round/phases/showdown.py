"""From the end of the betting to the payout."""

from dataclasses import replace

from engine.cards import in_order, without
from engine.refusal import Reason, Refusal
from engine.round import dealing, pot
from engine.round.actions import Action, Ask, Move, Option
from engine.round.events import What
from engine.round.magic import Declaration, Reach, Timing
from engine.round.phases import declaring
from engine.round.phases.comparison import compare
from engine.round.results import Ending, Showdown, ShownHand
from engine.round.state import Phase, Round, Seat
from engine.scoring import NotAGroup, arrange, as_laid, runs
from engine.values import PlayerId


def proceed_with_declaring(round_: Round) -> Round:
    for seat in round_.still_in():
        if seat.player not in round_.done and _offered(round_, seat):
            return round_.ask(Ask.DECLARE if round_.rules.by_hand else Ask.FOOL, seat.player)
    if not round_.rules.by_hand:
        return round_.enter(Phase.COMPARISON)
    # All that is left undeclared here is what the players chose to keep, Death and the Sender.
    for seat in round_.still_in():
        for declaration in declaring.open_to(round_, seat):
            if declaration.power.timing is Timing.VISIBLE:
                round_ = declaring.declare(round_, seat.player, declaration)
    return round_.enter(Phase.LAYING)


def declare_options(round_: Round, seat: Seat) -> tuple[Option, ...]:
    return (*(Option(Move.DECLARE, declaration=one) for one in _offered(round_, seat)), Option(Move.DECLINE))


def answer(round_: Round, player: PlayerId, action: Action) -> Round:
    if action.declaration is None:
        return round_.finished(player)
    # A declaration changes things, so those who said no are asked again.
    return declaring.declare(replace(round_, done=()), player, action.declaration)


def _offered(round_: Round, seat: Seat) -> list[Declaration]:
    possible = declaring.open_to(round_, seat)
    if round_.phase is Phase.COMPARISON:
        return [one for one in possible if one.power.timing is Timing.LAST_WORD]
    if round_.rules.by_hand:
        return [one for one in possible if one.power.timing is not Timing.VISIBLE]
    return [one for one in possible if one.power.timing is Timing.BEFORE_HANDS_UP]


def proceed_with_laying(round_: Round) -> Round:
    laying = [seat.player for seat in round_.still_in() if seat.player not in round_.done]
    return round_.ask(Ask.LAY, *laying) if laying else round_.enter(Phase.COMPARISON)


def lay_options(_: Round, seat: Seat) -> tuple[Option, ...]:
    rest = in_order(without(seat.hand, (card for group in seat.laid for card in group)))
    laying = (Option(Move.LAY, cards=rest, counts=(2, len(rest))),) if len(rest) >= 2 else ()
    clearing = (Option(Move.CLEAR),) if seat.laid else ()
    return (*laying, *clearing, Option(Move.DONE))


def lay_groups(round_: Round, player: PlayerId, action: Action) -> Round:
    seat = round_.seat(player)
    if action.move is Move.DONE:
        return round_.finished(player)
    laid = (*seat.laid, action.cards) if action.move is Move.LAY else ()
    try:
        as_laid(laid, seat.hand, round_.deck, round_.magic.effects_for(player))
    except NotAGroup:
        raise Refusal(Reason.NOT_A_GROUP) from None
    return round_.with_seat(replace(seat, laid=laid))


def proceed_with_comparison(round_: Round) -> Round:
    round_ = _hands_up(round_)
    showdown = _compare(round_)
    round_ = replace(round_, showdown=showdown)
    ranking = [hand.player for hand in showdown.hands]
    if showdown.cripplings:
        return pot.award(round_, Ending.CRIPPLED, ranking)
    for seat in () if round_.rules.by_hand else round_.still_in():
        if seat.player != ranking[0] and seat.player not in round_.done and _offered(round_, seat):
            return round_.ask(Ask.LAST_WORD, seat.player)
    return pot.award(round_, Ending.SHOWDOWN, ranking)


def _hands_up(round_: Round) -> Round:
    for seat in round_.still_in():
        if seat.hidden:
            round_ = round_.tell(What.SHOWED, seat.player, cards=in_order(seat.hand))
            round_ = dealing.turn_up(round_, seat.player, seat.hidden)
    return round_ if round_.rules.by_hand else _declare_for_holders(round_)


_Declared = tuple[PlayerId, Declaration]


def _declare_for_holders(round_: Round) -> Round:
    """Each is weighed with all the others in force, since one can turn another from help to harm."""
    due = [
        (seat.player, declaration)
        for seat in round_.still_in()
        for declaration in declaring.open_to(round_, seat)
        if declaration.power.timing is Timing.HANDS_UP
    ]
    while harmful := next((one for one in due if _harms(round_, due, one)), None):
        due.remove(harmful)
    return _declare_all(round_, due)


def _harms(round_: Round, due: list[_Declared], one: _Declared) -> bool:
    holder, declaration = one
    if declaration.power.reach is Reach.OWN_HAND:
        return False  # It only adds to the ways that the hand can be laid.
    rest = [other for other in due if other != one]
    return _standing(_declare_all(round_, due), holder) < _standing(_declare_all(round_, rest), holder)


def _declare_all(round_: Round, due: list[_Declared]) -> Round:
    for holder, declaration in due:
        round_ = declaring.declare(round_, holder, declaration)
    return round_


def _standing(round_: Round, player: PlayerId) -> tuple[int, int]:
    """The longest run that the player cripples with, which outranks any hand, and their hand's strength."""
    cards, effects = in_order(round_.seat(player).hand), round_.magic.effects_for(player)
    cripplings = _compare(round_).cripplings if runs(cards, round_.deck, effects) else ()
    longest = max((one.length for one in cripplings if one.crippler == player), default=0)
    return longest, arrange(cards, round_.deck, effects).strength


def _compare(round_: Round) -> Showdown:
    hands = [_shown(round_, seat) for seat in round_.still_in()]
    return compare(hands, round_.dealer, round_.magic, round_.rules.ties)


def _shown(round_: Round, seat: Seat) -> ShownHand:
    cards, effects = in_order(seat.hand), round_.magic.effects_for(seat.player)
    if round_.rules.by_hand:
        return ShownHand(seat.player, cards, effects, as_laid(seat.laid, cards, round_.deck, effects))
    return ShownHand(seat.player, cards, effects, arrange(cards, round_.deck, effects))
