"""About how long a round takes, worked out from the stages that the engine will play."""

from engine.round.state import Phase, Stage, stages
from engine.rules import Rules

QUICKEST, SLOWEST = 6, 12
"""The seconds that a person takes over a decision, spread evenly."""
COMPUTER = 1
BETS_TAKEN = 0.25
"""Of the chances to raise or make an extra bet."""


def round_seconds(rules: Rules, people: int, computers: int) -> float:
    """With no one folding and no standing choices."""
    seats = people + computers
    everyone = _together(people, computers)
    one = (people * _together(1, 0) + computers * _together(0, 1)) / seats
    # The Dealer is as likely to be one seat as another.
    others = (
        people * _together(people - 1, computers) + computers * _together(people, computers - 1)
    ) / seats
    dealer_answers = one * (1 - (1 - BETS_TAKEN) ** (seats - 1))

    def seconds(stage: Stage) -> float:
        match stage.phase:
            case Phase.BETTING:
                return one + others + dealer_answers * stage.raises
            case Phase.SECOND_DEAL | Phase.EXTRAS if not rules.gambling:
                return 0
            case Phase.SECOND_DEAL:
                # Cards can be chosen ahead, but extra bets go round in turn.
                return others + (others if rules.all_at_once else one * (seats - 1))
            case Phase.EXTRAS:
                return dealer_answers
            case Phase.DECLARING if rules.by_hand:
                return 3 * everyone
        # The draw, or reading the Showdown.
        return everyone

    return sum(map(seconds, stages(rules)))


def _together(people: int, computers: int) -> float:
    """A question put to them all at once waits for the slowest."""
    if people > 0:
        return QUICKEST + (SLOWEST - QUICKEST) * people / (people + 1)
    return COMPUTER * computers
