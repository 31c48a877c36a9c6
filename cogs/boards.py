"""`/thud` and `/stealth-chess`."""

from functools import partial

from discord import Interaction, Member, User, app_commands

from bot.boards import lessons, rules_pages
from bot.boards.handlers import alone, playing, records, typed_moves
from bot.boards.handlers.challenges import Challenges, StartOptions
from bot.boards.handlers.rematches import Rematches
from bot.boards.handlers.requests import at_board, board_controls, private_first
from bot.client import OnionBot
from bot.discord_io.request import Request
from bot.discord_io.slash import described, named
from bot.ui.text import say
from cogs import serve
from engine.boards.games import BOARD_GAMES
from engine.computer.characters import Strength

THUD, KOOM_VALLEY, CHESS = "thud", "koom-valley", "stealth-chess"

_STRENGTHS = named("computers.strength.{}", Strength)
_THUDS = named("board_words.game.{}", (THUD, KOOM_VALLEY))


def _group(key: str) -> app_commands.Group:
    """With the subcommands that are the same for every game."""
    contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
    group = app_commands.Group(name=key, description=say(f"boards.command.{key}"), allowed_contexts=contexts)

    @group.command(description=say("boards.command.move.about"))
    @app_commands.describe(move=say(f"boards.command.move.{key}"))
    async def move(interaction: Interaction[OnionBot], move: str) -> None:
        await serve(interaction, typed_moves.play, interaction.client.running, key, move)

    @move.autocomplete("move")
    async def legal_moves(interaction: Interaction[OnionBot], typed: str) -> list[app_commands.Choice[str]]:
        bot = interaction.client
        found = await typed_moves.suggestions(Request(interaction, bot.db), bot.running, key, typed)
        return [app_commands.Choice(name=label, value=value) for label, value in found]

    @group.command(description=say("boards.command.board"))
    async def board(interaction: Interaction[OnionBot]) -> None:
        await serve(interaction, playing.board_command, interaction.client.running, key)

    @group.command(description=say("boards.command.hint"))
    async def hint(interaction: Interaction[OnionBot]) -> None:
        bot = interaction.client
        await serve(
            interaction, at_board, bot.running, key, partial(playing.hint, bot.board_workers), private_first
        )

    @group.command(description=say("boards.command.draw"))
    async def draw(interaction: Interaction[OnionBot]) -> None:
        await serve(interaction, playing.draw_command, interaction.client.running, key)

    @group.command(description=say("boards.command.resign"))
    async def resign(interaction: Interaction[OnionBot]) -> None:
        await serve(interaction, playing.resign_command, interaction.client.running, key)

    return group


def _thud(challenges: Challenges) -> app_commands.Group:
    group = _group(THUD)

    @group.command(description=say("boards.command.start.about"))
    @app_commands.describe(**described("boards.command.start", "opponent", "computer", "game", "side"))
    @app_commands.describe(**described("boards.command.start", "turn", "battles", "must_capture"))
    @app_commands.choices(computer=_STRENGTHS, game=_THUDS, side=_sides(THUD))
    async def start(
        interaction: Interaction[OnionBot],
        opponent: Member | User | None = None,
        computer: str | None = None,
        game: str = THUD,
        side: str | None = None,
        turn: str | None = None,
        battles: app_commands.Range[int, 1, 2] | None = None,
        must_capture: bool = False,
    ) -> None:
        asked_for = StartOptions(game, ("must-capture",) * must_capture, side, battles, turn)
        await serve(
            interaction, challenges.start, asked_for, opponent, Strength(computer) if computer else None
        )

    @group.command(description=say("boards.command.rules"))
    @app_commands.describe(game=say("boards.command.start.game"))
    @app_commands.choices(game=_THUDS)
    async def rules(interaction: Interaction[OnionBot], game: str = THUD) -> None:
        await serve(interaction, rules_pages.show_rules, game)

    @group.command(description=say("boards.command.learn"))
    @app_commands.describe(game=say("boards.command.start.game"))
    @app_commands.choices(game=_THUDS)
    async def learn(interaction: Interaction[OnionBot], game: str = THUD) -> None:
        await serve(interaction, lessons.show_lesson, game)

    return group


def _chess(challenges: Challenges) -> app_commands.Group:
    group = _group(CHESS)

    @group.command(description=say("boards.command.start.about"))
    @app_commands.describe(**described("boards.command.start", "opponent", "computer", "turn", "regicide"))
    @app_commands.describe(side=say("boards.command.start.colour"))
    @app_commands.choices(computer=_STRENGTHS, side=_sides(CHESS))
    async def start(
        interaction: Interaction[OnionBot],
        opponent: Member | User | None = None,
        computer: str | None = None,
        side: str | None = None,
        turn: str | None = None,
        regicide: bool = False,
    ) -> None:
        asked_for = StartOptions(CHESS, ("regicide",) * regicide, side, None, turn)
        await serve(
            interaction, challenges.start, asked_for, opponent, Strength(computer) if computer else None
        )

    @group.command(description=say("boards.command.rules"))
    async def rules(interaction: Interaction[OnionBot]) -> None:
        await serve(interaction, rules_pages.show_rules, CHESS)

    @group.command(description=say("boards.command.learn"))
    async def learn(interaction: Interaction[OnionBot]) -> None:
        await serve(interaction, lessons.show_lesson, CHESS)

    return group


def _sides(key: str) -> list[app_commands.Choice[str]]:
    return named("board_words.side.{}.name", BOARD_GAMES[key].sides)


async def setup(bot: OnionBot) -> None:
    challenges = Challenges(bot.running, bot.api)
    bot.tree.add_command(_thud(challenges))
    bot.tree.add_command(_chess(challenges))
    bot.offer(
        [],
        board_controls(bot.running, {**challenges.controls, **playing.controls(bot.board_workers)}),
        Rematches(bot.running, challenges).handlers,
        alone.handlers(bot.running),
        records.HANDLERS,
        rules_pages.HANDLERS,
        lessons.HANDLERS,
    )
