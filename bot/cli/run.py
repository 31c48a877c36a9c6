"""`cmo run`: the bot itself."""

import sys
from pathlib import Path

import typer

from bot.cli.demo import demo
from bot.cli.failure import NEEDS_THE_OPERATOR, fail, in_one_line


def run() -> None:
    """Run the bot on Discord, until Ctrl-C or SIGTERM."""
    from bot.settings import read_settings

    with in_one_line():
        settings = read_settings()
    if settings.token is None:
        fail(no_token(), NEEDS_THE_OPERATOR)
    token = settings.token.get_secret_value()

    from bot.process import connection, lifecycle, logs, tuning
    from data import files, loss, schema
    from data.database import StorageFailure

    logs.start_logging(settings.log_level, token)
    with in_one_line(), files.sole_use(settings.database):
        loss.refuse_if_lost(settings.database)
        schema.prepare(settings.database)
        try:
            tuning.run_tuned(lifecycle.run(settings, token))
        except StorageFailure as error:
            fail(f"Cannot write to the database at {settings.database}: {error.__cause__}")
        except connection.FAILURES as error:
            fail(connection.explain(error), NEEDS_THE_OPERATOR if connection.is_wrong_token(error) else 1)


def run_or_demo() -> None:
    """What `make run` does: the bot if there is a token, and otherwise the demo."""
    from bot.settings import read_settings

    with in_one_line():
        settings = read_settings()
    if settings.token is not None:
        run()
    else:
        typer.echo("There is no DISCORD_TOKEN in .env, so this is the demo, on simulated Discord.")
        demo(text=not (sys.stdin.isatty() and sys.stdout.isatty()))


def no_token() -> str:
    if Path(".env.txt").is_file():
        return "No DISCORD_TOKEN is set. There is a .env.txt here: rename it to .env."
    return (
        "No DISCORD_TOKEN is set. Get one at https://discord.com/developers/applications "
        f"(New Application, Bot, Reset Token) and put DISCORD_TOKEN=<the token> in {Path.cwd() / '.env'}"
    )
