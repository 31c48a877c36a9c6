"""Points for days of play, and a week's result, as members and moderators meet them."""

import pytest

from bot.community.screens import season, week
from bot.demo.world import answer_to
from bot.ui.height import height
from bot.ui.names import Names
from data.players import Player
from data.records.ranking import Page, Place
from data.records.seasons import Season, Sources
from data.records.weeks import ClosedWeek
from tests.bot.boards.at_board import mated
from tests.bot.community.doing import DAY, board_rows, erase
from tests.bot.community.seasons import finish_week, jump, left_of_week, local, set_up, week_results
from tests.bot.driving import dealt, lobby, next_round, query, skip_round
from tests.bot.learning.puzzle import doing as daily_hand
from tests.bot.speaking import in_each_language
from tests.faults.conftest import _running  # noqa: F401
from tests.faults.instant import watch  # noqa: F401
from tests.faults.lockstep import kill_and_restart
from tests.faults.wire import LOST


def points(world):
    return dict(
        query(world, "SELECT name, sum(points) FROM season_points JOIN players ON id = player GROUP BY 1")
    )


async def test_the_daily_hand_earns_the_days_point_and_the_season_says_what_earns_the_next(world):
    ada, bert = world.member("Ada"), world.member("Bert")
    await daily_hand.play(ada)
    seen = await ada.slash("season")
    assert board_rows(seen) == ["1 Ada · 1 ◂ you"]
    assert "For more points, play the **Weekly deals**" in seen.text
    assert "tournaments" not in seen.text
    assert "1 from days of play, 0 from weekly" in answer_to(await ada.press(seen, "How it works")).text
    assert "**Today's hand** earns one" in (await bert.slash("season")).text


async def test_rated_rounds_earn_each_person_one_point_a_day(world):
    members = await dealt(world, 2)
    await skip_round(members)
    assert points(world) == {member.name: 1 for member in members}
    await next_round(members)
    await skip_round(members)
    await daily_hand.play(members[0])
    assert points(world) == {member.name: 1 for member in members}


async def test_a_rated_board_game_earns_both_players_the_days_point(world):
    await mated(world)
    assert list(points(world).values()) == [1, 1]


async def test_a_void_round_or_one_against_only_computers_earns_nothing(world, mod):
    await dealt(world, 2)
    await mod.press(await mod.slash("cmo-admin void"), "Void")
    (ada,) = await lobby(world, 1, names=["Edie"])
    await ada.press(world.table(), "Add")
    await ada.press(world.table(), "Deal")
    await skip_round([ada])
    assert query(world, "SELECT count(*) FROM round_seats") == [(1,)]
    assert points(world) == {}


async def test_a_weeks_result_is_posted_once_at_its_end_in_the_servers_zone(world, mod, watch):  # noqa: F811
    ada, bert, cleo = (world.member(name) for name in ("@everyone", "Bert", "Cleo"))
    await mod.slash("cmo-admin settings", time_zone="Tokyo")
    await set_up(mod)
    await jump(world, 2 * DAY)
    await finish_week(world, {ada: 120, bert: -35, cleo: -35})
    await jump(world, left_of_week("Asia/Tokyo") - 1)
    assert not week_results(world)
    assert "Week of" not in (await bert.slash("home")).text
    watch.wire.spoil("POST", f"/channels/{world.channel.id}/messages", LOST, times=1)
    await jump(world, 2)
    await kill_and_restart(world, DAY)
    await jump(world, 14 * DAY)
    (result,) = week_results(world)
    assert board_rows(result) == ["1 @\u200beveryone · +$1.20", "2 Bert · -35c", "2 Cleo · -35c"]
    assert watch.pinged == []
    assert "Week of 29 Dec: @" in (await bert.slash("home")).text
    assert "You earned 6 points in January" in answer_to(await ada.press(result, "Full table")).text

    await erase(ada)
    table = answer_to(await bert.press(await bert.slash("season"), "Last week"))
    assert "3 played all ten" in table.text
    assert "29 Dec: A former" in (await bert.slash("home")).text
    assert board_rows(table)[0] == "2 Bert · -35c ◂ you"


async def test_with_no_set_up_a_weeks_result_is_only_on_home(world):
    ada, bert = world.member("Ada"), world.member("Bert")
    assert "no result" in answer_to(await ada.press(await ada.slash("season"), "Last week")).text
    for scores in ({ada: 1}, {ada: 5, bert: 5}):
        await finish_week(world, scores)
        await jump(world, left_of_week() + 1)
    assert not week_results(world)
    assert ": Ada and Bert" in (await ada.slash("home")).text
    last = answer_to(await ada.press(await ada.slash("season"), "Last week"))
    assert "1 person played all ten" in answer_to(await ada.press(last, "Week before")).text


async def test_a_moderator_stops_the_posts_in_a_tap_and_can_bring_them_back(world, mod):
    ada = world.member("Ada")

    async def posts_after_a_week():
        await finish_week(world, {ada: 1})
        await jump(world, left_of_week() + 1)
        return week_results(world)

    await set_up(mod)
    (result,) = await posts_after_a_week()
    assert "Manage Server" in answer_to(await ada.press(result, "Moderators: stop")).text
    stopped = answer_to(await mod.press(result, "Moderators: stop"))
    assert stopped.private
    assert "Results posted: no" in (await mod.slash("cmo-admin log")).text
    assert "Results aren't posted" in (await mod.slash("cmo-admin setup")).text
    assert [seen.text for seen in await posts_after_a_week()] == [result.text]
    await mod.slash("cmo-admin settings", results=True)
    assert len(await posts_after_a_week()) == 2


@pytest.mark.parametrize("for_chips", [True, False])
@in_each_language
def test_the_longest_names_leave_a_week_on_one_phone_screen(for_chips):
    names = Names({n: Player(n, n, chr(64 + n) + "W" * 31) for n in range(1, 12)})
    *places, own = (Place(100 + n, n, -12345 if for_chips else 10) for n in range(1, 12))
    page, past = Page(10, 14, tuple(places), own), ClosedWeek(local().date(), for_chips, 1234, 1, 1)
    assert height(week.table(past, page, names, 1234, past)) <= 700
    assert height(week.result(past, page, names)) <= 700
    assert height(season.about("America/Argentina/Buenos_Aires", Sources(1234, 1234, 15))) <= 700
    assert height(season.empty("2027-09", 1_800_000_000, Season("2027-08", 0, 1, 5), names)) <= 700
