"""The weekly deals' screens, with the widest names, on a phone."""

import pytest

from bot.discord_io import render
from bot.ui.height import PHONE, height
from bot.ui.text import in_language, say
from tests.bot.deals.playing import as_if_played, open_deals, play_deals, tap
from tests.bot.speaking import TESTED, app_locales
from tests.browser.measuring import viewing
from tests.browser.phone import in_the_browser


@in_the_browser
@pytest.mark.parametrize("language", TESTED)
async def test_the_tallest_screens_fit_a_phone(browser, world, monkeypatch, language):
    app_locales(world, language)
    await world.speak(language)
    shown, message_parts = [], render.message_parts
    *others, ada = (world.member(letter + "W" * 31) for letter in "ABCDEFG")
    for member in others:
        await as_if_played(member, [-188] * 10)
    monkeypatch.setattr(render, "message_parts", lambda one: shown.append(one) or message_parts(one))
    await open_deals(ada)
    seen, _ = await play_deals(ada, await as_if_played(ada, [-288] * 7), 3)
    with in_language(language):
        result, by_deal, share = (
            say("deals.button.result"),
            say("deals.button.compare"),
            say("deals.button.share"),
        )
    await tap(ada, await tap(ada, seen, result), by_deal)
    await ada.press(await open_deals(ada), share)
    monkeypatch.undo()
    tallest = sorted(shown, key=height)[-8:]
    async with viewing(world, browser) as viewer:
        assert max(await viewer.heights(tallest)) <= PHONE
