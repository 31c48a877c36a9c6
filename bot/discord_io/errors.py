"""Discord's failures and error codes, by what the bot does about them."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

CHANNEL_GONE = frozenset({10003, 10004})
MESSAGE_GONE = 10008
CANNOT_EDIT = frozenset({MESSAGE_GONE, 30046, 50083})
"""Deleted, too old, or in an archived thread, which a new message reopens."""
DMS_CLOSED = frozenset({50007, 50278})
DMS_TOO_FAST = 40003
UPLOADS_LIMITED = 400001
TOO_MANY_THREADS = frozenset({160006, 160007})
AUTOMOD = frozenset({200000, 200001})
MEMBER_GONE = 10007
MISSING_PERMISSION = 50013
BAD_PAYLOAD = 50035
ALREADY_ANSWERED = 40060


def is_refusal(error: BaseException | None) -> bool:
    """Whether Discord understood and said no, so that asking again at once is no use."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403)


def is_outage(error: BaseException | None) -> bool:
    """Whether Discord failed, or could not be reached, rather than saying no."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, DISCORD_FAILURES)


def has_code(error: BaseException, *codes: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in codes


def is_already_answered(error: BaseException) -> bool:
    return has_code(error, ALREADY_ANSWERED)


def is_channel_gone(error: BaseException | None) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in CHANNEL_GONE


def describe(error: BaseException) -> str:
    """For the log. An error's own text may quote an address that holds an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
