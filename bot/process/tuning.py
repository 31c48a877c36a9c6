"""Defaults of Python's and discord.py's that slow presses down once there are many tables."""

import gc
import sys
from time import monotonic

import discord

SWITCH_SECONDS = 0.0005
"""Drawing lets go of the interpreter at every card, and by default waits 5 ms each time to get it back."""
COLLECT_AFTER = (700, 10, 300)
"""A full collection stops everything while it visits every table. By default a busy bot has one every ten
seconds; the last of these thresholds makes it minutes."""
BUCKET_SWEEP_SECONDS = 60


def tune_python() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*COLLECT_AFTER)


def sweep_buckets_seldom(client: discord.Client) -> None:
    """discord.py looks through every channel's rate limits for expired ones each time that it adds one."""
    sweep, due = client.http._try_clear_expired_ratelimits, 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + BUCKET_SWEEP_SECONDS
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
