"""Duplicate deals: the same cards come to the same seats, whoever sits there and whatever they do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev

from engine.advice import helpful_answer
from engine.cards import DECKS, Cards
from engine.computer.gauge import OPENING
from engine.round import play
from engine.round.actions import Action, Ask, Move
from engine.round.results import Ending
from engine.round.state import Round
from engine.round.view import RoundView, view
from engine.rules import MAX_SWAP, Rules
from engine.values import PlayerId, evolve

Policy = Callable[[RoundView, int], Action]
Watcher = Callable[["Deal", Round, RoundView, Action], None]

WILD_SHARE = 0.25
"""How many deals begin with wild eights."""


@dataclass(frozen=True)
class Mean:
    value: float
    error: float
    """Half the width of a 95% interval."""

    @staticmethod
    def of(values: Sequence[float]) -> "Mean":
        return Mean(fmean(values), 1.96 * stdev(values) / sqrt(len(values)))

    def __str__(self) -> str:
        return f"{self.value:+.2f} ± {self.error:.2f}"


@dataclass(frozen=True)
class Deal:
    """Seat 1 deals. Each seat has its own cards set aside for the draw and for the second deal."""

    name: str
    rules: Rules
    wild: bool
    stock: Cards
    draws: Mapping[PlayerId, Cards] = field(repr=False)
    seconds: Mapping[PlayerId, Cards] = field(repr=False)

    @staticmethod
    def shuffled(name: str, players: int, rules: Rules, wild: bool | None = None) -> "Deal":
        rng, deck = Random(name), DECKS[rules.deck]
        stock = tuple(rng.sample(deck.cards, len(deck.cards)))
        rest = iter(stock[OPENING * players :])
        seats = [PlayerId(seat) for seat in range(1, players + 1)]

        def piles(size: int) -> dict[PlayerId, Cards]:
            return {seat: tuple(card for _, card in zip(range(size), rest, strict=False)) for seat in seats}

        seconds, draws = piles(deck.second_deal), piles(MAX_SWAP)
        return Deal(name, rules, rng.random() < WILD_SHARE if wild is None else wild, stock, draws, seconds)

    def begin(self, purses: Mapping[PlayerId, int] | None = None, carried: int = 0) -> Round:
        rng = Random(self.name + " round")
        return play.begin(
            self.rules,
            purses or dict.fromkeys(self.draws, self.rules.purse),
            PlayerId(1),
            self.stock,
            number=rng.randrange(100, 1 << 30),
            wild=self.wild,
            carried=carried,
            paid_already=list(self.draws) if carried else (),
        )

    def apply(self, round_: Round, player: PlayerId, action: Action) -> Round:
        """Play the action, with the cards that were set aside brought to the top of the stock."""
        wanted = list(self.draws[player][: len(action.cards)]) if action.move is Move.SWAP else []
        *others, dealer = round_.still_in()
        for seat in (dealer, *others):
            if not (seat.player == player and action.move is Move.FOLD):
                wanted += self.seconds[seat.player][max(0, len(seat.hand) - OPENING) :]
        rest, top = list(round_.stock), []
        for card in wanted:
            if card in rest:
                rest.remove(card)
                top.append(card)
        peeked = 2 if action.declaration else 0
        return play.apply(evolve(round_, stock=(*rest[:peeked], *top, *rest[peeked:])), player, action)

    def play(self, policies: Sequence[Policy], watch: Watcher | None = None, carried: int = 0) -> Round:
        return self.finish(self.begin(carried=carried), policies, watch)

    def finish(self, round_: Round, policies: Sequence[Policy], watch: Watcher | None = None) -> Round:
        while round_.current is not None:
            player = round_.current.players[0]
            seen = view(round_, player)
            action = policies[player - 1](seen, round_.number + player)
            if watch:
                watch(self, round_, seen, action)
            round_ = self.apply(round_, player, action)
        return round_

    def winnings(self, policies: Sequence[Policy], watch: Watcher | None = None) -> list[float]:
        """Stakes won by each seat. A dead round's Pot is played for once more, and then refunded."""
        rounds = [self.play(policies, watch)]
        if _died(rounds[0]):
            again = Deal.shuffled(self.name + " again", len(policies), self.rules, wild=False)
            rounds.append(again.play(policies, watch, carried=rounds[0].pot))
        if _died(rounds[-1]):
            return [0.0] * len(policies)
        return [
            sum(one.seat(player).purse - one.seat(player).brought for one in rounds) / self.rules.stake
            for player in self.draws
        ]


def _died(round_: Round) -> bool:
    return round_.result is not None and round_.result.ending is Ending.DEAD


def stay_in(seen: RoundView, _: int) -> Action:
    """Go to the Showdown without betting."""
    assert seen.own is not None
    assert seen.own.decision is not None
    decision = seen.own.decision
    for move in (Move.MATCH, Move.ACCEPT):
        if decision.option(move):
            return Action(move)
    if decision.ask is Ask.BID and not seen.beside and (bid := decision.option(Move.BID)):
        return Action(Move.BID, bid.amounts[0])
    return helpful_answer(seen)


def rotated(deal: Deal, hero: Policy, field_: Sequence[Policy], watch: Watcher | None = None) -> float:
    """The hero's Stakes a round, over one round in each seat of the deal."""
    return fmean(
        deal.winnings([*field_[:seat], hero, *field_[seat:]], watch)[seat] for seat in range(len(field_) + 1)
    )
