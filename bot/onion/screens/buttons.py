"""Buttons that many screens carry."""

from functools import lru_cache

from bot.onion.screens.scene import Scene
from bot.ui.controls import control
from bot.ui.screens import Button, Tone
from bot.ui.text import say


def my_hand(scene: Scene) -> Button:
    return fixed_button("table.button.my_hand", "hand", scene.table_id, tone=Tone.GOOD)


def rules_button(topic: str, *table_id: int) -> Button:
    return fixed_button("table.button.rules", "rules", topic, *table_id)


@lru_cache(maxsize=4096)
def fixed_button(label_key: str, verb: str, *args: str | int, tone: Tone = Tone.PLAIN) -> Button:
    """One that stays the same from move to move."""
    return Button(say(label_key), control(verb, *args), tone)
