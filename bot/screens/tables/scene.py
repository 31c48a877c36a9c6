"""All that a table's screens are made from."""

from dataclasses import dataclass

from bot.controls import Control, control
from bot.screens.cards import Style, cards_text
from bot.screens.names import Names
from data.servers import NO_SERVER
from data.tables import TableOptions
from engine.cards import DECKS, Cards
from engine.round.view import RoundView
from engine.table.view import TableView


@dataclass(frozen=True)
class Scene:
    table_id: int
    server_id: int
    channel_id: int
    options: TableOptions
    deadline: float | None
    view: TableView
    names: Names
    words: bool = False
    """Cards in words and no pictures, for a screen reader."""
    lacking: str = ""

    @property
    def round(self) -> RoundView:
        assert self.view.round is not None
        return self.view.round

    @property
    def style(self) -> Style:
        rules = self.view.round.rules if self.view.round else self.view.rules
        return Style(DECKS[rules.deck], rules.discworld_suits)

    @property
    def link(self) -> str:
        server = "@me" if self.server_id == NO_SERVER else self.server_id
        return f"https://discord.com/channels/{server}/{self.channel_id}"

    @property
    def countdown(self) -> str:
        """The deadline, as Discord's live "in 40 seconds"."""
        return f"<t:{int(self.deadline)}:R>" if self.deadline else ""

    def control(self, verb: str, *args: str | int) -> Control:
        return control(verb, self.table_id, *args)

    def cards(self, cards: Cards) -> str:
        return cards_text(cards, self.style, self.words)
