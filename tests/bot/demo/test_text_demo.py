"""`cmo demo --text`."""

import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from tests.faults.lockstep import lockstep

MAIN = (sys.executable, "-c", "from bot.cli import main; main()")


def output(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def text_demo(monkeypatch):
    """Runs the command in this process, which has imported the bot already."""
    monkeypatch.setattr(sys.modules["bot.cli.demo"], "stop_on_signals", lambda: None)

    def run(*options):
        with lockstep(drawing=True):
            done = CliRunner().invoke(app, ["demo", "--text", *options], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


def assert_a_round_was_played(printed):
    for part in ("Ada's DM", "[Keep all five", "The table is closed", "/cmo leaderboard"):
        assert part in printed


def test_with_no_token_and_no_terminal_the_text_demo_runs_and_its_seed_repeats_it(tmp_path):
    printed = output(*MAIN, "run-or-demo", cwd=tmp_path, PYTHONHASHSEED="1")
    assert "DISCORD_TOKEN" in printed.partition("\n=====")[0]
    assert_a_round_was_played(printed)
    again = output(*MAIN, "demo", "--text", "--seed", printed.split()[-1], cwd=tmp_path, PYTHONHASHSEED="2")
    assert printed.endswith(again)
    assert list(tmp_path.iterdir()) == []


def test_a_round_that_lives_ends_in_a_showdown(text_demo):
    """Some seeds give a dead round."""
    assert "### Showdown" in text_demo("--seed", "1")


def test_the_bot_speaks_the_language_asked_for_and_the_command_line_stays_english(text_demo):
    printed = text_demo("--seed", "1", "--language", "de-DE")
    assert "[Meine Hand]" in printed
    assert "[My hand]" not in printed
    assert "Ada's DM" in printed
    assert printed.endswith("cmo demo --text --seed 1 --language de\n")


def test_a_language_that_we_lack_is_refused_with_those_that_we_have():
    done = CliRunner().invoke(app, ["demo", "--language", "tlh"])
    assert done.exit_code == 2
    assert "'tlh'. Choose from: de, en" in done.output
