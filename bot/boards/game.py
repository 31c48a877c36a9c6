"""The board games as the running tables see them."""

from collections.abc import Collection, Iterable, Mapping

from bot.boards.controls import Choosing, Panel
from bot.boards.screens import battle, challenge, ending, notices, own_board
from bot.boards.screens.replay import BattleReplay
from bot.boards.screens.scene import MatchScene
from bot.boards.words import game_name
from bot.delivery.display import Alert
from bot.tables.game import ComputerTurn, Replay, Snapshot
from bot.ui.menu import WayOn, menu_button
from bot.ui.refusals import GameCommands
from bot.ui.screens import Button, Screen, lines, rows, screen
from bot.ui.text import say
from data.boards import game
from data.records.history import PastPlay
from data.table_record import TableRecord
from engine.boards import match_play
from engine.boards.computer.player import think
from engine.boards.match import Match
from engine.computer.characters import CHARACTERS
from engine.game import Closing, Status
from engine.values import PlayerId, is_computer


class Boards:
    has_secrets = False

    def name(self, record: TableRecord[Match]) -> str:
        return game_name(record.table.game)

    def table(self, snapshot: Snapshot[Match]) -> Screen:
        scene = MatchScene.of(snapshot)
        match scene.match.status:
            case Status.LOBBY:
                return challenge.challenge(scene)
            case Status.BETWEEN:
                return ending.between(scene)
            case Status.CLOSED:
                return ending.closed(scene)
        return battle.table(scene)

    def epilogue(self, snapshot: Snapshot[Match]) -> Screen:
        return ending.epilogue(MatchScene.of(snapshot))

    def result(self, snapshot: Snapshot[Match]) -> Screen:
        return ending.result(MatchScene.of(snapshot))

    def own_screen(self, snapshot: Snapshot[Match], player: PlayerId, *, in_channel: bool) -> Screen:
        scene, match = MatchScene.of(snapshot, player), snapshot.record.table
        choosing = snapshot.choosing.get(player)
        if not isinstance(choosing, Choosing) or choosing.moment != match.moment:
            choosing = Choosing(match.moment)
        if match.closing not in (None, Closing.FINISHED):
            return ending.closed(scene, in_channel=in_channel)
        if match.live:
            return own_board.own_board(scene, player, choosing, in_channel=in_channel)
        if choosing.panel is Panel.RESIGN:
            return own_board.ask_to_resign(scene, player)
        return ending.own_result(scene, in_channel=in_channel)

    def own_screen_button(self, snapshot: Snapshot[Match]) -> Button:
        return MatchScene.of(snapshot).my_board

    def reopen_button(self, snapshot: Snapshot[Match]) -> Button:
        return MatchScene.of(snapshot).stay_open

    def overtaken(self, snapshot: Snapshot[Match]) -> str:
        return say("boards.overtaken", command=snapshot.record.game)

    def wanted(self, snapshot: Snapshot[Match]) -> str:
        match = snapshot.record.table
        return say(
            "boards.wanted" if match.time_loses else "boards.wanted_or_draw", game=game_name(match.game)
        )

    def commands(self, key: str) -> GameCommands:
        return GameCommands(key, f"{key} start computer:")

    def why_closed(
        self, snapshot: Snapshot[Match], player: PlayerId | None, *, pressed: bool
    ) -> Screen | None:
        if player is None:
            return None
        record = snapshot.record
        over = say("boards.over" if pressed else "boards.last_game", game=game_name(record.table.game))
        why = ending.why_over(record, snapshot.names)
        return screen(lines(over, why), *rows([menu_button(WayOn.BOARD_GAMES)]))

    def awaited(self, record: TableRecord[Match]) -> Collection[PlayerId]:
        match = record.table
        if match.status is Status.BETWEEN:
            return match.players
        answering = match.offer and match.opponent(match.offer)
        wanted = [match.guest] if match.status is Status.LOBBY else [match.to_move, answering]
        return [one for one in wanted if one]

    def what_to_type(self, snapshot: Snapshot[Match]) -> str:
        return say(
            "boards.commands", game=game_name(snapshot.record.table.game), command=snapshot.record.game
        )

    def refused(self, snapshot: Snapshot[Match], player: PlayerId, why: str) -> Screen:
        scene, match = MatchScene.of(snapshot, player), snapshot.record.table
        playing = match.status in (Status.PLAYING, Status.BETWEEN) and player in match.players
        return screen(
            why,
            ending.why_over(scene.record, scene.names) if match.closing else None,
            battle.turn(scene, player) if match.status is Status.PLAYING else None,
            *rows([scene.my_board if playing else menu_button(WayOn.BOARD_GAMES)]),
        )

    def news(self, before: Match | None, snapshot: Snapshot[Match]) -> Iterable[Screen]:
        return notices.news(before, MatchScene.of(snapshot))

    def alerts(self, snapshot: Snapshot[Match]) -> Mapping[PlayerId, Alert]:
        return notices.alerts(MatchScene.of(snapshot))

    def computer_turn(self, state: Match) -> ComputerTurn[Match] | None:
        player, live = state.to_move, state.live
        if player is None or live is None or not is_computer(player):
            return None
        return ComputerTurn(
            pause=0.5,
            think=think,
            view=(live, CHARACTERS[player].strength),
            play=lambda latest, move: match_play.move(match_play.at(latest, state.moment), player, move),
            fallback=lambda: live.legal[0],
        )

    def replay(self, past: PastPlay) -> Replay:
        return BattleReplay(past.table_id, game.decode(past.public))
