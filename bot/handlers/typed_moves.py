"""`/cmo play`: a move picked from its list, or typed out."""

from contextlib import suppress

from bot.actions import read_action_code, read_typed_action
from bot.call import Call
from bot.controls import PREFIX, read_control
from bot.handlers import playing
from bot.handlers.visit import Visit, table_for, visit, visit_here
from bot.screens.tables import moves
from engine.reading import CardError
from engine.refusal import Refusal
from engine.table.turns import DecisionId

MOST_SUGGESTIONS = 25


async def play(call: Call, text: str) -> None:
    async def typed(here: Visit) -> None:
        scene, decision = here.scene, playing.own_decision(here)
        # Discord sends a suggestion's label, not its value, if the line was edited after picking it.
        labelled = {
            moves.label(scene, decision, one).lower(): one for one in moves.presets(scene.round, decision)
        }
        action = labelled.get(text.strip().lower()) or read_typed_action(text, decision, scene.round.deck)
        await playing.act_with_care(here, DecisionId(scene.round.number, decision.id), action)

    if not text.startswith(PREFIX):
        await visit_here(call, typed)
        return
    picked = read_control(text)
    decision_id, action = playing.answering(picked), read_action_code(picked.text(3))
    live = call.bot.tables.get(picked.number(0))
    await visit(call, live, lambda here: playing.act_with_care(here, decision_id, action))


def suggestions(call: Call, typed: str) -> list[tuple[str, str]]:
    """Labels and values for the legal moves that fit what has been typed so far."""
    try:
        live = table_for(call)
    except Refusal:
        return []
    player = live.player_of(call.user_id)
    scene = live.scene(player.id if player else None)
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
