"""The board games' screens, at their tallest, on a phone."""

from collections import defaultdict
from dataclasses import replace

from bot.boards.controls import Choosing, Panel
from bot.boards.game import Boards
from bot.boards.lessons import last_page, practice
from bot.boards.rules_pages import PAGES, page
from bot.boards.screens.replay import BattleReplay
from bot.tables.replay import replay_step
from bot.ui.controls import control
from bot.ui.height import PHONE, height
from bot.ui.names import Names
from bot.ui.screens import Button
from engine.boards import match_play
from engine.boards.battle import MOVE_LIMIT
from engine.boards.games import BOARD_GAMES
from engine.boards.match_rules import MatchRules
from tests.bot.boards.hard_positions import HARDEST, own_board, random_battles, snapshot
from tests.bot.speaking import tallest_versions
from tests.browser.phone import in_the_browser
from tests.engine.boards.matches import ADA, BERT, agreed, begun, challenge, standing_at


def crowded(battle):
    """With an offer and a warning and, in Thud, the match's score as well."""
    near_limit = replace(battle.position, quiet=MOVE_LIMIT - 10)
    match = standing_at(replace(battle, positions=(*battle.positions[:-1], near_limit)))
    terms = replace(match.terms, house=battle.house)
    if terms.battles > 1:
        match = replace(match, ended=agreed(begun()).ended)
        terms = replace(terms, side=terms.side.other)
    return match_play.offer_end(replace(match, terms=terms), BERT)


def screens_of(battle, words):
    match, game = crowded(battle), Boards()
    move = max(battle.legal, key=lambda one: len(one.victims))
    shown = {
        "table": game.table(snapshot(match, words=words)),
        "own board": own_board(match, words=words),
        "own offer": own_board(replace(match, offer=ADA), words=words),
        "declined": own_board(replace(match, offer=None, declined=ADA), words=words),
        "piece": own_board(match, Choosing(match.moment, move.start), words=words),
        "ways": own_board(match, Choosing(match.moment, move.start, move.end), words=words),
        "hint": own_board(match, Choosing(match.moment, hint=move), words=words),
        "more": own_board(replace(match, offer=None), Choosing(match.moment, panel=Panel.MORE), words=words),
        "challenge": game.table(
            snapshot(challenge(battle.game.key, guest=BERT, house=battle.house), turn_seconds=7200)
        ),
    }
    # A finished battle is played through again from the usual start.
    if battle.moves:
        over = MatchRules().time_out(match)
        told, names = BattleReplay(1, over), Names(snapshot(over).players)
        out = Button("All rounds", control("out"))
        shown["result"] = game.own_screen(snapshot(over, words=words), ADA, in_channel=True)
        shown["result by DM"] = game.own_screen(snapshot(over, words=words), ADA, in_channel=False)
        shown["replay"] = replay_step(
            told, told.last_step, names, words, at=1, to=lambda step, label: control(label, step), out=out
        )
    return shown


def tallest():
    """Of each kind, as reckoned."""
    played = (one for game in BOARD_GAMES.values() for one in random_battles(game, 1, every=7, most=30))
    found = defaultdict(list)
    for battle in (*HARDEST.values(), *played):
        for words in (False, True):
            for kind, shown in screens_of(battle, words).items():
                found[kind, shown.image is None].append(shown)
    for game, names in PAGES.items():
        found["rules", game] = [page(game, name, words=False) for name in names]
        found["lesson", game] = [practice(game, "", words=False), last_page(game)]
    return {kind: max(screens, key=height) for kind, screens in found.items()}


@in_the_browser
async def test_the_tallest_screen_of_each_kind_fits_a_phone(viewer):
    screens = tallest_versions(tallest)
    heights = dict(zip(screens, await viewer.heights(screens.values()), strict=True))
    print(heights)
    assert {kind: tall for kind, tall in heights.items() if tall > PHONE} == {}
