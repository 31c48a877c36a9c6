"""`/cmo play`: a move picked from its list, or typed out."""

from contextlib import suppress

from bot.discord_io.request import Request
from bot.onion.actions import read_action_code, read_typed_action
from bot.onion.handlers import playing
from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import moves, notices
from bot.onion.screens.card_errors import card_error_text
from bot.onion.screens.scene import scene_for
from bot.tables.live import LiveTable
from bot.tables.requests import handle_at, handle_here, table_meant, table_named
from bot.tables.running import RunningTables
from bot.ui.controls import PREFIX, read_control
from bot.ui.names import inert
from data.database import StorageFailure
from engine.reading import CardError
from engine.refusal import Refusal
from engine.table.game import ONION
from engine.table.state import Table
from engine.table.turns import DecisionId

MOST_SUGGESTIONS = 25


async def play(request: Request, tables: RunningTables, text: str) -> None:
    async def typed(at_table: AtTable) -> None:
        scene, decision = scene_of(at_table), playing.own_decision(at_table)
        # Discord sends a suggestion's label, not its value, if the line was edited after picking it.
        labelled = {
            moves.label(scene, decision, one).lower(): one for one in moves.presets(scene.round, decision)
        }
        try:
            action = labelled.get(text.strip().lower()) or read_typed_action(text, decision, scene.round.deck)
        except CardError as error:
            await request.reply(notices.refused(scene, inert(card_error_text(error))))
            return
        await playing.act_with_care(at_table, DecisionId(scene.round.number, decision.id), action)

    if not text.startswith(PREFIX):
        await handle_here(request, tables, ONION, typed)
        return
    picked = read_control(text)
    decision_id, action = playing.answering(picked), read_action_code(picked.text(3))
    live: LiveTable[Table] = await table_named(request, tables, ONION, picked)
    await handle_at(
        request, tables, live, lambda at_table: playing.act_with_care(at_table, decision_id, action)
    )


async def suggestions(request: Request, tables: RunningTables, typed: str) -> list[tuple[str, str]]:
    """Labels and values for the legal moves that fit what has been typed so far."""
    try:
        live = await table_meant(request, tables, ONION)
    except (Refusal, StorageFailure):
        return []
    player = live.player_of(request.user_id)
    scene = scene_for(tables.of(live).updates.facts, player.id if player else None)
    view = scene.view.round
    if view is None or view.own is None or view.own.decision is None:
        return []
    decision = view.own.decision
    usual = moves.presets(view, decision)
    found = [
        action for action in usual if typed.strip().lower() in moves.label(scene, decision, action).lower()
    ]
    with suppress(Refusal, CardError):
        spelled_out = read_typed_action(typed, decision, view.deck)
        decision.check(spelled_out)
        found.insert(0, spelled_out)
    return [
        (moves.label(scene, decision, action)[:100], str(moves.play_control(scene, decision, action)))
        for action in dict.fromkeys(found or usual)
    ][:MOST_SUGGESTIONS]
