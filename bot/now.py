"""The time: this machine's clock, put right by Discord's."""

import logging
from email.utils import parsedate_to_datetime

import aiohttp
from discord import utils

log = logging.getLogger(__name__)

TOLERANCE = 2
LONGER_THAN_A_BURST = 5
"""After a pause, old events arrive together. Only a wrong clock makes them look equally old for this long."""


class TrueTime:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.offset = 0.0
        """Discord's time less this machine's."""
        self.heard_an_id = False
        self._doubt: tuple[float, float] | None = None
        """A lower offset that has been seen, and since when."""

    def told(self, date: str) -> None:
        """An answer's Date header is rougher than an id, but comes at login, before anything is timed."""
        if not self.heard_an_id:
            self._set(parsedate_to_datetime(date).timestamp() + 0.5 - _machine_time())

    def heard(self, snowflake: int) -> None:
        """The id of something that has just happened. Delay can make it look old, but never early."""
        at = _machine_time()
        offset = utils.snowflake_time(snowflake).timestamp() - at
        if not self.heard_an_id or offset > self.offset - TOLERANCE:
            self.heard_an_id = True
            self._set(offset)
        elif self._doubt is None or abs(offset - self._doubt[0]) > TOLERANCE:
            self._doubt = offset, at
        elif at - self._doubt[1] >= LONGER_THAN_A_BURST:
            self._set(offset)

    def _set(self, offset: float) -> None:
        self._doubt = None
        if abs(offset - self.offset) <= TOLERANCE:
            return
        self.offset = offset if abs(offset) > TOLERANCE else 0.0
        if self.offset:
            log.warning(
                "This machine's clock is %.0f s %s Discord's, which is used instead. Set it right",
                abs(offset),
                "behind" if offset > 0 else "ahead of",
            )


true_time = TrueTime()


def now() -> float:
    """The bot's one clock, in Unix seconds."""
    return _machine_time() + true_time.offset


def reading_dates() -> aiohttp.TraceConfig:
    async def read(session: aiohttp.ClientSession, _: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if ended.response.ok and (date := ended.response.headers.get("Date")):
            true_time.told(date)
        if true_time.heard_an_id and trace in session.trace_configs:
            # Dates are of no more use, and tracing slows every request.
            session.trace_configs.remove(trace)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(read)
    return trace


def _machine_time() -> float:
    """By way of discord.py, whose clock a simulator can move."""
    return utils.utcnow().timestamp()
