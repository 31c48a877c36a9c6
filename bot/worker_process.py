"""The part of a worker that runs in its own process. It imports little, since every worker holds it all."""

import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress

from bot.ui.text import in_language

LENGTH_BYTES = 4


def with_length(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


def serve(bot: socket.socket, background: bool) -> None:
    """Answer each job in turn, until the bot hangs up."""
    _prepare(background)
    bot.setblocking(True)
    with suppress(ConnectionError), bot.makefile("rb") as questions:
        while length := int.from_bytes(questions.read(LENGTH_BYTES)):
            bot.sendall(with_length(_answer(questions.read(length))))


def _answer(question: bytes) -> bytes:
    """The job's result, or else what it raised."""
    try:
        language, job, view, seed = pickle.loads(question)
        with in_language(language):
            return pickle.dumps((job(view, seed), None))
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))  # Pickling drops a traceback.
        return pickle.dumps((None, error))


def _prepare(background: bool) -> None:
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
