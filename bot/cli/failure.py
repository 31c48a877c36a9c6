"""How a command ends early, and says why."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

NEEDS_THE_OPERATOR = 78
"""EX_CONFIG: the exit status for what no restart will cure."""


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@contextmanager
def in_one_line() -> Iterator[None]:
    """Fail with the cause if a setting or the database is unusable."""
    from bot.envfile import BadSetting
    from data.files import LostDatabase, UnusableDatabase

    try:
        yield
    except (BadSetting, LostDatabase) as error:
        fail(str(error), NEEDS_THE_OPERATOR)
    except UnusableDatabase as error:
        fail(str(error))


def stop_on_signals() -> None:
    """Both act as Ctrl-C, even in a script's background job, which starts with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
