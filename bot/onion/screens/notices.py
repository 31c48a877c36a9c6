"""Short messages: questions before a costly press, and why a press was refused."""

from bot.onion.screens import moves, situation
from bot.onion.screens.scene import Scene
from bot.ui.controls import Control
from bot.ui.screens import Accent, Button, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from engine.game import Status


def my_hand(scene: Scene) -> Button:
    return Button(say("table.button.my_hand"), scene.control("hand"), Tone.GOOD)


def confirm(scene: Scene, what: str, go_ahead: Control) -> Screen:
    yes = Button(say(f"lobby.confirm.{what}_yes"), go_ahead, Tone.DANGER)
    no = Button(say("lobby.confirm.no"), scene.control("refresh"))
    return screen(say(f"lobby.confirm.{what}"), *rows([no, yes]), accent=Accent.ALARM)


def refused(scene: Scene, why: str) -> Screen:
    """Why, then how things stand and what the player can do."""
    view = scene.view.round
    if view is None or scene.view.status is not Status.PLAYING:
        return screen(why)
    decision = view.own.decision if view.own else None
    return screen(
        lines(
            why,
            situation.whose_turn(scene),
            say("lobby.notice.possible", moves=moves.possible(scene, decision)) if decision else None,
        ),
        *rows([my_hand(scene)]),
    )
