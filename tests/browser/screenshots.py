"""Make the docs' screenshots: `make screenshots`. After the folder, name some `SCENES` to make only those."""

import asyncio
import io
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from bot.demo.world import answer_to, instant_settings, simulated
from engine.boards.computer.player import best_move
from engine.boards.games import BOARD_GAMES
from engine.boards.match_rules import TABLE_KEYS
from engine.computer.characters import Strength
from engine.round.actions import Ask
from engine.round.state import Phase
from tests.bot.boards.at_board import CHESS, board, live_board, playing
from tests.bot.deals.playing import as_if_played, tap
from tests.bot.driving import NAMES, finish_round, last_result, lobby, my_hand, play_until, state, waited_for
from tests.bot.in_german import use_locale
from tests.bot.ladder.doing import start_at
from tests.bot.tournaments.night import Night
from tests.browser.phone import launched, phone, settled

SEED = 12
MOVES_SHOWN = {"thud": 17, "koom-valley": 12, "stealth-chess": 21}
WEEKLY_SCORES = (
    [-5, 35, -25, -5, -45, 20, -5, -15, 30, -25],
    [-5, 65, -15, 40, -25, 55, -5, -35, 70, -5],
    [-15, 50, -5, 25, -25, 45, 20, -15, 35, -5],
)


async def shoot(world, page, seen, viewer, path, **options):
    async with world.env.preview(
        world.channel, viewers=[viewer.actor], layout="channel", **options
    ) as preview:
        await page.goto(preview.url)
        await settled(page)
        png = await page.locator(f'article[data-message-id="{seen.id}"] .component-container').screenshot()
        await page.goto("about:blank")
    Image.open(io.BytesIO(png)).convert("RGB").quantize(256).save(path, optimize=True)


async def shoot_board(world, page, game, path):
    """Some way into a game between two steady computers, with people's names."""
    world.channel, key, rng = world.guild.create_text_channel(game), TABLE_KEYS[game], Random(SEED)
    members = await playing(world, game)
    live = live_board(world)
    for place in range(MOVES_SHOWN[game]):
        move = best_move(live.table.live, Strength.STEADY, rng.getrandbits(64))
        await members[place % 2].slash(f"{key} move", move=move.text)
    mover = members[MOVES_SHOWN[game] % 2]
    own = await mover.slash(f"{key} board")
    if game == "koom-valley":
        start, _ = Counter(move.start for move in live.table.live.legal).most_common(1)[0]
        await mover.choose(own, "Move a piece", f"@{start}")
    await shoot(world, page, board(world) if game == CHESS else mover.latest_private, mover, path)


async def shoot_night(world, page, folder):
    world.channel = world.guild.create_text_channel("games")
    night = Night(world, len(NAMES), names=NAMES)
    await night.sign_up(start="Friday 8pm", weekly=True, rounds=3)
    await shoot(world, page, night.card, night.organiser, folder / "sign-up.png")
    await night.organiser.press(answer_to(await night.organiser.press(night.card, "Begin")), "Yes")
    await night.play()
    await shoot(world, page, night.cards[0], night.organiser, folder / "podium.png")


async def shoot_games(world, page, folder):
    host, *_ = members = await lobby(world, len(NAMES))
    await host.press(world.table(), "Deal")
    await play_until(members, lambda table: table.round.phase is Phase.BETTING and table.round.stage > 4)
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
    await shoot(world, page, await host.slash("puzzle"), host, folder / "daily-hand.png")
    for game in BOARD_GAMES:
        await shoot_board(world, page, game, folder / f"{game}.png")
    await shoot_night(world, page, folder)


async def shoot_home(world, page, folder):
    """With a move waiting at Thud, and a lobby to join."""
    moderator = world.member("Gus", moderator=True)
    setting_up = await moderator.slash("cmo-admin setup")
    await shoot(world, page, setting_up, moderator, folder / "set-up.png")
    await moderator.press(setting_up, "Finish")
    await shoot(world, page, world.latest(), moderator, folder / "panel.png")
    ada, _ = await playing(world, "thud")
    host, *_ = await lobby(world, 3, names=NAMES[2:], preset=None)
    await shoot(world, page, world.table(), host, folder / "lobby.png")
    await shoot(world, page, await ada.slash("home"), ada, folder / "home.png")
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_locale(monkeypatch)
        await shoot(world, page, await ada.slash("home"), ada, folder / "home-de.png", locale="de")
        await shoot(world, page, await ada.slash("practice"), ada, folder / "hand-de.png")


async def shoot_playing_alone(world, page, folder):
    *others, ada = (world.member(name) for name in reversed(NAMES[:3]))
    await start_at(ada, 3)
    await shoot(world, page, await tap(ada, await ada.slash("home"), "Play now"), ada, folder / "ladder.png")
    for member, scores in zip((*others, ada), WEEKLY_SCORES, strict=True):
        result = await as_if_played(member, scores)
    await shoot(world, page, result, ada, folder / "weekly-deals.png")


async def main(folder, only):
    """Each scene has a server of its own, so that changing one leaves the others' cards alone."""
    async with launched() as browser, phone(browser, 2400, 2) as page:
        for name in only or SCENES:
            with TemporaryDirectory() as scratch:
                async with simulated(instant_settings(Path(scratch) / "cmo.db"), SEED) as world:
                    await SCENES[name](world, page, folder)


SCENES = {"home": shoot_home, "alone": shoot_playing_alone, "games": shoot_games}

if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
