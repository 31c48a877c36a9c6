"""`cmo run`: the bot itself."""

import asyncio
import sys

import typer

from bot.cli.demo import demo
from bot.cli.failure import fail
from bot.settings import Settings


def run() -> None:
    """Run the bot on Discord."""
    from bot.client import OnionBot

    settings = Settings(_env_file=".env")
    if settings.token is None:
        fail("No DISCORD_TOKEN is set.")
    asyncio.run(OnionBot(settings).start(settings.token.get_secret_value()))


def run_or_demo() -> None:
    """What `make run` does: the bot if there is a token, and otherwise the demo."""
    if Settings(_env_file=".env").token is not None:
        run()
    else:
        typer.echo("There is no DISCORD_TOKEN in .env, so this is the demo, on simulated Discord.")
        demo(text=not (sys.stdin.isatty() and sys.stdout.isatty()))
