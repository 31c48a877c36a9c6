"""The yes-or-no question that a player was last put, so that a typed "yes" can answer it and no other."""

from typing import NamedTuple

from bot.onion.handlers.requests import AtTable
from bot.ui.screens import Button, Screen
from engine.round.play import decision_for


class _Question(NamedTuple):
    moment: object
    answers: list[Button]


def noted(at_table: AtTable, question: Screen) -> Screen:
    _keep(at_table, _Question(_moment(at_table), question.controls))
    return question


def forget(at_table: AtTable) -> None:
    _keep(at_table, None)


def answers(at_table: AtTable) -> list[Button]:
    """None once the player has moved or been asked something else, nor after a restart."""
    asked = at_table.live.choosing.get(at_table.player.id)
    return asked.answers if isinstance(asked, _Question) and asked.moment == _moment(at_table) else []


def _keep(at_table: AtTable, question: _Question | None) -> None:
    others = {player: one for player, one in at_table.live.choosing.items() if player != at_table.player.id}
    at_table.live.choosing = {**others, at_table.player.id: question} if question else others


def _moment(at_table: AtTable) -> object:
    table, me = at_table.live.table, at_table.player.id
    if (round_ := table.live_round) is None or not round_.has(me):
        return table.number, table.status
    decision = decision_for(round_, me)
    own_moves = sum(event.player == me for event in round_.log)
    return table.number, decision and decision.id, own_moves, table.intent(me)
