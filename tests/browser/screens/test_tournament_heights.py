"""Tournaments' and seasons' screens, at their tallest, on a phone."""

from dataclasses import replace
from datetime import date
from random import Random

from bot.community.screens import season, week
from bot.onion.screens.scene import Scene
from bot.onion.screens.tournament import no_round
from bot.tournaments.screens import notices, standings
from bot.tournaments.screens.cards import TournamentCard
from bot.ui.height import PHONE
from bot.ui.names import Names
from bot.ui.text import say
from data.players import Player
from data.records.ranking import Page, Place
from data.records.seasons import Season, Sources
from data.records.weeks import ClosedWeek
from data.table_record import TableOptions
from data.tournaments.mode import TournamentTable
from data.tournaments.model import Plan, Progress, StageTable, Tournament, TournamentEnding
from engine.game import Closing, Status
from engine.rules import PRESETS
from engine.table import rounds
from engine.table.state import Member, Table, Tally
from engine.table.view import view
from engine.tournament import stages
from tests.bot.speaking import tallest_versions
from tests.browser.phone import in_the_browser

NAME = "Wednesday Whodunnit Memorial Mega Shield"
START, ROUNDS, EVERYONE = 1_915_000_000, 20, range(1, 141)
NAMES = Names({n: Player(n, n, "Wilhelmina Mowbray-Hammond") for n in EVERYONE})
"""All alike, so that each has a tag too."""
RULES = PRESETS["kirschke"]
WEEKLY = Tournament(
    id=1,
    plan=Plan(1, 1, 1, NAME, RULES, ROUNDS, 140),
    created_at=0,
    starts_at=START,
    weekly="2030-09-25T22:59:00",
    zone="UTC",
    weekly_wanted=False,
    moved=False,
    told_at=0,
    told_start=None,
    notices=(),
    notices_show=None,
    reminded=0,
    stage=0,
    stage_began_at=0,
    bell_at=START,
    seen_at=0,
    ending=None,
    ended_at=None,
    card=None,
    card_phase=0,
)


def signing_up(people, computers):
    tournament = replace(WEEKLY, plan=replace(WEEKLY.plan, computers=computers))
    return Progress(tournament, dict.fromkeys(EVERYONE[-people:]), (), ())


def playing(stage, played):
    """Everyone has a large score, and has missed a round."""
    field, scores, tables, rng = list(EVERYONE), [], [], Random(1)
    for number in range(1, stage + 1):
        count, over = stages.tables_for(len(field)), number < stage
        scores.append(tuple(replace(one, chips=12345, missed=1) for one in stages.seat(field, rng)))
        tables += [
            StageTable(number, table + 1, 2, 1, ROUNDS if over else played, 0, over, over)
            for table in range(count)
        ]
        field = stages.going_on(scores[-1], ROUNDS, count)
    return Progress(replace(WEEKLY, stage=stage), dict.fromkeys(EVERYONE), tuple(tables), tuple(scores))


def ended():
    final = playing(3, ROUNDS)
    tournament = replace(final.tournament, ending=TournamentEnding.PLAYED, ended_at=START)
    return replace(final, tournament=tournament, places=stages.placings(final.stages, ROUNDS))


def table(status):
    lobby = Table(RULES, 140, tuple(map(Member, EVERYONE[-7:])))
    state = replace(
        rounds.deal(lobby, dict.fromkeys(lobby.people, RULES.purse), Random(1)),
        members=tuple(Member(player, away=True) for player in lobby.people),
        status=status,
        closing=Closing.IDLE if status is Status.CLOSED else None,
        last_round=ROUNDS,
        tallies=tuple(Tally(player, 9, 1, 12345) for player in lobby.people),
    )
    mode = TournamentTable(1, NAME, 1, 20, 20)
    return no_round(Scene(1, TableOptions(), START, view(state, None), NAMES, mode=mode))


def tournament_screens():
    def card(progress, trouble="", pictures=True):
        return TournamentCard(progress, NAMES, True, trouble).screen(pictures=pictures)

    def page(progress, stage, number, last=None):
        viewer = standings.order(progress, stage)[number * standings.PAGE]
        return standings.page(progress, stage, number, NAMES, viewer, last)

    lacking = say("tournaments.lacking", permissions="Create Public Threads, Send Messages in Threads")
    return {
        "sign-up": card(signing_up(140, 0)),
        "sign-up, not allowed": card(signing_up(140, 0), say("tournaments.not_allowed")),
        "sign-up with computers": card(signing_up(5, 1), say("tournaments.not_allowed")),
        "heat": card(playing(1, 4), lacking),
        "second heat": card(playing(2, 19)),
        "final": card(playing(3, 19)),
        "podium": card(ended()),
        "podium in words": card(ended(), pictures=False),
        "entrants": page(signing_up(140, 0), 0, 5, WEEKLY),
        "heat's standings": page(playing(1, 4), 1, 2),
        "earlier standings": page(playing(3, 4), 1, 2),
        "out": standings.page(playing(2, 4), 2, 1, NAMES, 140, None),
        "placings": page(ended(), 0, 2),
        "past standings": page(ended(), 1, 2),
        "rules": notices.how_it_works(WEEKLY),
        "begin": notices.begin_question(WEEKLY, START, None),
        "cancel": notices.cancel_question(replace(WEEKLY, stage=1)),
        **{f"table {status}": table(status) for status in (Status.LOBBY, Status.CLOSED)},
    }


def season_screens():
    month = Season("2030-09", 150, 140, 12345)
    places = tuple(Place(1000 + n, 130 + n, 12345, 100) for n in range(10))
    page, unlisted = Page(100, 200, places, Place(2000, 140, 1234, 10)), Page(100, 200, places, None)
    past_week = ClosedWeek(date(2030, 9, 23), True, 2000, 130, 1)
    return {
        "week": week.table(past_week, page, NAMES, 1234, past_week),
        "week's result": week.result(past_week, page, NAMES),
        "season": season.table(month, page, NAMES, START, public=False),
        "past season": season.table(month, page, NAMES, None, public=False),
        "past season, unlisted": season.table(month, unlisted, NAMES, None, public=False),
        "no season": season.empty("2030-09", START, month, NAMES),
        "about seasons": season.about("America/Argentina/Buenos_Aires", Sources(1234, 1234, 15)),
        "champions": season.champions(
            [replace(month, month=f"{2000 + n}-09") for n in range(30)], 1, NAMES, 140
        ),
        "season's result": season.result(month, page, NAMES),
    }


@in_the_browser
async def test_the_tallest_screen_of_each_kind_fits_a_phone(viewer):
    screens = tallest_versions(lambda: tournament_screens() | season_screens())
    heights = dict(zip(screens, await viewer.heights(screens.values()), strict=True))
    assert {kind: tall for kind, tall in heights.items() if tall > PHONE} == {}
