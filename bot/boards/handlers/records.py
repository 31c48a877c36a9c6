"""Looking back at a battle: in words, a move at a time, or as a file. These outlive its table."""

import asyncio
import io
from datetime import UTC, datetime
from typing import NamedTuple

import discord

from bot.boards.handlers.requests import BoardReason
from bot.boards.screens import match_words
from bot.boards.screens.replay import BattleReplay
from bot.boards.words import board_in_words, game_name
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.tables.replay import replay_step
from bot.ui.controls import Control, control, unknown_control
from bot.ui.names import Names
from bot.ui.screens import lines, screen
from bot.ui.text import say
from data import players, tables
from data.boards import game
from data.ids import TableId
from data.records import history
from data.table_record import TableRecord
from engine.boards.games import FILE_FORMATS, FileFormat
from engine.boards.match import Match
from engine.boards.match_rules import TABLE_KEYS
from engine.refusal import Refusal


class _Found(NamedTuple):
    match: Match
    number: int
    names: Names
    ended_at: int | None


async def _find(request: Request, pressed: Control) -> _Found:
    """From its table, or from history once that is gone. Only its players and its channel may see it."""
    table_id, number = TableId(pressed.number(0)), pressed.number(1)
    async with request.db.read() as session:
        record = await tables.find(session, table_id)
        past = await history.at_table(session, table_id, number, request.user_id)
        if isinstance(record, TableRecord) and isinstance(record.table, Match):
            match, channel_id = record.table, past.channel_id if past else record.channel_id
        elif past is not None and past.game in TABLE_KEYS.values():
            match, channel_id = game.decode(past.public), past.channel_id
        else:
            raise Refusal(BoardReason.BATTLE_NOT_KEPT)
        people = await players.by_ids(session, match.players)
    played = any(one.discord_id == request.user_id for one in people.values())
    if not (played or channel_id == request.channel_id) or not 1 <= number <= match.number:
        raise Refusal(BoardReason.BATTLE_NOT_KEPT)
    return _Found(match, number, Names(people), past.ended_at if past else None)


async def in_words(request: Request, pressed: Control) -> None:
    match, number, names, _ = await _find(request, pressed)
    battle = match.battle(number).until(max(pressed.number(2), 0))
    heading = lines(match_words.title(match, number), match_words.sides(match, number, battle, names))
    await request.reply(
        screen(heading, board_in_words(battle), match_words.last_move(battle), say("boards.always_words"))
    )


async def replay(request: Request, pressed: Control) -> None:
    match, number, names, _ = await _find(request, pressed)
    table_id = TableId(pressed.number(0))
    if number > len(match.ended):
        raise unknown_control()
    shown = replay_step(
        BattleReplay(table_id, match.after_battle(number)),
        pressed.number(2),
        names,
        await request.wants_words(),
        at=None,
        to=lambda step, label: control("b-replay", table_id, number, step, label),
    )
    # The result that it was opened from has buttons that are still wanted.
    await (request.reply(shown) if pressed.text(3) == "open" else request.turn_to(shown))


async def download(request: Request, pressed: Control) -> None:
    found = await _find(request, pressed)
    if not request.in_dm and not request.interaction.app_permissions.attach_files:
        raise Refusal(BoardReason.CANNOT_SEND_FILE)
    terms = found.match.terms
    file = FILE_FORMATS[terms.game]
    name = f"{terms.game}-{pressed.number(0)}-{found.number}.{file.suffix}"
    rules = "" if file.holds_house_rules else "".join(f" --rule {rule}" for rule in sorted(terms.house))
    # A game can have thousands of moves, and writing one in PGN means finding the others that look like it.
    text = await asyncio.to_thread(_written, file, found)
    note = say("boards.downloaded", command=f"cmo board {terms.game} {name}{rules}")
    await request.reply(note, files=[discord.File(io.BytesIO(text.encode()), name)])


def _written(file: FileFormat, found: _Found) -> str:
    match, number, names, ended_at = found
    white, black = map(names.plain, match.sides(number))
    tags = {"Event": game_name(match.game), "Site": "Discord", "White": white, "Black": black}
    tags |= {"Date": f"{datetime.fromtimestamp(ended_at, UTC):%Y.%m.%d}"} if ended_at else {}
    return file.write(match.battle(number), match.ended[-1].result if match.ended else None, tags)


HANDLERS: Handlers = {"b-words": in_words, "b-replay": replay, "b-file": download}
