import gc
import weakref
from random import Random

import pytest

from bot.discord_io import layout
from bot.discord_io.render import message_parts, released
from bot.onion.pictures.hand import HandPicture
from bot.ui.controls import control
from bot.ui.screens import Accent, Button, Choice, Divider, Image, Menu, Screen, Tone, rows, screen
from engine.cards import DeckName


@pytest.fixture(autouse=True)
def no_spares():
    layout._spares.cache_clear()


def any_of_one_shape(rng):
    def word():
        return f"{rng.getrandbits(32):x}"

    def button():
        target = rng.choice([control(word()), f"https://example.org/{word()}"])
        return Button(word(), target, rng.choice(list(Tone)), disabled=rng.random() < 0.5)

    def choice():
        return Choice(word(), word(), rng.choice(["", word()]), chosen=rng.random() < 0.5)

    choices = tuple(choice() for _ in range(rng.randint(1, 4)))
    return screen(
        word(),
        Image(HandPicture(DeckName.STANDARD, False, ()), rng.choice(["", word()])),
        Divider(),
        *rows([button(), button()]),
        Menu(
            rng.choice(["", word()]),
            control(word()),
            choices,
            rng.randint(0, 1),
            rng.randint(1, 3),
            rng.randint(0, 2),
        ),
        accent=rng.choice(list(Accent)),
    )


async def test_a_screen_of_more_than_forty_components_is_never_sent():
    """The container is one of them."""
    assert message_parts(screen(*["text"] * 39))
    with pytest.raises(ValueError, match="40"):
        message_parts(screen(*["text"] * 40))


async def test_a_plain_view_that_has_been_sent_is_freed_without_a_collection():
    parts = message_parts(Screen(("text", *rows([Button("Fold", control("fold", 1))])), plain=True))
    made = [weakref.ref(one) for one in (parts["view"], *parts["view"].walk_children())]
    gc.disable()
    try:
        with released(parts):
            assert parts["view"].children
        del parts
        assert [one() for one in made] == [None] * len(made)
    finally:
        gc.enable()


async def test_a_layout_that_is_used_again_keeps_nothing_of_its_last_screen():
    rng = Random(1)
    screens = [any_of_one_shape(rng) for _ in range(200)]
    afresh = [message_parts(one)["view"].to_components() for one in screens]
    views = set()
    for one, expected in zip(screens, afresh, strict=True):
        with released(message_parts(one)) as parts:
            assert parts["view"].to_components() == expected
            views.add(parts["view"])
    assert len(views) == 1


async def test_a_layout_serves_no_other_screen_while_its_request_is_under_way():
    with released(message_parts(screen("An earlier hand"))):
        pass
    with released(message_parts(screen("Ann's hand"))) as ann:
        with released(message_parts(screen("Bob's hand"))):
            pass
        message_parts(screen("Cy's hand"))
        assert "Ann's hand" in str(ann["view"].to_components())
