import pytest

from bot.discord_io.render import message_parts
from bot.ui.screens import screen


async def test_a_screen_of_more_than_forty_components_is_never_sent():
    """The container is one of them."""
    assert message_parts(screen(*["text"] * 39))
    with pytest.raises(ValueError, match="40"):
        message_parts(screen(*["text"] * 40))
