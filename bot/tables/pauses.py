"""Noticing that the process has been paused, or the machine asleep."""

import logging

from bot.now import now

log = logging.getLogger(__name__)

TOO_LATE = 5
"""A timer that fires later than this was not being watched."""


class Pauses:
    """It knows of none until it is first told that the bot is awake, which a simulator's leaps never do."""

    def __init__(self) -> None:
        self._awake_at: float | None = None
        self._woke_at = 0.0

    def note_awake(self) -> None:
        """Call it every second or two."""
        before, self._awake_at = self._awake_at, now()
        if before is not None and self._awake_at - before > TOO_LATE:
            self._woke_at = self._awake_at
            log.warning("The bot stood still for %.0f s, as if paused or asleep", self._awake_at - before)

    def ended_since(self, moment: float) -> bool:
        # Whoever asks may be the first to run after one.
        if self._awake_at is not None:
            self.note_awake()
        return self._woke_at > moment
