"""From a picture's description to PNG bytes.

Run as a program, it is the painter's process. It reads pickled pictures, and answers each with a length and
that many bytes.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from io import BytesIO
from typing import Protocol

from PIL import Image

from bot.ui.drawing.palette import indexed

LENGTH_BYTES = 4


class Picture(Protocol):
    """A frozen value. Equal ones draw the same bytes, so comparing them tells when to upload again."""

    def paint(self) -> Image.Image: ...


def draw(picture: Picture) -> bytes:
    png = BytesIO()
    indexed(picture.paint()).save(png, "PNG", compress_level=2)
    return png.getvalue()


def _serve() -> None:
    """Until the bot closes the pipe, as it does even if it is killed."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        # Otherwise it takes the bot's own core whenever the bot hands it a picture.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    with suppress(EOFError):
        while True:
            picture, png = pickle.load(sys.stdin.buffer), b""
            # The bot draws for itself whatever comes back empty, and so meets the error too.
            with suppress(Exception):
                png = draw(picture)
            sys.stdout.buffer.write(len(png).to_bytes(LENGTH_BYTES) + png)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
