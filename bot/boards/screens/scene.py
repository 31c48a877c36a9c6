"""What every screen of a match is made from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.boards.controls import BoardVerb, table_control
from bot.boards.pictures.board import board_picture
from bot.boards.words import alt_text, board_in_words
from bot.tables.game import Snapshot
from bot.ui.controls import control
from bot.ui.names import Names
from bot.ui.screens import Block, Button, Image, Tone
from bot.ui.text import say
from data.players import Player
from data.records.personal import PersonalRecord
from data.table_record import TableRecord
from engine.boards.battle import Battle
from engine.boards.match import Match
from engine.boards.model import Side, Square
from engine.values import PlayerId, is_computer


@dataclass(frozen=True)
class MatchScene:
    record: TableRecord[Match]
    players: Mapping[PlayerId, Player]
    names: Names
    words: bool
    personal: PersonalRecord | None = None
    calls: bool = True

    @classmethod
    def of(cls, snapshot: Snapshot[Match], viewer: PlayerId | None = None) -> "MatchScene":
        known = None if viewer is None else snapshot.players.get(viewer)
        words = not snapshot.pictures or (known is not None and known.preferences.text_only)
        return cls(
            snapshot.record, snapshot.players, snapshot.names, words, snapshot.personal, snapshot.calls
        )

    @property
    def match(self) -> Match:
        return self.record.table

    @property
    def battle(self) -> Battle:
        """The latest."""
        return self.match.battle(self.match.number)

    def brief(self) -> "MatchScene":
        return replace(self, names=self.names.brief())

    def button(self, label: str, verb: BoardVerb, *args: str | int, tone: Tone = Tone.PLAIN) -> Button:
        return Button(label, table_control(self.record, verb, *args), tone)

    @property
    def my_board(self) -> Button:
        return self.button(say("boards.button.board"), BoardVerb.BOARD, tone=Tone.MAIN)

    @property
    def in_words(self) -> Button | None:
        number = self.match.number
        target = control("b-words", self.record.id, number, len(self.battle.moves))
        return None if self.words else Button(say("boards.button.words"), target)

    @property
    def stay_open(self) -> Button:
        reopen = "notices.lobby.again" if self.record.options.slow else "notices.lobby.reopen"
        label = say(reopen if self.match.closing else "boards.button.stay_open")
        return Button(label, control("b-slow", self.record.id))

    @property
    def rules(self) -> Button:
        return Button(say("boards.button.rules"), control("b-rules", self.match.terms.game))


def board(
    match: Match,
    battle: Battle,
    words: bool,
    chosen: Square | None = None,
    targets: Collection[Square] = (),
    doomed: Collection[Square] = (),
    named: Collection[Square] = (),
) -> Block:
    if words:
        return board_in_words(battle)
    alone = match.guest is not None and is_computer(match.guest)
    bottom = match.terms.side if alone and match.terms.side is not None else Side.FIRST
    picture = board_picture(battle, bottom=bottom, chosen=chosen, targets=targets, doomed=doomed, named=named)
    return Image(picture, alt_text(battle))
