"""The `cmo` command line."""


def main() -> None:
    # Python imports this package again in every worker process, which has no use for the commands.
    from bot.cli.app import run_command_line

    run_command_line()
