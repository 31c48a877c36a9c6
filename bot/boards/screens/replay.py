"""A battle, a move at a time."""

from collections.abc import Callable, Collection

from bot.boards.screens import match_words
from bot.boards.screens.scene import board
from bot.boards.words import game_name
from bot.ui.controls import control
from bot.ui.names import Names
from bot.ui.screens import Block, Button, lines, rows
from bot.ui.text import say
from data.ids import TableId
from engine.boards.match import Match
from engine.values import PlayerId


class BattleReplay:
    def __init__(self, table_id: TableId, match: Match) -> None:
        """The battle is the last that the match has finished."""
        self._table_id = table_id
        self._match = match
        self.players: Collection[PlayerId] = match.players
        self.last_step = len(match.ended[-1].moves)

    def headline(self, name: Callable[[PlayerId], str]) -> str:
        match = self._match
        return say("boards.headline", game=game_name(match.game), verdict=match_words.verdict(match, name))

    def own_result(self, player: PlayerId) -> str:
        if player not in self.players:
            return ""
        winner = self._match.winner
        return say(f"boards.own.{'drew' if winner is None else 'won' if winner == player else 'lost'}")

    def step(self, number: int, names: Names, words: bool) -> tuple[str, list[Block | None]]:
        match, names = self._match, names.brief()
        battle, over = match.battle(match.number).until(number), number == self.last_step
        target = control("b-file", self._table_id, match.number)
        return match_words.title(match, match.number), [
            match_words.sides(match, match.number, battle, names),
            board(match, battle, words),
            lines(
                match_words.last_move(battle) or say("boards.set_up"),
                match_words.how_it_ended(match, names) if over else None,
                f"**{match_words.verdict(match, names)}**" if over else None,
            ),
            *rows([Button(say("boards.button.download"), target) if number in (0, self.last_step) else None]),
        ]
