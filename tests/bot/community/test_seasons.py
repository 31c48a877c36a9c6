"""`/cmo season`, the time zone and past boards, as members and moderators use them."""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest

from bot.community.screens import season
from bot.demo.world import answer_to
from bot.now import now
from bot.ui.height import height
from bot.ui.names import Names
from bot.ui.zones import read_zone, zone_name, zones_like
from data.audit import audit
from data.players import Player
from data.records.ranking import Page, Place
from data.records.seasons import Season
from tests.bot.community.doing import DAY, board_rows, erase
from tests.bot.community.seasons import award, jump, left_of_month, local, results
from tests.bot.driving import dealt, skip_round
from tests.bot.speaking import in_each_language
from tests.faults.conftest import _running  # noqa: F401
from tests.faults.instant import watch  # noqa: F401


async def test_an_empty_season_says_how_to_earn_points(world):
    ada = world.member("Ada")
    seen = await ada.slash("season")
    assert seen.private
    assert "at least 4 people" in seen.text
    assert "Level points go to" in answer_to(await ada.press(seen, "How it works")).text


async def test_a_season_is_paged_and_always_shows_the_readers_place(world):
    people = [world.member(f"M{n}") for n in range(1, 24)]
    await award(world, *people)
    reader = people[11]
    first = await reader.slash("season")
    assert board_rows(first)[:2] == ["1 M1 · 46 ·\u00a0won\u00a01", "2 M2 · 22"]
    assert board_rows(first)[9:] == ["10 M10 · 14", "12 M12 · 12 ◂ you"]
    second = answer_to(await reader.press(first, "Next"))
    assert board_rows(second)[:2] == ["11 M11 · 13", "12 M12 · 12 ◂ you"]
    assert len(board_rows(second)) == 10
    assert "no points yet" in (await world.member("New").slash("season")).text
    public = await reader.slash("season", public=True)
    assert (public.private, "you" in public.text) == (False, False)


@pytest.mark.parametrize("ends", [None, 1_800_000_000])
@in_each_language
def test_the_longest_names_leave_a_season_on_one_phone_screen(ends):
    names = Names({n: Player(n, n, chr(64 + n) + "W" * 31) for n in range(1, 12)})
    *places, own = (Place(100 + n, n, 1234, 12) for n in range(1, 12))
    past = [Season(f"2027-{n:02}", 31, n, 1234) for n in range(1, 12)]
    page = Page(10, 14, tuple(places), own)
    assert height(season.table(past[0], page, names, ends, public=False)) <= 700
    assert height(season.champions(past, 0, names, 1)) <= 700
    assert height(season.result(past[0], page, names)) <= 700


async def test_a_champion_is_named_safely_and_then_as_a_former_player(world):
    champion, bert, *others = [world.member(name) for name in ("@everyone **x**", "Bert", "Cleo", "Dot")]
    await award(world, champion, bert, *others)
    await jump(world, left_of_month())
    (result,) = results(world)
    assert "@\u200beveryone \\*\\*x\\*\\*" in result.text
    await erase(champion)
    table = answer_to(await bert.press(result, "Full table"))
    assert table.private
    assert "**A former player** is the champion, with 8 points" in table.text
    assert board_rows(table)[0] == "2 Bert · 3 ◂ you"
    assert "champion is A former player" in (await bert.slash("season")).text


async def test_a_year_of_weekly_tournaments_gives_twelve_results_that_agree_with_a_separate_tally(world, mod):
    zone, rng = "America/New_York", Random(3)
    people, tallies, offsets = [world.member(f"M{n}") for n in range(9)], defaultdict(Counter), set()
    await mod.slash("cmo-admin settings", time_zone="new york")
    await jump(world, 2 * DAY)
    await jump(world, left_of_month(zone))
    night = local(zone).replace(hour=23, minute=30)
    for ended in range(12):
        month = f"{local(zone):%B %Y}"
        while f"{night:%B %Y}" == month:
            await jump(world, night.timestamp() - now())
            field = rng.sample(people, rng.randint(3, 9))
            await award(world, *field)
            if len(field) >= 4:
                tallies[month].update({one.name: len(field) - n for n, one in enumerate(field)})
                tallies[month][field[0].name] += len(field)
            offsets.add(night.utcoffset())
            night += timedelta(weeks=1)
        await jump(world, left_of_month(zone) - 1)
        assert len(results(world)) == ended
        await jump(world, 1.5)
        assert len(results(world)) == ended + 1
        if ended % 5 == 0:
            await world.restart()
    assert len(offsets) == 2

    first = answer_to(await mod.press(await mod.slash("season"), "Champions"))
    roll = first.text + answer_to(await mod.press(first, "Next")).text
    for result, (month, tally) in zip(results(world), tallies.items(), strict=True):
        table = answer_to(await mod.press(result, "Full table"))
        places = [(row.split()[1], int(row.split()[3])) for row in board_rows(table)]
        assert dict(places) == tally
        assert [points for _, points in places] == sorted(tally.values(), reverse=True)
        assert f"{month} season is over\n🏆 **{places[0][0]}**" in result.text
        assert f"{month[:3]} {month[-4:]} · {places[0][0]} · {places[0][1]}" in roll
    champions = answer_to(await mod.press(table, "Champions"))
    latest = champions.menus["See a season's table"]["options"][0]["value"]
    assert answer_to(await mod.choose(champions, "See a season", latest)).text == table.text
    assert audit(world.bot.settings.database).faults == []


