"""Ctrl-C and SIGTERM end the process within ten seconds, whatever it is doing.

Every move is on disk before it is answered, and all other work survives a kill. So a stop that cannot be
orderly is simply abrupt.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

log = logging.getLogger(__name__)

LONGEST_STOP = 8.5
_LAST_WORDS_SECONDS = 0.5
_SIGNALS = {signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)}


class StopSignal:
    def __init__(self) -> None:
        self.asked = False
        self.orderly: Callable[[], object] | None = None
        """Called from another thread. Until it is set nothing needs finishing, so the process just ends."""
        self.finished = False
        """Whether the orderly stop is over, so that only idle threads can be holding the process."""
        self.put_off = threading.Lock()
        """Held while the process has the only copy of the database."""

    def end_in_time(self) -> None:
        if self.orderly is None:
            self._end(logging.INFO, "Stopped while starting. Every table is saved")
        else:
            with suppress(RuntimeError):  # The event loop has closed already.
                self.orderly()
            time.sleep(LONGEST_STOP)
            level = logging.DEBUG if self.finished else logging.WARNING
            self._end(level, "Stopped without waiting for work that was stuck. Every table is saved")

    def _end(self, level: int, message: str) -> None:
        with self.put_off:
            # Whoever reads the log may be stuck too.
            last_words = threading.Thread(target=log.log, args=(level, message), daemon=True)
            last_words.start()
            last_words.join(_LAST_WORDS_SECONDS)
            for worker in multiprocessing.active_children():
                worker.kill()
            os._exit(0)


@contextmanager
def on_signals() -> Iterator[StopSignal]:
    """Python runs a handler only in the main thread, so that must make no long call into C."""
    stop, signalled = StopSignal(), SimpleQueue[bool]()

    def handle(*_: object) -> None:
        stop.asked = True
        signalled.put(True)

    def wait() -> None:
        if signalled.get():
            stop.end_in_time()

    threading.Thread(target=wait, name="stop", daemon=True).start()
    before = {number: signal.signal(number, handle) for number in _SIGNALS}
    try:
        yield stop
    finally:
        if not stop.asked:
            signalled.put(False)
            for number, handler in before.items():
                signal.signal(number, handler)
