"""A limit's refusal is a true sentence at any setting, and has a way on."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import workers
from bot.boards.handlers import typed_moves
from bot.community.handlers import privacy
from bot.discord_io.long_reads import long_read
from bot.onion import typed
from bot.ui.refusals import BotReason, refusal_text
from data import batches
from data.tournaments import steps
from engine import money, reading
from engine.refusal import Refusal
from engine.tournament import stages
from tests.bot.driving import dealt, lobby, waited_for


@pytest.mark.parametrize("reason", [one for one in BotReason if one.startswith(("too_many", "too_fast"))])
def test_a_limit_of_one_is_not_put_in_the_plural(reason):
    one, several = (refusal_text(Refusal(reason, count=count)) for count in (1, 7))
    assert "one " in one.lower()
    assert "1" not in one
    assert "7" in several


@pytest.mark.settings(tables_per_member=1)
async def test_someone_at_too_many_tables_is_told_where_they_are(world):
    (ada,) = await lobby(world, 1)
    ada.channel = world.guild.create_text_channel("parlour")
    assert (await ada.slash("start")).text.endswith(f"Leave it first: <#{world.channel.id}>.")


@pytest.mark.parametrize(
    ("move", "cause"), [("x" * 401, "at most 400 characters"), ("hint", "Hints are off")]
)
async def test_a_typed_move_that_is_ruled_out_is_not_called_unreadable(world, move, cause):
    asked = waited_for(await dealt(world, 2))[0]
    assert cause in (await asked.slash("play", move=move)).text


@pytest.mark.parametrize(
    ("command", "options"), [("season", {}), ("puzzle", {"show": "board"}), ("puzzle", {"show": "yesterday"})]
)
async def test_every_board_counts_as_the_one_that_a_member_may_wait_for(world, command, options):
    ada = world.member("Ada")
    async with long_read(SimpleNamespace(db=world.bot.db, user_id=ada.id)):
        assert "still working out" in (await ada.slash(command, **options)).text


@pytest.mark.parametrize(
    ("row", "figures"),
    [
        ("hints", [workers.MOST_HINTS_WAITING]),
        ("exports", [1, privacy.MOST_AT_ONCE - 1, 1]),
        ("resets", [1, batches.MEMBERS]),
        ("tournaments", [1, steps.OPEN_IN_A_SERVER, stages.MOST_ENTRANTS]),
        ("a typed amount", [money.MAX_AMOUNT_TEXT]),
        ("a move typed", [typed.LONGEST_TYPED, typed_moves.LONGEST_TYPED]),
        ("a hand typed", [reading.MAX_TEXT, 10]),
    ],
)
def test_the_limits_that_are_stated_are_the_ones_in_force(row, figures):
    page = (Path(__file__).parents[2] / "docs/reference/running.md").read_text("utf-8")
    (stated,) = re.findall(rf"^\| {row}.*? \| (.*) \|$", page, re.MULTILINE)
    assert [int(figure) for figure in re.findall(r"\d+", stated)] == figures
