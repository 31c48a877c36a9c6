"""From one round to the next: dealing, settling up, and closing the table."""

from collections import Counter
from collections.abc import Collection
from random import Random

from engine.cards import DECKS
from engine.game import Closing, Funds, Status
from engine.money import Cents
from engine.refusal import Reason, Refusal
from engine.round import play
from engine.round.results import Result
from engine.round.state import Round
from engine.rules import MIN_PLAYERS
from engine.table.state import Carry, Table, Tally
from engine.values import PlayerId, evolve, is_computer


def deal(table: Table, funds: Funds, rng: Random) -> Table:
    """Begin a round. `funds` is what each member has in their wallet."""
    _check_no_round(table)
    if not table.present or sum(not member.away for member in table.members) < MIN_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS)
    purses = _purses(table, funds)
    if not purses:
        raise Refusal(Reason.TOO_FEW_CAN_PAY, low=table.rules.stake)
    deck = DECKS[table.rules.deck].cards
    carry = table.carry or Carry(0, ())
    round_ = play.begin(
        table.rules,
        purses,
        _dealer(table, purses) or rng.choice(list(purses)),
        tuple(rng.sample(deck, len(deck))),
        number=table.number + 1,
        wild=table.next_wild,
        carried=carry.total,
        paid_already=dict(carry.shares),
        reshuffle_seed=rng.getrandbits(256),
    )
    return evolve(table, status=Status.PLAYING, round=round_, ready=())


def go_on(table: Table, funds: Funds, rng: Random) -> Table:
    """End the pause: deal again or, if too few can play, wait in the lobby."""
    _check_no_round(table)
    if _purses(table, funds):
        return deal(table, funds, rng)
    return evolve(_refund(table), status=Status.LOBBY, ready=())


def with_round(table: Table, round_: Round) -> Table:
    table = evolve(table, round=round_)
    return _settle(table, round_, round_.result) if round_.result else table


def close(table: Table, closing: Closing) -> Table:
    """Close at once. A round in progress is forgotten, and the ledger gives back what was paid for it."""
    if table.status is Status.CLOSED:
        raise Refusal(Reason.TABLE_CLOSED)
    if table.live_round:
        table = evolve(table, round=None, intents=())
    return evolve(_refund(table), status=Status.CLOSED, closing=closing)


def _check_no_round(table: Table) -> None:
    if table.status is Status.CLOSED:
        raise Refusal(Reason.TABLE_CLOSED)
    if table.status is Status.PLAYING:
        raise Refusal(Reason.ALREADY_DEALT)


def _purses(table: Table, funds: Funds) -> dict[PlayerId, Cents]:
    """Who would play with how much; nobody, unless that makes a game with a person in it."""
    rules = table.rules
    purses = {
        member.player: min(rules.purse, funds[member.player]) if rules.gambling else 0
        for member in table.members
        if not member.away and (not rules.gambling or funds[member.player] >= rules.stake)
    }
    return purses if len(purses) >= MIN_PLAYERS and not all(map(is_computer, purses)) else {}


def _dealer(table: Table, playing: Collection[PlayerId]) -> PlayerId | None:
    if table.round is None or table.next_dealer is None:
        return None
    order = [member.player for member in table.members]
    if table.next_dealer in order:
        place = order.index(table.next_dealer)
        order = order[place:] + order[:place]
    else:
        order = [seat.player for seat in table.round.left_of(table.next_dealer)] + order
    return next(player for player in order if player in playing)


def _settle(table: Table, round_: Round, result: Result) -> Table:
    tallies = {tally.player: tally for tally in table.tallies}
    for seat in round_.seats:
        old = tallies.get(seat.player, Tally(seat.player))
        tallies[seat.player] = Tally(
            seat.player,
            old.rounds + 1,
            old.wins + (seat.player == result.winner),
            old.net + seat.purse - seat.brought,
        )
    null_played = round_.showdown is not None and round_.showdown.null_played
    table = evolve(
        table,
        status=Status.BETWEEN,
        tallies=tuple(tallies.values()),
        intents=(),
        next_wild=null_played and not round_.magic.began_wild,
    )
    table = evolve(table, carry=None, next_dealer=result.winner) if result.winner else _carry(table, round_)
    if table.stopping or not table.people:
        return close(table, Closing.STOPPED if table.stopping else Closing.EMPTY)
    return table


def _carry(table: Table, dead: Round) -> Table:
    shares = Counter({seat.player: seat.paid for seat in dead.seats})
    if table.carry is None:
        return evolve(table, carry=Carry(dead.number, tuple(shares.items())), next_dealer=dead.dealer)
    shares.update(dict(table.carry.shares))
    moved_left = dead.left_of(dead.dealer)[0].player
    return _refund(evolve(table, carry=Carry(dead.number, tuple(shares.items())), next_dealer=moved_left))


def _refund(table: Table) -> Table:
    if table.carry is None:
        return table
    shares = dict(table.carry.shares)
    tallies = tuple(evolve(tally, net=tally.net + shares.get(tally.player, 0)) for tally in table.tallies)
    return evolve(table, carry=None, refunded=table.carry, tallies=tallies)
