import gc
import weakref

import pytest

from bot.discord_io.render import message_parts, released
from bot.ui.controls import control
from bot.ui.screens import Button, Screen, more_menu, rows, screen


async def test_a_screen_of_more_than_forty_components_is_never_sent():
    """The container is one of them."""
    assert message_parts(screen(*["text"] * 39))
    with pytest.raises(ValueError, match="40"):
        message_parts(screen(*["text"] * 40))


@pytest.mark.parametrize("plain", [False, True])
async def test_a_view_that_has_been_sent_is_freed_without_a_collection(plain):
    buttons = [Button("Fold", control("fold", 1))]
    parts = message_parts(Screen(("text", *rows(buttons), more_menu("More", 1, buttons)), plain=plain))
    made = [weakref.ref(one) for one in (parts["view"], *parts["view"].walk_children())]
    gc.disable()
    try:
        with released(parts):
            assert parts["view"].children
        del parts
        assert [one() for one in made] == [None] * len(made)
    finally:
        gc.enable()
