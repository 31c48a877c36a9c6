"""The bot works on Discord as Discord documents it."""

import asyncio

from engine.boards.games import BOARD_GAMES
from tests.process.pair import Pair
from tests.process.party import Party, answered, text
from tests.process.running import connected
from tests.process.standin.server import until


async def test_a_round_is_played_where_edits_must_upload_tokens_are_limited_and_the_clock_is_fast(
    discord, tmp_path
):
    discord.store.kept_picture = "refused"
    discord.network.webhook_limit = (2, 0.3)
    discord.clock.ahead = -4
    party = Party(discord, 0, people=2)
    party.folding = 1e-9
    async with connected(discord, tmp_path) as bot:
        await party.deal()
        await until(party.choose)
        await until(lambda: all(party.dm(user) for user in party.users))
        await asyncio.sleep(0.3)
        # No new message was taken for an old one, and sent again.
        shown = [party.table, *map(party.dm, party.users)]
        assert discord.store.uploads == sum(bool(message["attachments"]) for message in shown)
        await party.finish_round()
    assert bot.output.count("every edit will upload it again") == 1
    assert "ahead of Discord's" in bot.output
    assert "not delivered" not in bot.output
    assert "ERROR" not in bot.output


async def test_each_board_game_is_played_resigned_replayed_and_downloaded(discord, tmp_path):
    async def play(pair):
        host = pair.users[0]
        await pair.start()
        for _ in range(3):
            await pair.move()
        asked = await pair.slash(host, "resign")
        await pair.press(host, f"{pair.key}-resign", await until(lambda: asked.replies and asked.replies[-1]))
        for verb in ("b-replay", "b-file"):
            press = await pair.press(host, verb)
            await until(lambda press=press: press.replies and press.replies[-1]["attachments"])
        assert "It is rated" in text(await until(lambda: pair.showing("b-rematch")))

    discord.store.kept_picture = "refused"
    pairs = [Pair(discord, number, game) for number, game in enumerate(BOARD_GAMES)]
    async with connected(discord, tmp_path) as bot:
        await asyncio.gather(*map(play, pairs))
    assert "not delivered" not in bot.output
    assert "ERROR" not in bot.output


async def test_a_slow_upload_misses_no_first_answer_and_a_closed_thread_gets_no_table(discord, tmp_path):
    party, thread = Party(discord, 0, people=2), 7_000_000
    discord.add_thread(party.channel, thread, private=True, joined=False)
    async with connected(discord, tmp_path):
        for _ in range(2):
            press = await answered(await discord.slash(party.users[0], thread, "start"))
            await until(lambda press=press: "add me to it" in text(press.replies[-1]))

        await party.deal()
        discord.interactions.answer_seconds, discord.network.upload_seconds = 2, 2.5
        press = await party.press(party.users[0], "hand")
        await until(lambda: press.replies and press.replies[-1]["attachments"])
