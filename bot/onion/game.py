"""Cripple Mr Onion as the running tables see it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from bot.delivery.display import Alert
from bot.onion.screens import challenge, endings, hand, lobby, notices, result, seats, table, tournament
from bot.onion.screens.modes import screens_of
from bot.onion.screens.replay import RoundReplay
from bot.onion.screens.scene import my_hand, scene_for
from bot.tables.deadlines import runs_itself
from bot.tables.game import ComputerTurn, Replay, Snapshot
from bot.ui.refusals import GameCommands
from bot.ui.screens import Button, Screen
from bot.ui.text import money, say
from data.onion import rounds
from data.records.history import PastPlay
from data.table_record import TableRecord
from data.tournaments.mode import in_tournament
from engine.advice import helpful_answer
from engine.computer.player import choose, choose_quickly
from engine.game import Status
from engine.round.actions import SECRET, Ask
from engine.round.view import decision_of, view
from engine.rules import MIN_PLAYERS
from engine.table import duplicate, turns
from engine.table.state import Table
from engine.table.view import view as table_view
from engine.values import PlayerId


class Onion:
    has_secrets = True

    def name(self, record: TableRecord[Table]) -> str:
        return say("home.game.cards")

    def table(self, snapshot: Snapshot[Table]) -> Screen:
        scene = scene_for(snapshot, None)
        if scene.tournament and scene.view.status is not Status.PLAYING:
            return tournament.no_round(scene)
        match scene.view.status:
            case Status.LOBBY:
                return lobby.lobby(scene)
            case Status.BETWEEN:
                return lobby.between(scene)
            case Status.CLOSED:
                return lobby.closed(scene)
        return table.table(scene)

    def epilogue(self, snapshot: Snapshot[Table]) -> Screen:
        return table.finished(scene_for(snapshot, None))

    def result(self, snapshot: Snapshot[Table]) -> Screen:
        return result.result(scene_for(snapshot, None))

    def own_screen(self, snapshot: Snapshot[Table], player: PlayerId, *, in_channel: bool) -> Screen:
        return hand.hand(scene_for(snapshot, player), in_channel=in_channel)

    def own_screen_button(self, snapshot: Snapshot[Table]) -> Button:
        return my_hand(scene_for(snapshot, None))

    def reopen_button(self, snapshot: Snapshot[Table]) -> Button:
        return seats.reopen_slow(scene_for(snapshot, None))

    def overtaken(self, snapshot: Snapshot[Table]) -> str:
        return say("notices.overtaken.private" if snapshot.record.private else "notices.overtaken.newer")

    def wanted(self, snapshot: Snapshot[Table]) -> str:
        round_ = scene_for(snapshot, None).round
        ask = "secret" if round_.ask in SECRET else round_.ask
        key = "answer_nothing" if round_.ask is Ask.ANSWER and not round_.bet else ask
        return say(f"notices.wanted.{key}", bet=money(round_.bet or 0), beside=money(round_.beside))

    def commands(self, key: str) -> GameCommands:
        return GameCommands()

    def why_closed(
        self, snapshot: Snapshot[Table], player: PlayerId | None, *, pressed: bool
    ) -> Screen | None:
        scene = scene_for(snapshot, None)
        # The usual refusal says how to open a table or practise, which is no way on from any other game.
        if not pressed and (scene.practice or not scene.private):
            return None
        return screens_of(scene.mode).gone(scene) if scene.private else lobby.why_closed(scene)

    def awaited(self, record: TableRecord[Table]) -> Collection[PlayerId]:
        state = record.table
        if state.status in (Status.PLAYING, Status.CLOSED):
            return turns.waiting_on(state)
        if state.guest and state.unanswered:
            return [state.guest]
        if runs_itself(record) and (state.status is Status.BETWEEN or turns.has_enough(state)):
            return state.yet_to_agree
        if state.status is Status.BETWEEN or in_tournament(record.mode):
            return [player for player in state.present if player not in state.ready]
        return [*state.yet_to_agree, *([state.host] if len(state.willing) >= MIN_PLAYERS else [])]

    def what_to_type(self, snapshot: Snapshot[Table]) -> str:
        return say("notices.commands")

    def refused(self, snapshot: Snapshot[Table], player: PlayerId, why: str) -> Screen:
        return notices.refused(scene_for(snapshot, player), why)

    def news(self, before: Table | None, snapshot: Snapshot[Table]) -> Iterable[Screen]:
        if before is None:
            return challenge.news(snapshot)
        stopped = endings.news(before.status, snapshot)
        # Most changes are moves, which are not worth making a view for.
        if _places(before) == _places(snapshot.record.table):
            return stopped
        return chain(
            seats.news(table_view(before, None), scene_for(snapshot, None), snapshot.players), stopped
        )

    def alerts(self, snapshot: Snapshot[Table]) -> Mapping[PlayerId, Alert]:
        return {}

    def computer_turn(self, state: Table) -> ComputerTurn[Table] | None:
        round_, player = state.live_round, turns.computer_to_move(state)
        if round_ is None or player is None:
            return None
        seen = view(round_, player)
        answering = turns.DecisionId(seen.number, decision_of(seen).id)
        watched = duplicate.is_watched(seen)
        turn: ComputerTurn[Table] = ComputerTurn(
            # A whole table answers a shared question, so each answer takes less of everyone's time.
            pause=0 if not watched else 0.5 if seen.shared else 1,
            think=choose if watched else choose_quickly,
            view=seen,
            play=lambda latest, action: turns.act(latest, player, answering, action),
            fallback=partial(helpful_answer, seen),
        )
        if state.seed is None:
            return turn
        seed = duplicate.seed_for(state.seed, seen)
        return replace(turn, play=partial(duplicate.answer, seen), fallback=None, seed=seed)

    def replay(self, past: PastPlay) -> Replay:
        return RoundReplay(rounds.decode(past))


def _places(state: Table) -> object:
    return state.queue, state.gave_way, state.agreed_to_less, state.left_out, state.shut_out
