"""The controls reach exactly the legal moves, and quickly."""

from collections import defaultdict, deque
from dataclasses import replace

import pytest

from bot.boards.controls import BoardVerb, Choosing
from bot.boards.menus import SO_FAR, ways
from bot.ui.controls import MAX_LENGTH
from bot.ui.height import PHONE, height
from bot.ui.screens import Menu
from engine.boards.games import BOARD_GAMES
from engine.boards.koom_valley import tramples
from tests.bot.boards.hard_positions import HARDEST, own_board, random_battles
from tests.bot.boards.test_alone import against_the_computer
from tests.bot.boards.test_board_words import PROMOTING
from tests.engine.boards.matches import standing_at
from tests.engine.boards.test_tramples import LATTICE
from tests.faults.board_model import texts_of


def walk(battle):
    """Every screen that choices lead to, and for each move the fewest choices that make it."""
    match = standing_at(battle)
    fewest, screens, queue = {}, {}, deque([(Choosing(match.moment), 1)])
    while queue:
        choosing, choices = queue.popleft()
        if choosing in screens:
            continue
        shown = screens[choosing] = own_board(match, choosing)
        for choice in (one for block in shown.blocks if isinstance(block, Menu) for one in block.choices):
            if choice.value.startswith(SO_FAR):
                start, _, end = choice.value.removeprefix(SO_FAR).partition("-")
                queue.append((Choosing(match.moment, start, end), choices + 1))
            else:
                fewest.setdefault(choice.value, choices)
        for button in shown.controls:
            if button.target.verb.endswith(BoardVerb.PAGE):
                start, end, page = button.target.args[3:]
                queue.append((Choosing(match.moment, start, end, int(page)), choices + 1))
    return fewest, list(screens.values())


def check(battle):
    fewest, screens = walk(battle)
    assert set(fewest) == {move.text for move in battle.legal}
    by_ends = defaultdict(list)
    for move in battle.legal:
        by_ends[move.start, move.end].append(move)
    for alike in by_ends.values():
        biggest = max(alike, key=lambda move: len(move.victims))
        if all(one is biggest or set(one.victims) < set(biggest.victims) for one in alike):
            # Opening My board may be a third.
            assert fewest[biggest.text] <= 2, biggest.text
    for shown in screens:
        menus = [block for block in shown.blocks if isinstance(block, Menu)]
        ids = [str(menu.control) for menu in menus] + [str(button.target) for button in shown.controls]
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= MAX_LENGTH
        assert height(shown) <= PHONE
        for menu in menus:
            assert 1 <= len({one.label for one in menu.choices}) == len(menu.choices) <= 25
            assert all(
                len(part) <= 100 for one in menu.choices for part in (one.label, one.value, one.description)
            )
    return fewest


@pytest.mark.parametrize("name", HARDEST)
def test_the_controls_reach_exactly_the_legal_moves_in_the_hardest_positions(name):
    check(HARDEST[name])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", BOARD_GAMES.values(), ids=BOARD_GAMES)
def test_the_controls_reach_exactly_the_legal_moves_in_random_positions(game, seed):
    assert sum(len(check(battle)) for battle in random_battles(game, seed, every=19, most=80)) > 100


def test_the_hardest_positions_are_hard():
    counts = {name: len(battle.legal) for name, battle in HARDEST.items()}
    assert counts["32 dwarfs"] == 656
    assert counts["a dwarf in the open"] > 25
    assert counts["a troll among seven dwarfs"] > 128
    assert max(len(move.victims) for move in HARDEST["a long trample"].legal) >= 10
    assert sum(move.start == "y4" for move in HARDEST["a wound assassin on an open board"].legal) > 50


def test_a_capture_is_one_choice_and_takes_all_that_it_can():
    fewest, _ = walk(HARDEST["a troll among seven dwarfs"])
    whole = [text for text, choices in fewest.items() if choices == 1 and text.startswith("TF7-E7")]
    assert whole == ["TF7-E7xD6xD7xD8xE6xE8xF6xF8"]


def test_an_assassins_own_side_is_never_among_the_captures():
    fewest, _ = walk(HARDEST["a fully wound assassin"])
    assert (fewest["y4d7"], fewest["y4d2"]) == (1, 2)


def test_a_promotion_offers_the_queen_first():
    (listing,) = ways(PROMOTING, "b7", "b8", 0)
    assert [choice.value[-1] for choice in listing.choices] == list("qrbn")


def test_every_trample_of_a_lattice_is_spelled_as_it_is_recalled():
    assert len(LATTICE.legal) > 11_000
    assert all(LATTICE.game.recall(LATTICE.position, move.text) == move for move in LATTICE.legal)


@pytest.fixture
def tramples_made(monkeypatch):
    made, make = [], tramples.taking
    monkeypatch.setattr(tramples, "taking", lambda *args: made.append(args) or make(*args))
    return made


async def test_no_step_of_a_move_in_a_lattice_lists_its_tramples(world, tramples_made):
    ada, live = await against_the_computer(world, game="koom-valley", side="trolls")
    live.replace(replace(live.record, table=replace(live.table, live=LATTICE)))
    assert "Capture (best" in str(await ada.slash("thud board"))
    await ada.choose(ada.latest_private, "Move a piece", "@H8")
    await ada.choose(ada.latest_private, "Choose its square", "@H8-H6")
    await ada.press(ada.latest_private, "More choices")
    assert "fits many moves" in (await ada.slash("thud move", move="H8 H6")).text
    for typed in ("", "h8", "h8 h6 x k9 f"):
        found = await ada.actor.autocomplete(world.channel, "thud move", "move", typed)
        assert len(found) == 25
    assert all(one["value"].startswith("TH8-H6x") and "K9" in one["value"] for one in found)
    await ada.slash("thud move", move=found[-1]["name"])
    assert texts_of(live.table)[0][0] == found[-1]["value"]
    assert len(tramples_made) < len(LATTICE.legal) // 10


def test_each_piece_in_a_menu_wears_its_name_in_the_picture():
    shown = own_board(standing_at(HARDEST["32 dwarfs"]))
    listed = [
        one.label.split()[1] for block in shown.blocks if isinstance(block, Menu) for one in block.choices
    ]
    picture = shown.image.picture
    assert (sorted(listed), len(listed)) == (list(picture.named), 32)
    assert picture.paint().tobytes() != replace(picture, named=picture.named[1:]).paint().tobytes()
