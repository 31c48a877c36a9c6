import gc

import pytest

from bot.discord_io.render import message_parts
from bot.onion.pictures.hand import HandPicture
from bot.ui.controls import control
from bot.ui.screens import Button, Choice, Divider, Image, Menu, Screen, rows, screen
from engine.cards import DeckName

BUTTONS = rows([Button("Fold", control("fold", 1))])
HAND = screen(
    "text",
    Image(HandPicture(DeckName.STANDARD, False, ()), "No cards"),
    Divider(),
    *BUTTONS,
    Menu("Swap", control("swap"), (Choice("Ace", "a"),)),
)


async def test_a_screen_of_more_than_forty_components_is_never_sent():
    """The container is one of them."""
    assert message_parts(screen(*["text"] * 39))
    with pytest.raises(ValueError, match="40"):
        message_parts(screen(*["text"] * 40))


@pytest.mark.parametrize("shown", [Screen(("text", *BUTTONS), plain=True), HAND])
def test_a_view_that_has_been_sent_is_freed_without_a_collection(shown):
    gc.collect()
    gc.disable()
    try:
        message_parts(shown)
        assert gc.collect() == 0
    finally:
        gc.enable()
