"""Hostile names, and the largest screens."""

import unicodedata

import pytest

from bot.demo.world import answer_to
from bot.discord_io import render
from bot.ui.drawing.draw import draw
from bot.ui.screens import MAX_ALT, MAX_TEXT, Buttons, Menu, units
from data import servers
from data.servers import ServerSettings
from engine.rules import MAX_PURSE
from tests.bot.driving import (
    cheapest_move,
    declare,
    finish_round,
    last_result,
    lobby,
    rigged,
    state,
    waited_for,
)

HOSTILE = [
    "@everyone @here",
    "<@1234> <@&5678>",
    "**a** ||b|| `c`",
    "[x](https://a.io)",
    "one\n# two",
    "\u202eevil\u200f שלום",
    "🧅👩‍👩‍👧 玉ねぎ",
]
LONGEST = ["א" + "*_~`|" * 6 + mark for mark in "abcdefg"]
"""Each needs direction marks, and nearly every character needs escaping."""


@pytest.fixture
def screens(monkeypatch):
    """Every screen that is sent, before anything is cut to fit."""
    seen, message_parts = [], render.message_parts
    monkeypatch.setattr(render, "message_parts", lambda screen: seen.append(screen) or message_parts(screen))
    return seen


async def test_names_stay_text_and_ping_no_one(world, watch, screens):
    host, *_ = members = await lobby(world, 7, names=HOSTILE, preset="no-money")
    await host.press(world.table(), "Settings")
    await host.press(world.table(), "Deal")
    await members[1].slash("stop")
    await host.slash("stop")
    await finish_round(members)

    in_words = answer_to(await host.press(last_result(world), "In words")).text
    await host.press(last_result(world), "Show the working")

    text = "\n".join(block for screen in screens for block in screen.blocks if isinstance(block, str))
    for markup in (
        "@everyone",
        "@here",
        "<@1",
        "<@&",
        "**a**",
        "||b",
        "`c`",
        "](",
        "https://",
        "\n# two",
        "\u202e",
    ):
        assert markup not in text
    for kept in ("@\u200beveryone", "玉ねぎ", "👩‍👩‍👧", "\u2068evil שלום\u2069"):
        assert kept in in_words
    assert (watch.pinged, watch.errors) == ([], [])

    showdown = next(
        s.image.picture for s in screens if s.image and "Showdown" in type(s.image.picture).__name__
    )
    assert len(showdown.rows) == 7
    assert not any(
        unicodedata.category(c) == "Cc" or c in "\u202e\u200f" for r in showdown.rows for c in r.title
    )
    assert draw(showdown).startswith(b"\x89PNG")


def overflows(screen):
    """What Discord would refuse, or the last guard would have to cut."""
    texts = [block for block in screen.blocks if isinstance(block, str)]
    limited = [("".join(texts), MAX_TEXT), (screen.image.alt if screen.image else "", MAX_ALT)]
    for block in screen.blocks:
        if isinstance(block, Buttons):
            limited += [(button.label, 80) for button in block.buttons]
            limited += [(str(button.target), 100) for button in block.buttons]
        elif isinstance(block, Menu):
            limited += [(block.placeholder, 150)]
            limited += [
                (text, 100) for choice in block.choices for text in (choice.label, choice.description)
            ]
    return [(units(text), limit, text) for text, limit in limited if units(text) > limit]


RICH = MAX_PURSE - 1
CROWDED = [
    "Qs 8c 8w Ac Jw Aw Kc 2c 3c 4c",
    "Ku 8s 8v Qo As Av Js Jv 2s 3s",
    "Kw 8h 8u Ah Au Jh Ju 2h 3h 4h",
    "Jd 8d 8o Ad Ao Kd Ko 2d 3d 4d",
    "Jc Jo Kv Qc Qw 5c 6c Tc 5w 6w",
    "7c 7w 7s 7v 7h 7u 9c 9w 2w 3w",
    "Qh Qu Qd Qv Ks Kh 9s Ts 2v 2u",
]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_the_largest_screens_fit_uncut(world, wire, screens, monkeypatch, by_hand):
    """Seven players with the longest names, every special card and wild eight, and the largest amounts."""
    monkeypatch.setitem(lobby.__kwdefaults__, "names", LONGEST)
    async with world.bot.db.write() as session:
        await servers.save_settings(session, world.guild.id, ServerSettings(opening_grant=RICH))
    money = {"wallets": [RICH - 1_111_111 * place for place in range(7)], "limit": RICH, "purse": RICH}
    members = await rigged(
        world, CROWDED, wild=True, quick=True, by_hand=by_hand, discworld_suits=True, **money
    )
    for member in members[::2]:
        await member.press(await member.slash("prefs"), "Text only")
    while state(world).live_round:
        member = waited_for(members)[0]
        hand = member.dm
        offered = (hand.buttons | hand.choices).items()
        kept = [label for label, target in offered if ":declare." in target and "replace" not in target]
        all_in = [label for label in hand.labels("play") if label.startswith("Bet $")]
        if kept:
            await declare(member, kept[-1])
        elif all_in:
            await member.press(hand, all_in[-1])
        else:
            await cheapest_move(member)
    await members[0].press(world.table(), "Host")
    await members[0].slash("stop")

    await members[0].press(last_result(world), "In words")
    working = answer_to(await members[0].press(last_result(world), "Show the working")).text
    assert working.count("A layer of") == 7
    assert [found for screen in screens for found in overflows(screen)] == []
