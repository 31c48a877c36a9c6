"""`cmo doctor`: is everything ready for `cmo run`?"""

import typer

from bot.cli.failure import in_one_line
from bot.cli.run import no_token


def doctor() -> None:
    """Check the settings, the database and the token, and show the invite link."""
    from bot.settings import read_settings

    with in_one_line():
        settings = read_settings()

    import asyncio

    from bot.process import checkup

    def show(findings: list[checkup.Finding]) -> bool:
        for finding in findings:
            typer.echo(f"{'ok  ' if finding.well else 'FAIL'}  {finding.subject:9} {finding.text}")
        return all(finding.well for finding in findings)

    well = show([checkup.chosen_settings(settings), *checkup.storage(settings)])
    if settings.token is None:
        well &= show([checkup.Finding("Token", no_token(), well=False)])
    else:
        well &= show(
            asyncio.run(checkup.application(settings.token.get_secret_value(), settings.discord_api))
        )
    if not well:
        raise typer.Exit(1)
