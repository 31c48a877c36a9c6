"""Buttons that many screens carry."""

from bot.onion.screens.scene import Scene
from bot.ui.controls import control
from bot.ui.screens import Button, Tone
from bot.ui.text import say


def my_hand(scene: Scene) -> Button:
    return Button(say("table.button.my_hand"), scene.control("hand"), Tone.GOOD)


def rules_button(topic: str, *table_id: int) -> Button:
    return Button(say("table.button.rules"), control("rules", topic, *table_id))
