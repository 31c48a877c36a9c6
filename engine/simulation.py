"""Random legal play, checked after every step."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from engine.cards import without
from engine.checks import BrokenCheck, check_table, require
from engine.game import Closing, Status
from engine.money import Cents
from engine.refusal import Reason, Refusal
from engine.round import play
from engine.round.actions import GIVING_UP, Action, Decision, Move, Option
from engine.round.state import Round
from engine.rules import Rules
from engine.scoring import arrange
from engine.table import ahead, rounds, seating, turns
from engine.table.accounts import PaymentKind, payments
from engine.table.state import BET_NOTHING, FOLD_TO_ANY_BET, STAY_IN, StandingOrder, Table
from engine.values import PlayerId, is_computer

MAX_STEPS = 5_000
"""Far more than any round takes."""

_WEIGHTS: Mapping[Move, float] = {
    Move.MATCH: 16,
    Move.RAISE: 3,
    Move.FOLD: 1,
    Move.PASS: 2,
    Move.CLEAR: 1,
}
_USUAL_WEIGHT = 4
_TOPPING_UP = 0.1
"""The chance, each round, that those who are losing get more money, so that a long sitting stays full."""


@dataclass(frozen=True)
class Habits:
    """How the random players behave. All but `giving_up` are chances at each step."""

    giving_up: float = 1
    """Multiplies the weight of folding, passing and declining."""
    leaving: float = 0.002
    joining: float = 0.002
    """Someone who is already seated stops the table instead, or calls a stop off."""
    timing_out: float = 0.005
    answering_ahead: float = 0.2
    standing_choice: float = 0.02


def random_action(decision: Decision, rng: Random, giving_up: float = 1) -> Action:
    """A legal action, leaning towards staying in. Only cards chosen for laying can still be refused."""
    weights = [
        _WEIGHTS.get(option.move, _USUAL_WEIGHT) * (giving_up if option.move in GIVING_UP else 1)
        for option in decision.options
    ]
    return _take(rng.choices(decision.options, weights)[0], rng)


def _take(option: Option, rng: Random) -> Action:
    low, high = option.amounts
    if low < high:
        # A bid may be a whole purse, and even chances of that would leave little to bet with.
        return Action(option.move, rng.randint(low, min(high, 2 * low) if option.move is Move.BID else high))
    if option.cards:
        count = rng.randint(*option.counts)
        return Action(option.move, cards=tuple(rng.sample(option.cards, count)))
    if option.move is Move.BUY:
        return Action(option.move, count=rng.randint(*option.counts))
    return Action(option.move, low, declaration=option.declaration)


class Sitting:
    """Random players at one table. `reload` saves and loads it, as a restart would, after every step."""

    def __init__(
        self,
        rules: Rules,
        wallets: Mapping[PlayerId, Cents],
        rng: Random,
        reload: Callable[[Table], Table],
        habits: Habits | None = None,
    ) -> None:
        self.wallets = Counter(wallets)
        self.account: Cents = 0
        self.granted = self.wallets.total()
        self.steps = 0
        self._grants = dict(wallets)
        self._rng = rng
        self._reload = reload
        self._habits = habits or Habits()
        self.table = seating.open_table(rules, max(wallets))

    def play_round(self) -> Round:
        self._fill_seats()
        if self._rng.random() < _TOPPING_UP:
            self._top_up()
        self._step(rounds.go_on(self.table, self.wallets, self._rng))
        if self.table.status is Status.LOBBY:
            self._top_up()
            self._fill_seats()
            self._step(rounds.deal(self.table, self.wallets, self._rng))
        for _ in range(MAX_STEPS):
            live = self.table.live_round
            if live is None:
                assert self.table.round is not None
                return self.table.round
            self._step(self._something_happens(live))
        raise BrokenCheck("every round ends")

    def close(self) -> None:
        if self.table.status is not Status.CLOSED:
            self._step(rounds.close(self.table, Closing.STOPPED))
        require(self.account == 0, "a closed table holds no money")

    def _fill_seats(self) -> None:
        if self.table.status is Status.CLOSED:
            self.close()
            self.table = seating.open_table(self.table.rules, max(self._grants))
        for player in self._grants:
            member = self.table.member(player)
            if player not in self.table.queue and (member is None or member.away):
                self._step(_unless_full(self.table, player))

    def _top_up(self) -> None:
        for player, grant in self._grants.items():
            shortfall = max(0, max(grant, self.table.rules.stake) - self.wallets[player])
            self.wallets[player] += shortfall
            self.granted += shortfall

    def _step(self, after: Table) -> None:
        for payment in payments(self.table, after):
            paid_in = payment.amount if payment.kind is PaymentKind.PURSE else -payment.amount
            self.account += paid_in
            self.wallets[payment.player] -= paid_in
            require(self.wallets[payment.player] >= 0, "no wallet is overdrawn")
        check_table(after, self.account)
        self.table = self._reload(after)
        require(self.table == after, "a table is the same after saving and loading")
        self.steps += 1

    def _something_happens(self, live: Round) -> Table:
        table, rng, habits = self.table, self._rng, self._habits
        if table.members and rng.random() < habits.leaving:
            return seating.leave(table, rng.choice(table.members).player)
        if rng.random() < habits.joining:
            return self._come_or_stop(rng.choice(list(self._grants)))
        if rng.random() < habits.timing_out:
            return turns.time_out(table, turns.wait_of(table))
        people = [seat.player for seat in live.still_in() if not is_computer(seat.player)]
        if people and rng.random() < habits.standing_choice:
            return self._choose_for_the_round(live, rng.choice(people))
        assert live.current is not None
        player = rng.choice(live.current.on_turn)
        if people and rng.random() < habits.answering_ahead:
            early = rng.choice(people)
            player = early if play.decision_for(live, early) else player
        return self._answer(live, player)

    def _come_or_stop(self, player: PlayerId) -> Table:
        table = self.table
        if table.stopping:
            return seating.call_off_stop(table)
        if table.member(player):
            return seating.stop(table)
        return table if player in table.queue or table.ending else _unless_full(table, player)

    def _choose_for_the_round(self, live: Round, player: PlayerId) -> Table:
        table, rng, offers = self.table, self._rng, ahead.offers(live, player)
        order = rng.choice((STAY_IN, FOLD_TO_ANY_BET, BET_NOTHING, StandingOrder(3 * live.rules.limit)))
        if not offers or rng.random() < 0.15:
            return turns.withdraw(table, player, live.number)
        if rng.random() < 0.5:
            return turns.stand(table, player, rng.choice((live.number, None)), order)
        ask, most = rng.choice(list(offers.items()))
        return turns.answer_next(table, player, live.number, ask, rng.randint(0, most), order.fold)

    def _answer(self, live: Round, player: PlayerId) -> Table:
        decision = play.decision_for(live, player)
        assert decision is not None
        action = random_action(decision, self._rng, self._habits.giving_up)
        if action.move is Move.LAY:
            action = _a_real_group(live, player, action, self._rng)
        try:
            return turns.act(self.table, player, turns.DecisionId(live.number, decision.id), action)
        except Refusal as refusal:
            require(refusal.reason is Reason.NOT_A_GROUP, "a move that is offered is accepted")
            return self.table


def _unless_full(table: Table, player: PlayerId) -> Table:
    try:
        return seating.join_or_queue(table, player)
    except Refusal as refusal:
        require(
            refusal.reason in (Reason.TABLE_FULL, Reason.QUEUE_FULL), "only a full table turns anyone away"
        )
        return table


def _a_real_group(round_: Round, player: PlayerId, otherwise: Action, rng: Random) -> Action:
    """Random cards seldom make a group, so lay one that the unlaid cards would be scored for."""
    seat = round_.seat(player)
    rest = without(seat.hand, (card for group in seat.laid for card in group))
    groups = arrange(rest, round_.deck, round_.magic.effects_for(player)).groups
    return Action(Move.LAY, cards=rng.choice(groups).cards) if groups else otherwise
