"""Defaults of Python's that slow presses down once there are many tables."""

import gc
import sys

SWITCH_SECONDS = 0.0005
"""Drawing lets go of the interpreter at every card, and by default waits 5 ms each time to get it back."""
COLLECT_AFTER = (700, 10, 300)
"""A full collection stops everything while it visits every table. By default a busy bot has one every ten
seconds; the last of these thresholds makes it minutes."""


def tune_python() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*COLLECT_AFTER)
