"""`cmo demo --game GAME --text`: two simulated members play by taps, and what they saw is printed."""

from pathlib import Path
from random import Random

import typer

from bot.boards.controls import BoardVerb
from bot.boards.menus import SO_FAR
from bot.boards.words import move_in_words
from bot.demo.text import language_option, print_messages
from bot.demo.world import Seen, SimulatedMember, World, instant_settings, simulated
from bot.ui.text import ENGLISH, say
from data.ids import ChannelId
from engine.boards.computer.player import accepts_end, best_move
from engine.boards.match import Match
from engine.boards.match_rules import TABLE_KEYS
from engine.boards.model import BoardMove
from engine.computer.characters import Strength


def options_for(game: str) -> dict[str, str]:
    """What `start` needs to be told, beside its command's name."""
    return {} if TABLE_KEYS[game] == game else {"game": game}


async def tap_out(member: SimulatedMember, move: BoardMove) -> list[Seen]:
    """Make the move in the fewest choices that the menus allow. Returns each screen that one was made on."""
    steps, seen = (move.text, f"{SO_FAR}{move.start}-{move.end}", SO_FAR + move.start), []
    while True:
        seen.append(shown := member.latest_private)
        menus = {one["value"]: name for name, menu in shown.menus.items() for one in menu["options"]}
        if (value := next((one for one in steps if one in menus), None)) is None:
            await member.press(shown, *shown.labels(*(BoardVerb.PAGE.at(key) for key in TABLE_KEYS.values())))
            continue
        await member.choose(shown, menus[value], value)
        if value == move.text:
            return seen


async def _play_match(world: World, key: str, members: list[SimulatedMember], rng: Random) -> None:
    live = world.bot.tables.require_in(ChannelId(world.channel.id), key)
    while not live.table.closing:
        match: Match = live.table
        if match.live is None or match.to_move is None:
            await members[0].press(members[0].latest_private, world.label("boards.button.next"))
            continue
        battle, waited_for = match.live, live.players[match.to_move].discord_id
        mover, other = members if members[0].id == waited_for else members[::-1]
        if accepts_end(battle, battle.turn) and accepts_end(battle, battle.turn.other):
            await mover.slash(f"{key} draw")
            await other.press(other.latest_private, world.label("boards.button.agree"))
            continue
        move = best_move(battle, Strength.EASY, rng.getrandbits(64))
        screens = await tap_out(mover, move)
        if match.moment == (1, 0):
            print_messages(say("demo.board", name=mover.name), *screens)
            table = next(one for one in world.messages() if one.pictures)
            print_messages(say("demo.channel", name=world.channel.name), table)
        typer.echo(say("demo.moves", name=mover.name, move=move_in_words(battle, move)))


async def play(database: Path, game: str, seed: int, language: str = ENGLISH) -> None:
    key = TABLE_KEYS[game]
    async with simulated(instant_settings(database), seed) as world:
        host, guest = members = [world.member(name) for name in say("demo.members").split()[:2]]
        await world.speak(language, *members)
        channel = say("demo.channel", name=world.channel.name)
        await host.slash(f"{key} start", **options_for(game))
        print_messages(channel, world.latest())
        await guest.press(world.latest(), world.label("boards.button.accept"))
        await host.slash(f"{key} board")
        await _play_match(world, key, members, Random(seed))
        print_messages(channel, *world.messages())
        print_messages("/cmo leaderboard", await host.slash("leaderboard", by=game))
    typer.echo("\n" + say("demo.again_at", game=game, seed=seed, options=language_option(language)))
