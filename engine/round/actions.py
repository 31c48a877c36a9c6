"""Questions, the options that answer them, and the actions that take an option."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from msgspec import Struct

from engine.cards import Cards
from engine.money import Cents
from engine.refusal import Reason, Refusal
from engine.round.magic import Declaration
from engine.values import PlayerId


class Ask(StrEnum):
    DRAW = "draw"
    BET = "bet"
    ANSWER = "answer"
    """Answer the Dealer's bet."""
    RAISES = "raises"
    BID = "bid"
    BUY = "buy"
    EXTRA = "extra"
    EXTRAS = "extras"
    """The Dealer faces the extra bets."""
    OFFER = "offer"
    """The Dealership has been passed to this player."""
    PICK = "pick"
    REVEAL = "reveal"
    FOOL = "fool"
    DECLARE = "declare"
    LAY = "lay"
    LAST_WORD = "last-word"


SHARED = frozenset({Ask.DRAW, Ask.ANSWER, Ask.REVEAL, Ask.LAY})
"""Put to several players at once, under one id and one clock."""

IN_ANY_ORDER = frozenset({Ask.REVEAL, Ask.LAY})
"""Shared questions on which nobody waits for anybody else."""

SECRET = frozenset({Ask.FOOL, Ask.DECLARE})
"""Saying who is asked would give a card away."""


class Move(StrEnum):
    SWAP = "swap"
    FOLD = "fold"
    BET = "bet"
    MATCH = "match"
    RAISE = "raise"
    BID = "bid"
    DECLINE = "decline"
    BUY = "buy"
    TAKE = "take"
    PASS = "pass"
    ACCEPT = "accept"
    DECLARE = "declare"
    KEEP = "keep"
    TURN_UP = "turn-up"
    LAY = "lay"
    CLEAR = "clear"
    DONE = "done"


GIVING_UP = (Move.FOLD, Move.PASS, Move.DECLINE)


@dataclass(frozen=True, slots=True)
class Action:
    move: Move
    amount: Cents = 0
    """A bet, a whole bid, or a raise on top of the match."""
    count: int = 0
    """How many cards to buy."""
    cards: Cards = ()
    declaration: Declaration | None = None


class Sequel(StrEnum):
    """What comes of turning down the Dealership."""

    PLAY_GOES_ON = "play-goes-on"
    """It is offered to someone else, or goes to the highest bidder."""
    ROUND_DIES = "round-dies"
    CALLED_OFF = "called-off"
    """Nobody takes it but the round cannot die: extra bets go back, or the Elder deals for nothing."""


class Option(Struct, frozen=True):
    """A legal move, with the range of whatever the player chooses about it."""

    move: Move
    price: Cents = 0
    """What it costs before any chosen amount; for buying, each card."""
    amounts: tuple[Cents, Cents] = (0, 0)
    cards: Cards = ()
    counts: tuple[int, int] = (0, 0)
    """How many of `cards` to choose, or how many to buy."""
    declaration: Declaration | None = None
    commits: Cents = 0
    """The player's own extra bet or bid, which goes from beside the Pot into it on top of the price."""
    sequel: Sequel = Sequel.PLAY_GOES_ON

    def cost(self, action: Action) -> Cents:
        return self.price * action.count if self.move is Move.BUY else self.price + action.amount

    def check(self, action: Action) -> None:
        low, high = self.amounts
        if not low <= action.amount <= high:
            raise Refusal(Reason.AMOUNT_OUT_OF_RANGE, low=low, high=high)
        if action.cards and Counter(action.cards) - Counter(self.cards):
            raise Refusal(Reason.WRONG_CARDS)
        fewest, most = self.counts
        if not fewest <= (len(action.cards) if self.cards else action.count) <= most:
            raise Refusal(Reason.WRONG_COUNT, name=f"{fewest}–{most}" if fewest < most else str(most))

    @property
    def only_action(self) -> Action | None:
        """The action, if the option leaves nothing to choose."""
        if self.amounts[0] < self.amounts[1] or self.counts != (0, 0):
            return None
        return Action(self.move, self.amounts[0], declaration=self.declaration)


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    ask: Ask
    players: tuple[PlayerId, ...]
    """Those yet to answer, in turn."""
    sealed: bool = False
    """Everyone answers at the same time, and no answer is played or shown until all are in."""

    @property
    def shared(self) -> bool:
        return self.sealed or self.ask in SHARED

    @property
    def in_any_order(self) -> bool:
        return self.sealed or self.ask in IN_ANY_ORDER

    @property
    def on_turn(self) -> tuple[PlayerId, ...]:
        return self.players if self.in_any_order else self.players[:1]

    def without(self, player: PlayerId) -> "Question | None":
        rest = tuple(other for other in self.players if other != player)
        return replace(self, players=rest) if rest else None


@dataclass(frozen=True, slots=True)
class SealedAnswer:
    player: PlayerId
    action: Action
    by_clock: bool = False


class Decision(Struct, frozen=True):
    """A question as one player faces it."""

    id: int
    ask: Ask
    on_turn: bool
    """If not, it may be answered ahead."""
    options: tuple[Option, ...]

    def option(self, move: Move, declaration: Declaration | None = None) -> Option | None:
        for option in self.options:
            if option.move is move and option.declaration is declaration:
                return option
        return None

    def check(self, action: Action) -> Option:
        option = self.option(action.move, action.declaration)
        if option is None:
            raise Refusal(Reason.ILLEGAL_MOVE)
        option.check(action)
        return option

    @property
    def free_action(self) -> Action | None:
        """The answer that costs nothing and stays in, if there is one."""
        for option in self.options:
            if option.move in _FREE_MOVES and option.price == 0:
                return Action(option.move)
        return None


_FREE_MOVES = frozenset({Move.SWAP, Move.BET, Move.MATCH, Move.DECLINE, Move.TAKE, Move.PASS, Move.DONE})
