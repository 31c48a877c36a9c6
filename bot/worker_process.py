"""The part of a worker that runs in its own process. It imports little, since every worker holds it all."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.ui.text import in_language


def prepare(background: bool) -> None:
    """Leave Ctrl-C to the bot, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        # Otherwise it takes the bot's own core whenever the bot hands it a job.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def work(language: str, job: Callable[[Any, int], Any], view: Any, seed: int) -> Any:
    with in_language(language):
        return job(view, seed)
