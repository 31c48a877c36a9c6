"""The bot's own reasons for saying no, and the sentence for any refusal."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from bot.ui.menu import WayOn
from bot.ui.names import inert, one_line
from bot.ui.text import catalogue, file_with, money, say
from data.challenges import MannersReason
from data.database import StorageFailure, StorageLost
from data.deals.entries import DealsReason
from data.ladder import LadderReason
from engine.refusal import Reason, Refusal

LONGEST_QUOTED = 40


class BotReason(StrEnum):
    TOO_FAST = auto()
    STARTING = auto()
    FORM_TOO_LATE = auto()
    SERVER_ONLY = auto()
    CHANNEL_ONLY = auto()
    MODERATORS_ONLY = auto()
    HOST_ONLY = auto()
    NO_TABLE = auto()
    NO_TABLE_IN_DM = auto()
    NO_TABLE_TO_VOID = auto()
    CLEARED_AWAY = auto()
    JOIN_IN_CHANNEL = auto()
    NOT_YOUR_TABLE = auto()
    AT_ANOTHER_GAME = auto()
    CHANNEL_TAKEN = auto()
    CHANNEL_NOT_ALLOWED = auto()
    ALLOWED_CHANNELS_GONE = auto()
    THREAD_LOCKED = auto()
    MISSING_PERMISSIONS = auto()
    TABLE_FROZEN = auto()
    TOO_MANY_TABLES_HERE = auto()
    TOO_MANY_PRIVATE_GAMES = auto()
    TOO_MANY_SEATS = auto()
    TOO_POOR = auto()
    BEING_ERASED = auto()
    NON_GAMBLING_ONLY = auto()
    BAD_TURN_TIME = auto()
    NO_HINTS = auto()
    NO_HINTS_ALONE = auto()
    NOT_ABSENT = auto()
    WHICH_TABLE = auto()
    MOVE_UNREADABLE = auto()


class ChallengeReason(StrEnum):
    CHALLENGE_WAITING = auto()
    CHALLENGED_FIRST = auto()
    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    CHALLENGED_OUTSIDER = auto()
    CHALLENGED_UNSEEING = auto()


_WAYS_ON: dict[tuple[WayOn, ...], tuple[StrEnum, ...]] = {
    (WayOn.FIND, WayOn.PLAY_NOW): (BotReason.NO_TABLE, BotReason.TOO_MANY_TABLES_HERE),
    (WayOn.FIND,): (
        Reason.TABLE_CLOSED,
        BotReason.NOT_YOUR_TABLE,
        BotReason.CHANNEL_TAKEN,
        *MannersReason,
        *ChallengeReason,
    ),
    (WayOn.MY_GAMES,): (BotReason.TOO_MANY_SEATS, BotReason.WHICH_TABLE, BotReason.AT_ANOTHER_GAME),
    (WayOn.PLAY_NOW,): (
        BotReason.NO_TABLE_IN_DM,
        LadderReason.LADDER_CHIPS_BANNED,
        BotReason.CHANNEL_NOT_ALLOWED,
        BotReason.ALLOWED_CHANNELS_GONE,
        BotReason.MISSING_PERMISSIONS,
    ),
    (WayOn.PLAY_NOW, WayOn.MY_GAMES): (BotReason.CLEARED_AWAY,),
    (WayOn.LADDER,): (LadderReason.RUNG_NOT_OPEN,),
    (WayOn.DEALS,): (DealsReason.DEALS_GO_ON, DealsReason.DEALS_NOT_FINISHED),
    (WayOn.DAILY,): (BotReason.TOO_POOR,),
}


def ways_on(refusal: Refusal | StorageFailure) -> tuple[WayOn, ...]:
    """The pages of Home that are most use after it, if any is more use than Home itself."""
    reason = refusal.reason if isinstance(refusal, Refusal) else None
    return next((pages for pages, reasons in _WAYS_ON.items() if reason in reasons), ())


class GameCommands(NamedTuple):
    """What a refusal offers as the way on, each without its slash."""

    command: str = "cmo"
    """The game's own, which has a `start`."""
    alone: str = "cmo practice"
    """Plays the computer."""


def refusal_text(
    refusal: Refusal | StorageFailure,
    *,
    changed: bool = False,
    commands: GameCommands = GameCommands(),  # noqa: B008 (it is a tuple)
    quote: Callable[[str], str] = inert,
) -> str:
    """`changed` is whether something was saved before it came to this."""
    if isinstance(refusal, StorageLost):
        return say("common.database_lost")
    if isinstance(refusal, StorageFailure):
        return say("common.cannot_finish" if changed else "common.cannot_save")
    blanks = {
        "low": money(refusal.low),
        "high": money(refusal.high),
        "count": refusal.count,
        "name": refusal.name,
        **commands._asdict(),
        **refusal.blanks,
    }
    if "typed" in blanks:
        blanks["typed"] = quote(_shortened(one_line(str(blanks["typed"]))))
    return say(_key(refusal.reason, changed), **blanks)


def _key(reason: StrEnum, changed: bool) -> str:
    """Any file may have a `[refusal]` table, and `[unchanged]` forms that say nothing was changed."""
    file = file_with("refusal", reason)
    unchanged = f"{file}.unchanged.{reason}"
    return unchanged if not changed and unchanged in catalogue() else f"{file}.refusal.{reason}"


def _shortened(typed: str) -> str:
    return typed if len(typed) <= LONGEST_QUOTED else typed[: LONGEST_QUOTED - 1] + "…"
