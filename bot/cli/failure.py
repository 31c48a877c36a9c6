"""How a command says that it cannot go on."""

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
    from data.files import UnusableDatabase

    try:
        yield
    except BadSetting as error:
        fail(str(error), NEEDS_THE_OPERATOR)
    except UnusableDatabase as error:
        fail(str(error))
