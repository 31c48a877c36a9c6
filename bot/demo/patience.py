"""A simulator that waits for a slow machine.

simcord gives the bot five real seconds to settle, which a computer player can need on a busy machine. Its
`settle_timeout` cannot simply be raised, as it also waits in real time for every timer due within it.
"""

from contextlib import suppress
from typing import Any

import simcord

EXTRA_WAITS = 11
"""Which makes it a minute in all."""


class PatientEnv(simcord.Env):
    async def _settle_internal(self, **limits: Any) -> None:
        # A deadline comes from `_advance_to`, and a shorter wait from a caller who wants just that.
        timeout = limits.get("timeout")
        if "_deadline" not in limits and (timeout is None or timeout >= self.settle_timeout):
            for _ in range(EXTRA_WAITS):
                with suppress(TimeoutError):
                    return await super()._settle_internal(**limits)
        return await super()._settle_internal(**limits)

    async def _advance_to(self, target: float, deadline: float) -> None:
        """No timer is waited for while the clock is being moved, so this deadline can be put off."""
        await super()._advance_to(target, deadline + EXTRA_WAITS * self.settle_timeout)
