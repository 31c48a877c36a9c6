"""Reading bets: how well each hand that a rival might hold would explain what they have done."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from engine.round.events import What
from engine.round.view import RoundView
from engine.values import PlayerId

_RECKLESS = 0.04
"""The share of players taken to bet at every chance, whatever they hold."""
_REPEAT = 0.4
"""How much doing the same again says, against doing it the first time."""

_BOLD = (What.BET, What.RAISED, What.EXTRA, What.BID)
_PAYING = (What.MATCHED, What.MATCHED_RAISES, What.MATCHED_EXTRAS, What.ACCEPTED)


@dataclass(frozen=True)
class Conduct:
    """What a player has done before the second deal, or since: how many times they did each thing."""

    bold: int = 0
    quiet: int = 0
    """Let a free chance to bet or raise go by."""
    paying: int = 0

    def likelihood(self, betting: float, matching: float) -> float:
        """How likely this is from a hand that would bet, and would match a bet, with these chances."""
        bold, quiet, paying = (_tempered(times) for times in (self.bold, self.quiet, self.paying))
        return float(betting**bold * (1 - betting) ** quiet * matching**paying)


@dataclass(frozen=True)
class Tells:
    early: Conduct
    late: Conduct
    rivals: int

    def weight(self, promise: float, standing: float) -> float:
        """How well a hand fits, by its promise after the draw and its standing once whole."""
        crowd = self.rivals**0.5
        early = self.early.likelihood(
            _rising(promise, 0.58 + 0.04 * crowd, 0.04, 0.06, 0.8), _rising(promise, 0.47, 0.04, 0.35, 1.0)
        )
        chance = standing**crowd
        late = self.late.likelihood(
            _rising(chance, 0.66, 0.07, 0.06, 0.85), _rising(chance, 0.38, 0.1, 0.15, 1.0)
        )
        never_quiet = not self.early.quiet and not self.late.quiet
        return early * late + _RECKLESS * (1 if never_quiet else 0.05)


def tells_of(view: RoundView) -> Mapping[PlayerId, Tells]:
    done: Counter[tuple[PlayerId, bool, str]] = Counter()
    late, parts = False, 0
    raising_parts = 1 if view.rules.quick else 2
    for event, following in zip(view.log, (*view.log[1:], None), strict=True):
        late = late or event.what in (What.FACE_UP, What.BOUGHT)
        parts += event.what is What.BET
        raised = following is not None and following.what is What.RAISED
        if event.what in _BOLD:
            done[event.player, late, "bold" if event.amount else "quiet"] += 1
        elif event.what is What.BOUGHT:
            done[event.player, False, "bold"] += 1
        elif event.what in _PAYING and event.amount:
            done[event.player, late, "paying"] += 1
        if event.what is What.MATCHED and not raised and (late or parts <= raising_parts):
            done[event.player, late, "quiet"] += 1

    def conduct(player: PlayerId, when: bool) -> Conduct:
        return Conduct(*(done[player, when, deed] for deed in ("bold", "quiet", "paying")))

    rivals = len(view.still_in) - 1
    return {
        seat.player: Tells(conduct(seat.player, False), conduct(seat.player, True), rivals)
        for seat in view.still_in
    }


def _tempered(times: int) -> float:
    return 1 + _REPEAT * (times - 1) if times else 0


def _rising(value: float, middle: float, width: float, low: float, high: float) -> float:
    return low + (high - low) / (1 + exp((middle - value) / width))
