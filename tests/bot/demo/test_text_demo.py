"""`cmo demo --text`."""

import os
import subprocess
import sys

MAIN = (sys.executable, "-c", "from bot.cli import main; main()")


def output(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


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


def test_a_round_that_lives_ends_in_a_showdown(tmp_path):
    """Some seeds give a dead round."""
    assert "### Showdown" in output(*MAIN, "demo", "--text", "--seed", "1", cwd=tmp_path)
