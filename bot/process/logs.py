"""The log, which names tables by their ids and never holds a card or a token."""

import logging
import re
import traceback
from collections.abc import Iterator

from bot.discord_io.errors import DISCORD_FAILURES
from bot.discord_io.internals import hush_about_voice

OUR_LOGGERS = ("bot", "cogs", "data")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_SAFE_TO_QUOTE = (AttributeError, ImportError, NameError, OSError, TypeError)
"""Errors whose text names code or files. Any other's may quote a value, and so a hand."""


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.asctime = self.formatTime(record, self.datefmt)
        # After its first line, asyncio's report quotes the failed task's values.
        record.message = record.getMessage().partition("\n")[0]
        text = self.formatMessage(record)
        if record.exc_info and (error := record.exc_info[1]):
            # A lost connection is no bug, and discord.py reports it at every try.
            brief = record.name.startswith("discord.") and isinstance(error, DISCORD_FAILURES)
            text += f" ({_named(error)})" if brief else "\n" + "".join(_traced(error)).rstrip()
        return _INTERACTION_TOKEN.sub(r"\1[token]", text).replace(self._token, "[token]")


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    # Below warnings, discord.py logs whole payloads and aiosqlite whole states, whatever level is asked for.
    handler.addFilter(lambda record: record.levelno >= logging.WARNING or _is_ours(record))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in OUR_LOGGERS:
        logging.getLogger(name).setLevel(level.upper())
    hush_about_voice()


def _is_ours(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] in OUR_LOGGERS


def _named(error: BaseException) -> str:
    kind = type(error)
    quotable = isinstance(error, _SAFE_TO_QUOTE) or kind.__module__ == "sqlite3"
    return f"{kind.__name__}: {error}" if quotable else kind.__name__


def _traced(error: BaseException, depth: int = 5) -> Iterator[str]:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause and depth:
        yield from _traced(cause, depth - 1)
        yield "which led to\n"
    if error.__traceback__:
        yield from traceback.format_tb(error.__traceback__)
    else:
        # A worker process's traceback arrives as text.
        yield from re.findall(r'(?m)^  File ".*\n', str(error))
    yield _named(error) + "\n"
