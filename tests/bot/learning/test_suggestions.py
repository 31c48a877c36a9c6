"""What a hand says of its suggested swap."""

import pytest

from tests.bot.driving import rigged


async def test_an_elephants_double_onion_is_kept(world):
    ada, _ = await rigged(world, ["Qo 9s 9d Tc Th", ""])
    assert "Keep all five (suggested)" in ada.dm.buttons


@pytest.mark.parametrize(
    ("hand", "told"),
    [
        ("Au 8c 8h Th Qo", "That wins more often than keeping your five-card onion."),
        ("Ac Kh 9d 7s 4c", "That gives up your four-card onion."),
    ],
)
async def test_a_swap_is_said_to_win_more_often_only_with_a_clear_lead(world, hand, told):
    ada, *_ = await rigged(world, [hand, *[""] * 5])
    assert told in ada.dm.text
