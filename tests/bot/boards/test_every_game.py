"""What a board game must bring beside its entries in `engine/boards/games.py` and `bot/boards/looks.py`."""

import pytest

from bot.boards.looks import LOOKS
from bot.boards.rules_pages import PAGES
from bot.ui.text import catalogue
from engine.boards.battle import Battle
from engine.boards.games import BOARD_GAMES, FILE_FORMATS, LESSONS
from tests.bot.boards.positions import wandering
from tests.bot.ui.text_keys import each


def texts_of(game):
    key, position = game.key, Battle.begin(game).position
    kinds = {kind for kind, _ in LOOKS[key].figures}
    yield from each("board_words.{}.{}", ("game", "limit"), [key])
    yield from each("board_words.side.{}.{}", game.sides, ("name", "subject", "within"))
    yield from each("board_words.piece.{}.{}", kinds, ("name", "counted.other"))
    yield from each("board_words.noun.{}.other", kinds)
    yield from each("board_words.house.{}.{}", game.house_rules, ("name", "does"))
    options = ("about", "move", "side", *(rule.replace("-", "_") for rule in game.house_rules))
    yield from each("boards.command.{}.{}", [game.command], options)
    yield from each("board_cli.{}.{}", ("key", "points") if game.points(position) else ("key",), [key])
    yield from each("leaderboards.by.{}.{}", [key], ("name", "note"))
    yield f"board_lessons.finished.{key}"
    for name, step in LESSONS[key].items():
        yield from each("board_lessons.{}.{}.{}", [key], [name], ("title", "ask", *step.tries))
    for name, diagram in PAGES[key].items():
        yield from each(
            "board_rules.{}.{}.{}", [key], [name], ("title", "text", *["example"] * bool(diagram))
        )


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_a_game_has_all_its_texts(key):
    missing = sorted(set(texts_of(BOARD_GAMES[key])) - catalogue().keys())
    assert not missing, "\n".join(missing)


@pytest.mark.parametrize("key", BOARD_GAMES)
def test_a_games_file_is_read_back_as_it_was_played(key):
    battle, file = wandering(key, 1, 12)[-1], FILE_FORMATS[key]
    assert file.read(battle.game, file.write(battle, None, {}), battle.house) == battle
