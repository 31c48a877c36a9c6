"""`cmo doctor`: is everything ready for `cmo run`?"""

import re
from typing import Annotated

import typer

from bot.cli.failure import fail, in_one_line, stop_on_signals
from bot.cli.run import no_token

_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/\d+/|<?#)?([0-9]{1,20})(?:>|/\d*)?")
"""An id, a mention, or a link to the channel or to a message in it."""


def doctor(
    channel: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Post, edit and delete a trial table there. A link will do."),
    ] = None,
) -> None:
    """Check the settings, the database, the token and the clock, and show the invite link."""
    from bot.settings import read_settings

    channel_id = None if channel is None else _channel_id(channel)
    with in_one_line():
        settings = read_settings()

    import asyncio
    import logging

    from bot.process import checkup
    from bot.process.findings import Finding, Verdict, failure

    verdicts = set()

    def report(finding: Finding) -> None:
        verdicts.add(finding.verdict)
        typer.echo(finding)

    # The findings say whatever the log would.
    logging.basicConfig(handlers=[logging.NullHandler()])
    for finding in (checkup.chosen_settings(settings), *checkup.storage(settings)):
        report(finding)
    if settings.token is None:
        report(failure("Token", no_token()))
    else:
        stop_on_signals()
        token = settings.token.get_secret_value()
        asyncio.run(checkup.on_discord(settings, token, channel_id, report))
    if Verdict.FAIL in verdicts:
        raise typer.Exit(1)


def _channel_id(text: str) -> int:
    if not (match := _CHANNEL.fullmatch(text.strip())):
        fail("--channel takes a channel's id or link. In Discord, right-click the channel and Copy Link.", 2)
    return int(match[1])
