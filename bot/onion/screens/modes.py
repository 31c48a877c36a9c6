"""What a mode puts on the card screens. A kind of private game overrides the parts that it wants its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Generic, TypeVar

from bot.onion.screens import hand_cards, notices, own_result, result, situation
from bot.onion.screens.practice import options_button
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.screens import Block, Button, Screen, lines, rows, screen
from bot.ui.text import say
from data.table_record import Mode
from engine.cards import Card
from engine.round.view import OwnView

_Mode = TypeVar("_Mode", bound=Mode)


@dataclass(frozen=True)
class ModeScreens(Generic[_Mode]):
    """As they stand, these are practice's and an ordinary table's."""

    mode: _Mode

    def name(self) -> str:
        """In a list of someone's games."""
        return say("home.game.cards")

    def where(self, scene: Scene) -> str:
        """The small print under a hand's heading. It is never shortened, so keep it to two lines."""
        last = scene.view.last_round
        return say("hand.round_of" if last else "hand.round", number=scene.round.number, last=last)

    def round_name(self, scene: Scene) -> str:
        """On a round's result."""
        return situation.round_name(scene)

    def as_played(self) -> str:
        """Under a page of the rules that follows a private game."""
        return say("rules.as_played.practice")

    def in_force(self, scene: Scene, me: OwnView, *, brief: bool = False) -> str:
        return hand_cards.in_force(scene, me, brief=brief)

    def teaching(self, scene: Scene) -> Card | None:
        """A special card whose use this round puts on a button, and not in the menu."""
        return None

    def last_in_menu(self, scene: Scene) -> list[Button]:
        """Ends the menu under a private game's hand."""
        verb = "unstop" if scene.view.stopping else "stop"
        return [Button(say(f"hand.button.{verb}"), scene.control(verb))]

    def between(self, scene: Scene) -> Screen:
        """A private game's only message, after a round and once the game is over."""
        return own_result.private_game(scene)

    def before_leaving(self, scene: Scene, go_ahead: Control) -> Screen:
        return notices.confirm(scene, "leave", go_ahead)

    def gone(self, scene: Scene) -> Screen:
        """For a press on a private game that is over. The scene has no viewer, and nothing `personal`."""
        why = lines(say(f"hand.private.over.{scene.view.closing}"), say("hand.private.another"))
        return screen(why, *rows([options_button().as_main(), menu_button(WayOn.HOME)]))


@singledispatch
def screens_of(mode: Mode) -> ModeScreens[Any]:
    """A feature adds its own with `screens_of.register(ItsMode, ItsScreens)`."""
    return ModeScreens(mode)


def under_result(scene: Scene, *fullest_first: Sequence[Block | None]) -> Screen:
    """The last round's result, above the first of these that lets the whole fit a phone."""
    if scene.view.round is None or scene.view.round.result is None:
        return screen(*fullest_first[0])
    name = screens_of(scene.mode).round_name(scene)
    return first_within(PHONE, (result.result(scene, *blocks, round_name=name) for blocks in fullest_first))
