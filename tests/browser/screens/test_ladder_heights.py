"""The ladder's screens, at their tallest, on a phone."""

from bot.ui.height import PHONE, height
from tests.bot.ladder.screens import every_screen
from tests.bot.speaking import tallest_versions
from tests.browser.phone import in_the_browser


@in_the_browser
async def test_the_tallest_screen_of_each_kind_fits_a_phone(viewer):
    screens = tallest_versions(lambda: dict(sorted(every_screen(1), key=lambda one: height(one[1]))))
    heights = dict(zip(screens, await viewer.heights(screens.values()), strict=True))
    assert {kind: tall for kind, tall in heights.items() if tall > PHONE} == {}
