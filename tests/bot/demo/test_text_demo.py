"""`cmo demo --text`, from the checkout and as users install it."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
MAIN = (sys.executable, "-c", "from bot.cli import main; main()")


def output(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def assert_a_round_was_played(printed):
    for part in ("Ada's DM", "[Keep all five", "### Showdown", "The table is closed", "/cmo leaderboard"):
        assert part in printed


def test_with_no_token_and_no_terminal_the_text_demo_runs_and_its_seed_repeats_it(tmp_path):
    printed = output(*MAIN, "run-or-demo", cwd=tmp_path, PYTHONHASHSEED="1")
    assert "DISCORD_TOKEN" in printed.partition("\n=====")[0]
    assert_a_round_was_played(printed)
    again = output(*MAIN, "demo", "--text", "--seed", printed.split()[-1], cwd=tmp_path, PYTHONHASHSEED="2")
    assert printed.endswith(again)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_the_demo_runs_from_a_wheel_built_from_the_git_repository(tmp_path):
    pip, target = (sys.executable, "-m", "pip", "--quiet"), tmp_path / "installed"
    output(*pip, "wheel", "--no-deps", "--no-build-isolation", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    output(*pip, "install", "--no-deps", "--target", target, *tmp_path.glob("*.whl"), cwd=tmp_path)
    # -S keeps out the editable checkout, so a file missing from the wheel cannot be found there.
    path = os.pathsep.join((str(target), sysconfig.get_path("purelib")))
    command = (sys.executable, "-S", *MAIN[1:], "demo", "--text", "--seed", "1")
    assert_a_round_was_played(output(*command, cwd=tmp_path, PYTHONPATH=path))
