"""Defaults of Python's that slow presses down once there are many tables."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

SWITCH_SECONDS = 0.0005
"""A thread that commits or draws often lets go of the interpreter, and by default waits 5 ms for it back."""
COLLECT_AFTER = (5000, 2, 150)
"""By default, young objects are visited while their move is still using them, and a busy bot stops every ten
seconds for a full collection, which visits every table. The last of these thresholds makes that minutes."""


def run_tuned(main: Coroutine[Any, Any, None]) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*COLLECT_AFTER)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(main)
