import gc
import weakref

import pytest

from bot.discord_io.render import message_parts, released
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
async def test_a_view_that_has_been_sent_is_freed_without_a_collection(shown):
    parts = message_parts(shown)
    made = [weakref.ref(one) for one in (parts["view"], *parts["view"].walk_children())]
    gc.disable()
    try:
        with released(parts):
            assert parts["view"].children
        del parts
        assert [one() for one in made] == [None] * len(made)
    finally:
        gc.enable()
