"""`cmo run`, the bot itself, and `cmo change-application`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.demo import demo
from bot.cli.failure import NEEDS_THE_OPERATOR, fail, in_one_line

if TYPE_CHECKING:
    from bot.settings import Settings


def run() -> None:
    """Run the bot on Discord, until Ctrl-C or SIGTERM."""
    from bot.process import stopping

    with stopping.on_signals() as stop, in_one_line():
        from concurrent.futures import ThreadPoolExecutor

        settings, token = _settings_and_token()

        from bot.process import lifecycle, logs, tuning
        from data import files, loss, schema

        logs.start_logging(settings.log_level, token)
        with files.sole_use(settings.database):
            # Reading every page can take minutes, and a signal is heard only while this thread is free.
            with ThreadPoolExecutor(1) as aside:
                aside.submit(loss.refuse_if_lost, settings.database).result()
                # An upgrade waits until the token is known to be this database's.
                aside.submit(schema.prepare, settings.database, upgrading=False).result()
            with _failures_named(settings.database):
                tuning.run_tuned(lifecycle.run(settings, token, stop))


def change_application(
    leave_servers: Annotated[
        bool, typer.Option("--leave-servers", help="Give up the servers that the new bot is not in.")
    ] = False,
) -> None:
    """Hand the database over to DISCORD_TOKEN's application. Stop the bot first."""
    import asyncio

    from bot.process import application, connection
    from data import files, loss

    async def change() -> str:
        async with connection.command_client(settings.discord_api) as client:
            async with asyncio.timeout(connection.LOGIN_SECONDS):
                await client.login(token)
            if await application.change(client, settings.database, leave_servers=leave_servers):
                return f"now belongs to {client.user}, which will post its tables afresh"
            return f"belongs to {client.user} already"

    with in_one_line():
        settings, token = _settings_and_token()
        with files.sole_use(settings.database), _failures_named(settings.database):
            loss.refuse_if_lost(settings.database)
            typer.echo(f"{settings.database} {asyncio.run(change())}.")


def _settings_and_token() -> tuple["Settings", str]:
    from bot.settings import read_settings

    settings = read_settings()
    if settings.token is None:
        fail(no_token(), NEEDS_THE_OPERATOR)
    return settings, settings.token.get_secret_value()


@contextmanager
def _failures_named(database: Path) -> Iterator[None]:
    from bot.process import connection
    from data.database import StorageFailure

    try:
        yield
    except StorageFailure as error:
        fail(f"Cannot write to the database at {database}: {error.__cause__}")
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
