import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.process.connection import SPARE_LOGINS, login_delay

DAY = 86_400


def test_without_a_token_run_says_how_to_get_one(cmo):
    status, (line,) = cmo("run")
    assert status == 78
    assert "developers/applications" in line


def test_notepads_extra_ending_is_noticed(cmo):
    Path(".env.txt").write_text("DISCORD_TOKEN=abc")
    assert "rename it to .env" in cmo("run")[1][0]


def test_without_a_token_make_run_starts_the_demo(cmo, monkeypatch):
    demos = []
    monkeypatch.setattr(sys.modules["bot.cli.run"], "demo", lambda text: demos.append(text))
    status, (line,) = cmo("run-or-demo")
    assert (status, demos) == (0, [True])
    assert "no DISCORD_TOKEN" in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rn", "No such command"),
        ("run --fast", "--fast"),
        ("restore", "Missing"),
        ("doctor --channel general", "id or link"),
        ("simulate --rounds x", "--rounds"),
    ],
)
def test_a_usage_error_is_one_line(cmo, arguments, cause):
    status, (line,) = cmo(*arguments.split())
    assert status == 2
    assert cause in line


def test_with_no_command_it_lists_them(cmo):
    status, lines = cmo()
    assert status == 0
    assert any("doctor" in line for line in lines)


def test_the_version_is_the_packages(cmo):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert cmo("--version") == (0, [f"cmo {project['version']}"])


def test_the_doctor_changes_nothing_on_a_new_machine(cmo, tmp_path, monkeypatch):
    monkeypatch.setenv("CMO_DATABASE", "new/cmo.db")
    status, lines = cmo("doctor")
    assert status == 1
    assert [line.split()[1] for line in lines if line.startswith("FAIL")] == ["Token"]
    assert not list(tmp_path.iterdir())


def test_the_entry_point_imports_nothing_heavy():
    """Every worker process imports it again."""
    listing = subprocess.check_output(
        [sys.executable, "-c", "import bot.cli, sys; print(*sys.modules)"], text=True
    )
    assert not {"discord", "aiohttp", "PIL", "pydantic", "aiosqlite"} & set(listing.split())


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_long_restart_loop_never_uses_up_the_logins(shards):
    elapsed, remaining = 0, 1000
    while (elapsed := elapsed + 1 + login_delay(1000, remaining, DAY - elapsed, shards)) < DAY:
        remaining -= shards
    assert SPARE_LOGINS <= remaining < 100


def test_a_few_restarts_cost_no_waiting():
    assert login_delay(1000, 950, DAY, 1) == 0