async def test_a_moderator_sets_the_zone_and_the_daily_amount_follows_it(world, mod):
    assert "Europe/London" in (await mod.slash("cmo-admin settings", time_zone="Lodnon")).text
    assert "Time zone: UTC" in (await mod.slash("cmo-admin settings")).text
    offered = await mod.actor.autocomplete(world.channel, "cmo-admin settings", "time_zone", "kolk")
    changed = await mod.slash("cmo-admin settings", time_zone=offered[0]["name"])
    assert "Time zone: Asia/Kolkata" in changed.text
    assert "Today goes on until" in changed.text
    assert "Time zone: Asia/Kolkata" in (await mod.slash("cmo-admin log")).text
    await jump(world, 2 * DAY)
    midnight = local("Asia/Kolkata").replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    assert f"<t:{int(midnight.timestamp())}:R>" in (await mod.slash("daily")).text


@pytest.mark.parametrize(
    ("typed", "first"),
    [("", "UTC"), ("lon", "Europe/London"), ("NEW Y", "America/New_York"), ("utc-5", "Etc/GMT+5"),
     ("Sidney", "Australia/Sydney"), ("são", "America/Sao_Paulo")],
)  # fmt: skip
def test_zones_are_suggested_as_they_are_typed(typed, first):
    assert zones_like(typed)[0] == first


def test_every_suggested_zone_is_read_back_from_its_label():
    for zone in {*zones_like("a"), *zones_like("e"), *zones_like("+14")}:
        assert read_zone(zone_name(zone)) == zone


@pytest.mark.parametrize("period", ["week", "month"])
async def test_a_board_can_be_viewed_through_the_next_period(world, period):
    ada, _ = members = await dealt(world, 2)
    await skip_round(members)
    await ada.slash("stop")
    played = board_rows(await ada.slash("leaderboard", by="winnings", period=period))
    await jump(world, left_of_month() + 1 if period == "month" else 7 * DAY)
    assert board_rows(await ada.slash("leaderboard", by="winnings", period=period)) == []
    assert board_rows(await ada.slash("leaderboard", by="winnings", period=f"last_{period}")) == played != []
    assert (
        "**today's** figures" in (await ada.slash("leaderboard", by="wealth", period=f"last_{period}")).text
    )


async def test_a_zones_short_name_means_its_place_unless_several_share_it(world):
    mod = world.member("Mod", moderator=True)
    assert "Did you mean `Asia/Kolkata`?" in (await mod.slash("cmo-admin settings", time_zone="IST")).text
    for typed, place in {"EST": "America/New York", "cest": "Europe/Berlin", "BST": "Europe/London"}.items():
        assert place in (await mod.slash("cmo-admin settings", time_zone=typed)).text
        assert zone_name(zones_like(typed)[0]) == place


async def test_standings_open_on_the_season_and_lead_to_the_other_boards(world):
    ada = world.member("Ada")
    season = answer_to(await ada.press(await ada.slash("home"), "Standings"))
    assert season.text.startswith("### Season")
    assert {"Daily hand", "Home"} <= season.buttons.keys()
    board = answer_to(await ada.choose(season, "Other boards", "thud"))
    assert board.text.startswith("### Thud rating")
    assert answer_to(await ada.press(board, "Standings")).text == season.text


async def test_the_leaderboard_opens_on_winnings(world):
    assert (await world.member("Ada").slash("leaderboard")).text.startswith("### Winnings")
