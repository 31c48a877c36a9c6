"""When a wait runs out, and when it is worth a reminder."""

from collections.abc import Mapping

from msgspec import Struct

from bot.settings import Settings
from bot.tables import quiet_hours
from bot.tables.turn_time import SLOW_TURN
from data.players import Player, QuietHours
from data.table_record import TableOptions
from engine.game import Status, Wait
from engine.values import PlayerId

LOBBY_SECONDS = 1800
TOURNAMENT_LOBBY_SECONDS = 120
LEAST_AFTER_AN_OUTAGE = 60
UNHURRIED_SECONDS = 16
"""Someone who answers within fifteen seconds is keeping no one waiting."""


class TimeAllowed(Struct, frozen=True):
    """The time for one wait. Each who shares its clock has all of it outside their own quiet hours."""

    seconds: float
    quiet: frozenset[QuietHours | None] = frozenset({None})

    def deadline(self, start: float) -> float:
        return max(quiet_hours.after(start, self.seconds, one) for one in self.quiet)

    def remind_at(self, now: float, deadline: float) -> float | None:
        """A third of the way through, or later in a short turn. None if that has passed."""
        with_left = self.seconds - max(self.seconds / 3, min(UNHURRIED_SECONDS, self.seconds * 2 / 3))
        quiet = min(self.quiet, key=lambda one: quiet_hours.waking_seconds(now, deadline, one))
        wait = quiet_hours.waking_seconds(now, deadline, quiet) - with_left
        return quiet_hours.after(now, wait, quiet) if wait > 0 else None

    def resumed(self, deadline: float, down_since: float, now: float) -> float:
        """The deadline with the time that an outage took given back."""
        # No wait, quiet hours and all, is three times its allowance and a day long.
        since = max(down_since, deadline - 3 * self.seconds - 86_400)
        left = min(quiet_hours.waking_seconds(since, deadline, one) for one in self.quiet)
        return TimeAllowed(min(self.seconds, max(left, LEAST_AFTER_AN_OUTAGE)), self.quiet).deadline(now)


def allowance(
    status: Status, wait: Wait, options: TableOptions, players: Mapping[PlayerId, Player], settings: Settings
) -> TimeAllowed | None:
    """None where no clock runs."""
    if not settings.clocks or options.private or status is Status.CLOSED:
        return None
    if status is Status.BETWEEN:
        return TimeAllowed(settings.pause_seconds)
    if status is Status.LOBBY and options.tournament:
        return TimeAllowed(TOURNAMENT_LOBBY_SECONDS)
    if status is Status.LOBBY:
        return TimeAllowed(max(LOBBY_SECONDS, options.turn_seconds))
    seconds = options.turn_seconds * wait.turns
    if options.turn_seconds < SLOW_TURN or not wait.players:
        return TimeAllowed(seconds)
    # One person's hours would show in the deadline, so a secret wait has everyone's.
    return TimeAllowed(
        seconds, frozenset(players[one].preferences.quiet for one in wait.cover or wait.players)
    )
