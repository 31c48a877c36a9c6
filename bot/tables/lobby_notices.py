"""Telling those who wait at a lobby, of any game, what has become of it.

A notice falls due in the transaction of the change that causes it, and at most once in a table's life. The
table's receipt says which have been posted.
"""

from typing import Any

from bot.now import now
from bot.tables.deadlines import is_forewarned, is_quiet, turn_time
from bot.tables.game import Game, Snapshot
from bot.tables.live import AnyTable
from bot.ui.copies import Stop
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Screen, Tone, lines
from bot.ui.text import say
from data.challenges import challenged
from data.games import GAMES
from data.players import Player
from data.table_record import LobbyNotice, TableRecord
from engine.game import Closing, Status, Wait, enough_people
from engine.values import is_computer

AWAY_AFTER = 120
"""A host who has pressed nothing at the table for so long is not watching it."""


def caused_by(live: AnyTable, after: TableRecord[Any], wait: Wait) -> LobbyNotice:
    """The notice, if any, for the change from a lobby to `after`."""
    table = after.table
    if after.private or after.mode.lobby_seconds:
        return LobbyNotice(0)
    if table.closing is Closing.IDLE and not table.number:
        return LobbyNotice.LAPSED
    if table.closing is Closing.EMPTY and challenged(live.record):
        return LobbyNotice.DECLINED
    if wait.enough and after.options.slow and not live.record.options.slow:
        return LobbyNotice.SLOWED
    if table.status is Status.LOBBY and wait.fixed_terms:
        return LobbyNotice(0)
    begun = table.status is Status.PLAYING and enough_people(live.rules.playing(table))
    if (wait.enough or begun) and not live.wait.enough and now() - live.host_seen_at >= AWAY_AFTER:
        return LobbyNotice.JOINED
    return LobbyNotice(0)


def readers(notice: LobbyNotice, snapshot: Snapshot[Any]) -> list[Player]:
    """Who is to be mentioned. No one, if it has been overtaken before it could be posted."""
    record, table = snapshot.record, snapshot.record.table
    people = _people(snapshot)
    if notice is LobbyNotice.FOREWARNED:
        # It is about their money, so it is no mere reminder.
        return [one for one in people if one.discord_id and table.status is Status.LOBBY]
    if notice is LobbyNotice.SLOWED:
        wanted = people if GAMES[record.game].rules.wait(table).enough and record.options.slow else []
    elif notice is LobbyNotice.LAPSED and people:
        wanted = people
    elif notice is not LobbyNotice.JOINED or (len(people) > 1 and not table.closing):
        wanted = [snapshot.players[table.host]]
    else:
        wanted = []
    return [one for one in wanted if one.discord_id and one.preferences.reminders]


def message(notice: LobbyNotice, game: Game[Any], snapshot: Snapshot[Any]) -> Screen:
    """In plain text, which is all that a phone's notification can show."""
    record, told = snapshot.record, readers(notice, snapshot)
    users = tuple(one.discord_id for one in told if one.discord_id)
    mentions, button = " ".join(f"<@{user}>" for user in users), None
    if notice is LobbyNotice.LAPSED:
        hint = None if record.options.slow else say("notices.lobby.try_slow")
        text = lines(_why_closed(game, snapshot, mentions), hint)
        button = game.reopen_button(snapshot).as_main()
    elif notice in (LobbyNotice.DECLINED, LobbyNotice.LAPSED_AGAIN):
        text, button = _why_closed(game, snapshot, mentions), menu_button(WayOn.FIND, Tone.MAIN)
    elif notice is LobbyNotice.SLOWED:
        text = say("notices.lobby.slowed", mentions=mentions, turn=turn_time(record.options.turn_seconds))
    elif notice is LobbyNotice.FOREWARNED:
        text = say("notices.lobby.forewarned", mentions=mentions)
    else:
        name = snapshot.names(next(one.id for one in _people(snapshot) if one.id != record.table.host))
        if record.table.status is not Status.LOBBY:
            key, button = "notices.lobby.joined_and_begun", game.own_screen_button(snapshot)
        else:
            soon = record.options.slow and not is_forewarned(record)
            key = "notices.lobby.joined_slow" if soon else "notices.lobby.joined"
        text = say(key, mentions=mentions, name=name)
    silent = any(is_quiet(now(), one.preferences.quiet) for one in told)
    return Stop.REMINDERS.notice(text, button, pings=users, silent=silent)


def _why_closed(game: Game[Any], snapshot: Snapshot[Any], mentions: str) -> str:
    table, blanks = snapshot.record.table, {"mentions": mentions, "game": game.name(snapshot.record)}
    if table.guest:
        key = "notices.lobby.unanswered" if table.closing is Closing.IDLE else "notices.lobby.declined"
        return say(key, name=snapshot.names(table.guest), **blanks)
    return say(
        "notices.lobby.never_ready" if len(_people(snapshot)) > 1 else "notices.lobby.lapsed", **blanks
    )


def _people(snapshot: Snapshot[Any]) -> list[Player]:
    seated = GAMES[snapshot.record.game].rules.seated(snapshot.record.table)
    return [snapshot.players[one] for one in seated if not is_computer(one)]
