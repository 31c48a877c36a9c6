"""Make the README's screenshots: `make screenshots`."""

import asyncio
import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.demo.world import instant_settings, simulated
from engine.round.actions import Ask
from engine.round.state import Phase
from tests.bot.driving import finish_round, last_result, lobby, my_hand, play_until, state, waited_for
from tests.browser.phone import phone, settled

SEED = 12


async def shoot(world, page, seen, viewer, path):
    async with world.env.preview(world.channel, viewers=[viewer.actor], layout="channel") as preview:
        await page.goto(preview.url)
        await settled(page)
        png = await page.locator(f'article[data-message-id="{seen.id}"] .component-container').screenshot()
        await page.goto("about:blank")
    Image.open(io.BytesIO(png)).convert("RGB").quantize(256).save(path, optimize=True)


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with (
            simulated(instant_settings(Path(scratch) / "cmo.db"), SEED) as world,
            phone(2400, 2) as page,
        ):
            host, *_ = members = await lobby(world, 7)
            await shoot(world, page, world.table(), host, folder / "lobby.png")
            await host.press(world.table(), "Deal")
            await play_until(
                members, lambda table: table.round.phase is Phase.BETTING and table.round.stage > 4
            )
            await waited_for(members)[0].press(world.table(), "Bet 5c")
            await waited_for(members)[0].press(world.table(), "Match 5c + raise 5c")
            assert state(world).round.current.ask is Ask.ANSWER
            player = waited_for(members)[0]
            await shoot(world, page, await my_hand(player), player, folder / "hand.png")
            await shoot(world, page, world.table(), host, folder / "table.png")
            for member in waited_for(members)[:2]:
                await member.press(member.dm, "Fold")
            await finish_round(members)
            await shoot(world, page, last_result(world), host, folder / "showdown.png")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
