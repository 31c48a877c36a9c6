import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from tests.bot.driving import FREE_MOVES
from tests.browser.phone import in_the_browser, phone, settled

STAY_IN = re.compile("^(" + "|".join((*FREE_MOVES, "Match [0-9$]", "Keep ", "No bid", "Become Dealer")) + ")")
AS_A_BACKGROUND_JOB = (
    *(sys.executable, "-c"),
    "from signal import *; signal(SIGINT, SIG_IGN); from bot.cli import main; main()",
)


@asynccontextmanager
async def served(folder, stop=signal.SIGINT, options=(), command=AS_A_BACKGROUND_JOB):
    """The demo's address. It must end well at `stop`."""
    demo = await asyncio.create_subprocess_exec(
        *(*command, "demo", "--no-browser", "--seed", "3", *options),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(folder)},
    )
    try:
        # Sooner than the limit on every test, which would leave the demo running.
        async with asyncio.timeout(240):
            yield re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
            demo.send_signal(stop)
            assert await demo.wait() == 0
    finally:
        with suppress(ProcessLookupError):
            demo.kill()
        await demo.wait()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_demo_and_its_database_is_removed(tmp_path, stop):
    async with served(tmp_path, stop):
        assert list(tmp_path.glob("*/demo.db"))
    assert not list(tmp_path.iterdir())


@in_the_browser
async def test_a_round_of_the_demo_is_played_in_a_browser(browser, tmp_path):
    async with served(tmp_path) as url:
        await play_a_round(browser, url)


async def play_a_round(browser, url):
    async with phone(browser) as page:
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
        assert await page.locator("article", has_text="Show the working").locator("img").count()


@in_the_browser
async def test_a_move_of_a_board_game_is_made_in_a_browser_and_the_computer_answers(browser, tmp_path):
    async with served(tmp_path, options=("--game", "stealth-chess")) as url, phone(browser) as page:
        await page.goto(url)
        for menu, choice in (("Move a piece", "Knight g1"), ("Choose its square", "f3")):
            await settled(page)
            await page.get_by_text(menu).click()
            await page.get_by_role("option", name=choice).click()
        await page.get_by_text("Move 2").wait_for()
        assert await page.get_by_text("Knight g1 moved to f3").count()
