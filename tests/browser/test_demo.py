import asyncio
import os
import re
import signal
import sys

import pytest

from tests.bot.driving import FREE_MOVES
from tests.browser.phone import installed_browser, phone, settled

STAY_IN = re.compile("^(" + "|".join((*FREE_MOVES, "Match [0-9$]", "Keep ", "No bid", "Become Dealer")) + ")")


@pytest.mark.skipif(not installed_browser() and not os.environ.get("CI"), reason="needs Chromium or Chrome")
async def test_a_round_of_the_demo_is_played_in_a_browser():
    command = ("-c", "from bot.cli import main; main()", "demo", "--no-browser", "--seed", "3")
    demo = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
    try:
        url = re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
        async with phone() as page:
            await page.goto(url)
            for label in ("Deal", "My hand"):
                await settled(page)
                await page.get_by_role("button", name=label, exact=True).click()
            hand = page.locator("article", has_text="Your hand · round 1")
            presses = 0
            await hand.wait_for()
            await settled(page)
            while not await page.get_by_text("Round 2 is next").count():
                await hand.get_by_role("button", name=STAY_IN).first.click()
                await settled(page)
                presses += 1
            assert presses > 1
            assert (
                await page.locator("article", has_text="from the Elder to the Dealer").locator("img").count()
            )
    finally:
        demo.send_signal(signal.SIGINT)
        assert await demo.wait() == 0
