"""A challenge and the battles that follow it: the state of a table at any board game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES
from engine.boards.model import BattleEnding, BattleResult, BoardGame, Side
from engine.game import Closing, Status
from engine.money import Cents
from engine.refusal import Refusal
from engine.values import PlayerId

FORFEITS = (BattleEnding.RESIGNED, BattleEnding.LEFT, BattleEnding.OUT_OF_TIME)
MOVES_FOR_A_RATED_DRAW = 10
"""By each player. Otherwise two friends could climb the leaderboard on draws of two moves."""


class TermsReason(StrEnum):
    NOT_IN_THIS_GAME = auto()


@dataclass(frozen=True)
class MatchTerms:
    game: str
    house: frozenset[str]
    battles: int
    side: Side | None
    """The host's, in the first battle. None until it has been drawn."""

    def __post_init__(self) -> None:
        if self.game not in BOARD_GAMES or not 1 <= self.battles <= usual_battles(self.game):
            raise Refusal(TermsReason.NOT_IN_THIS_GAME)
        if not self.house.issubset(BOARD_GAMES[self.game].house_rules):
            raise Refusal(TermsReason.NOT_IN_THIS_GAME)


def usual_battles(key: str) -> int:
    return BOARD_GAMES[key].battles


@dataclass(frozen=True)
class Ended:
    """A finished battle, with all that is needed to tell of it without playing it through."""

    moves: tuple[str, ...]
    result: BattleResult
    points: tuple[int, int] | None


@dataclass(frozen=True)
class Match:
    terms: MatchTerms
    host: PlayerId
    guest: PlayerId | None
    """Before play begins, whoever was challenged. None is anyone."""
    ended: tuple[Ended, ...] = ()
    live: Battle | None = None
    offer: PlayerId | None = None
    """Who is offering to end the battle as it stands."""
    offered: frozenset[PlayerId] = frozenset()
    """Who has offered since their own last move, and so may not again."""
    closing: Closing | None = None
    declined: PlayerId | None = None
    """Whose offer was turned down, until they move or there is another."""
    shut_out: bool = False
    """Whether the challenge is off because its maker could no longer use its channel."""

    @property
    def game(self) -> BoardGame[Any]:
        return BOARD_GAMES[self.terms.game]

    @property
    def status(self) -> Status:
        if self.closing:
            return Status.CLOSED
        return Status.PLAYING if self.live else Status.BETWEEN if self.ended else Status.LOBBY

    @property
    def number(self) -> int:
        return len(self.ended) + (self.live is not None)

    @property
    def money(self) -> Cents:
        return 0

    @property
    def moment(self) -> tuple[int, int]:
        """The battle, and how many moves have been made in it if it is unfinished."""
        return self.number, len(self.live.moves) if self.live else -1

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """Those who have agreed to play."""
        return (self.host, self.guest) if self.guest is not None and self.number else (self.host,)

    @property
    def to_move(self) -> PlayerId | None:
        return self.sides(self.number)[self.live.turn] if self.live and not self.closing else None

    def sides(self, number: int) -> tuple[PlayerId, PlayerId]:
        """Who has each `Side` in that battle."""
        assert self.guest is not None
        host_first = (self.terms.side is Side.FIRST) == (number % 2 == 1)
        return (self.host, self.guest) if host_first else (self.guest, self.host)

    def side_of(self, player: PlayerId) -> Side:
        return self.side_in(self.number, player)

    def side_in(self, number: int, player: PlayerId) -> Side:
        return Side(self.sides(number).index(player))

    def opponent(self, player: PlayerId) -> PlayerId:
        return self.sides(self.number)[self.side_of(player).other]

    def battle(self, number: int) -> Battle:
        if self.live and number == self.number:
            return self.live
        return played(self.terms.game, self.terms.house, self.ended[number - 1].moves)

    def after_battle(self, number: int) -> "Match":
        """As that finished battle left it."""
        if number == self.number and self.closing is Closing.FINISHED:
            return self
        return Match(self.terms, self.host, self.guest, self.ended[:number])

    @property
    def totals(self) -> Mapping[PlayerId, int]:
        """Each player's points in all the battles, as they stand."""
        scores = [one.points for one in self.ended]
        scores += [self.game.points(self.live.position)] if self.live else []
        totals = dict.fromkeys(self.players, 0)
        for number, points in enumerate(scores, 1):
            for player, scored in zip(self.sides(number), points or (0, 0), strict=True):
                totals[player] += scored
        return totals

    @property
    def winner(self) -> PlayerId | None:
        """Of the latest battle or, once there have been two, of both together."""
        result = self.ended[-1].result
        if len(self.ended) == 1 or result.why in FORFEITS:
            return None if result.winner is None else self.sides(len(self.ended))[result.winner]
        totals = self.totals
        return max(totals, key=totals.__getitem__) if len(set(totals.values())) > 1 else None

    @property
    def contested(self) -> bool:
        """Whether both have made a move. Until then, walking away says nothing of anyone's skill."""
        return sum(len(one.moves) for one in (*self.ended, self.live) if one) >= 2

    @property
    def early(self) -> bool:
        """Whether either player has made too few moves for an agreed draw to be rated."""
        made = dict.fromkeys(self.players, 0)
        for number, battle in enumerate(filter(None, (*self.ended, self.live)), 1):
            for side, player in enumerate(self.sides(number)):
                made[player] += len(battle.moves[side::2])
        return min(made.values()) < MOVES_FOR_A_RATED_DRAW

    @property
    def counts(self) -> bool:
        """Whether its result is one to rate."""
        agreed_drawn = self.winner is None and any(
            one.result.why is BattleEnding.AGREED for one in self.ended
        )
        return self.contested and not (agreed_drawn and self.early)

    @property
    def time_loses(self) -> bool:
        """Whether the player to move would lose by running out of time, and not draw."""
        return self.live is None or self.game.wins_on_time(self.live.position, self.live.turn.other)


@lru_cache(maxsize=32)
def played(game: str, house: frozenset[str], moves: tuple[str, ...]) -> Battle:
    """A replay asks for the same finished battle at every step, and one can have thousands of moves."""
    return Battle.begin(BOARD_GAMES[game], house).recall(moves)
