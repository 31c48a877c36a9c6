"""Each player's score in a stage, which follows from what happens at their table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.money import Cents
from engine.rules import MIN_PLAYERS, Rules
from engine.table.game import is_own_move
from engine.table.state import Table
from engine.values import PlayerId

STAKES_FOR_A_MISSED_ROUND = 2


@dataclass(frozen=True)
class Score:
    player: PlayerId
    table: int
    """Its number in the stage, from 1."""
    lot: int
    """The last tie-break, lowest first: drawn for the first stage, and then the rank in the stage before."""
    chips: Cents = 0
    charged: Cents = 0
    missed: int = 0
    wins: int = 0
    best: Cents = 0
    """The most won in one round."""
    left: bool = False

    @property
    def total(self) -> Cents:
        return self.chips - self.charged

    def played_enough(self, rounds: int) -> bool:
        """Whether they have played half of the stage, or still can."""
        return 2 * self.missed <= rounds


def charge(rules: Rules) -> Cents:
    return STAKES_FOR_A_MISSED_ROUND * rules.stake if rules.gambling else 0


def missing(score: Score, rounds: int, rules: Rules) -> Score:
    return replace(score, missed=score.missed + rounds, charged=score.charged + rounds * charge(rules))


def moved(score: Score, table: int, played: int, rules: Rules) -> Score:
    """As a latecomer to a table that has played so many rounds. Nothing won is kept, but a loss is."""
    charged = max(score.chips + played * charge(rules), 0)
    return Score(score.player, table, score.lot, score.chips, charged, missed=played)


def follow(score: Score, before: Table, after: Table, *, round_ended: bool) -> Score:
    """The score after one change to the player's table."""
    player = score.player
    gain = _net(after, player) - _net(before, player)
    score = replace(score, chips=score.chips + gain, left=after.member(player) is None)
    if not round_ended:
        return score
    if _took_part(after, player):
        assert after.round is not None
        won = after.round.result is not None and after.round.result.winner == player
        return replace(score, wins=score.wins + won, best=max(score.best, gain))
    # Cards that the clock played win nothing, and a greater loss stands.
    return replace(score, missed=score.missed + 1, charged=score.charged + max(gain + charge(after.rules), 0))


def cut_short(scores: Iterable[Score], unplayed: int, rules: Rules, last: Table | None) -> list[Score]:
    """Rounds that a table never deals are missed only by those who were not there for them."""
    away = {member.player for member in last.members if member.away} if last else set()
    return [missing(one, unplayed, rules) if one.left or one.player in away else one for one in scores]


def never_played(scores: Iterable[Score], rounds: int) -> list[Score]:
    """For a table that closed before it had finished a round. No one is charged, and no one goes on.

    Someone whose rivals have all left has a walkover instead.
    """
    seated = list(scores)
    walkover = sum(not one.left for one in seated) < MIN_PLAYERS
    return [one if walkover else replace(one, missed=rounds) for one in seated]


def _net(table: Table, player: PlayerId) -> Cents:
    return sum(tally.net for tally in table.tallies if tally.player == player)


def _took_part(table: Table, player: PlayerId) -> bool:
    round_, member = table.round, table.member(player)
    if round_ is None or not round_.has(player):
        return False
    attending = member is not None and not member.missed
    return attending or any(event.player == player and is_own_move(event) for event in round_.log)
