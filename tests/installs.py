"""The program as users install it: outside the checkout, with no lock file, from today's packages.

It needs the network, so `make test` leaves it out. `make installs` runs it, on what is committed.
"""

import os
import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

from bot.ui.text import LANGUAGES, read_folder, read_forms
from tests.browser.phone import launched
from tests.browser.test_demo import play_a_round, served
from tests.process.party import Party
from tests.process.running import connected
from tests.process.standin.server import StandIn

ROOT = Path(__file__).parents[1]


def uv(folder, *arguments):
    own_folders = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    subprocess.run(
        [find_uv_bin(), "--quiet", *arguments], cwd=folder, env=os.environ | own_folders, check=True
    )


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The path of its `cmo`."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        uv(folder, "build", "--wheel", "--out-dir", folder, ROOT)
        source = next(folder.glob("*.whl")).as_uri()
    uv(folder, "tool", "install", "--refresh", "--link-mode=copy", f"cripple-mr-onion[demo] @ {source}")
    return folder / "bin" / "cmo"


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_every_language_is_installed(installed):
    (text,) = (installed.parents[1] / "tools").rglob("bot/ui/text")
    for name, folder in LANGUAGES.items():
        assert read_folder(text / name) == read_folder(folder)
        assert read_forms(text / name) == read_forms(folder)


async def test_the_demo_deals_a_round_in_a_browser(installed, tmp_path):
    async with served(tmp_path, command=[installed]) as url, launched() as browser:
        await play_a_round(browser, url)


async def test_the_bot_plays_a_round_on_the_stand_in(installed, tmp_path):
    async with StandIn() as discord:
        party = Party(discord, 0, people=2, computers=1)
        async with connected(discord, tmp_path, installed, "run") as bot:
            await party.deal()
            await party.finish_round()
            assert await bot.stop() == 0
    assert discord.network.mistakes == []
    assert all(" INFO " in line for line in bot.lines), bot.output
