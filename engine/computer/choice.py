"""A move together with the reason for it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.round.actions import Action


class Motive(StrEnum):
    BEST_DRAW = "best-draw"
    CLOSE_DRAW = "close-draw"
    BETTER_DRAW = "better-draw"
    """Clearly better here than the suggested swap."""
    STAND = "stand"
    AHEAD_OF_TABLE = "ahead-of-table"
    AHEAD_OF_DEALER = "ahead-of-dealer"
    SMALL_AND_STRONG = "small-and-strong"
    PROBE = "probe"
    PRESS_THE_DEALER = "press-the-dealer"
    BLUFF = "bluff"
    TRAP = "trap"
    NOT_AHEAD = "not-ahead"
    FREE = "free"
    NO_RAISING = "no-raising"
    PRICE_RIGHT = "price-right"
    PRICE_TOO_HIGH = "price-too-high"
    KEEP_HONEST = "keep-honest"
    MORE_TO_PAY = "more-to-pay"
    WORSE_THAN_IT_LOOKS = "worse-than-it-looks"
    WORTH_DEALING = "worth-dealing"
    DEALING_WEAK = "dealing-weak"
    NOT_WORTH_DEALING = "not-worth-dealing"
    KEEP_ALIVE = "keep-alive"
    LET_DIE = "let-die"
    PASSING_IS_FREE = "passing-is-free"
    HIDE = "hide"
    NOT_WORTH_HIDING = "not-worth-hiding"
    BETTER_CARD = "better-card"
    LEAST_TELLING = "least-telling"
    DECLARING_HELPS = "declaring-helps"
    DECLARING_HARMS = "declaring-harms"
    BEFORE_DEATH = "before-death"
    LAST_CHANCE = "last-chance"
    BEST_GROUP = "best-group"
    LAY_AGAIN = "lay-again"
    ALL_LAID = "all-laid"


@dataclass(frozen=True)
class ReasonedAction:
    action: Action
    why: Motive
    against: float | None = None
    """The chance that the player's own was weighed against: what a bet or a price needs."""
