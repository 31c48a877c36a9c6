"""The front door in a browser, on a phone."""

from bot.demo.browser import furnish
from bot.home.screen import TALLEST
from bot.ui.controls import control
from bot.ui.height import PHONE, height
from bot.ui.menu import WayOn
from bot.ui.screens import Buttons
from tests.bot.driving import FREE_MOVES
from tests.bot.home.crawling import busy_member, crawl
from tests.bot.home.doing import home
from tests.bot.learning.puzzle import doing as daily_hand
from tests.bot.speaking import app_locales, language_for
from tests.browser.measuring import MESSAGES_IN_VIEW, viewing
from tests.browser.phone import in_the_browser, phone, settled

pytestmark = in_the_browser


class Thumb:
    """It can tap, and cannot type."""

    def __init__(self, page, member):
        self._page, self._member = page, member

    @property
    def screen(self):
        return self._member.latest_private

    async def tap(self, label, seen=None):
        await self._on(seen).get_by_role("button", name=label, exact=True).click()
        await settled(self._page)

    async def pick(self, placeholder, *values):
        menu = next(menu for name, menu in self.screen.menus.items() if name.startswith(placeholder))
        await self._on(None).get_by_text(menu["placeholder"]).click()
        for option in (one for one in menu["options"] if one["value"] in values):
            await self._page.get_by_role("option", name=option["label"]).click()
        if menu.get("max_values", 1) > 1:
            await self._page.get_by_role("button", name="Apply").click()
        await settled(self._page)

    async def pick_first(self):
        placeholder, menu = next(iter(self.screen.menus.items()))
        await self.pick(placeholder, menu["options"][0]["value"])

    def _on(self, seen):
        return self._page.locator(f'article[data-message-id="{(seen or self.screen).id}"]')


async def test_a_newcomer_who_never_types_plays_a_round_a_lesson_the_daily_hand_and_thud(browser, world):
    you = await furnish(world)
    panel = world.messages()[0]
    await daily_hand.rigged(world)
    # So tall that nothing scrolls, which would close an open menu.
    async with (
        phone(browser, 4000) as page,
        world.env.preview(world.channel, viewers=[you.actor], layout="channel") as on,
    ):
        await page.goto(on.url)
        await settled(page)
        thumb = Thumb(page, you)

        await thumb.tap("Play now", panel)
        if not thumb.screen.labels("play"):
            await thumb.tap(next(iter(thumb.screen.buttons)))
        assert thumb.screen.labels("play"), "no decision after two taps"
        while moves := thumb.screen.labels("play", "done"):
            await thumb.tap(next((one for one in moves if one.startswith(FREE_MOVES)), moves[0]))
        assert "Next round" in thumb.screen.buttons

        await thumb.tap("Learn", panel)
        await thumb.tap("Tutorial")
        while "Lesson 2" not in thumb.screen.text:
            await thumb.tap(next(iter(thumb.screen.buttons)))

        await thumb.tap("Today's hand", panel)
        for group in daily_hand.BEST:
            await thumb.pick("Pick", *group.split())
        await thumb.tap("Done")
        assert "You found the best" in thumb.screen.text

        for label, seen in (("Board games", panel), ("Thud", None), ("Easy computer", None)):
            await thumb.tap(label, seen)
        before = thumb.screen.pictures[0]["description"]
        while thumb.screen.pictures[0]["description"] == before:
            await thumb.pick_first()
        assert "Move 2" in thumb.screen.text


def is_home(shown):
    targets = [one.target for block in shown.blocks if isinstance(block, Buttons) for one in block.buttons]
    return {control(WayOn.PLAY_NOW), control(WayOn.ME), control(WayOn.STANDINGS)} <= set(targets)


async def test_the_tallest_screens_reached_from_home_fit_a_phone(browser, world):
    app_locales(world, language_for(1))
    ada = await busy_member(world)
    for number in range(5):
        there = world.guild.create_text_channel(f"a-long-channel-name-{number}")
        rival = world.member(f"{number} Wilhelmina Mowbray-Hammond", channel=there)
        await rival.slash("thud start", opponent=ada.actor)
        await rival.slash("start")
    screens = {shown: pressed for pressed, shown in (await crawl(ada, home)).screens}
    tallest = sorted(screens, key=lambda shown: (not is_home(shown), -height(shown)))[:MESSAGES_IN_VIEW]
    assert is_home(tallest[0])
    async with viewing(world, browser) as viewer:
        heights = (await viewer.heights(tallest))[-len(tallest) :]
    too_tall = {
        screens[shown]: tall
        for shown, tall in zip(tallest, heights, strict=True)
        if tall > (TALLEST if is_home(shown) else PHONE)
    }
    assert too_tall == {}
