"""How a command says that it cannot go on."""

from typing import NoReturn

import typer


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
