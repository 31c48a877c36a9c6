"""How a match is stored."""

import pytest

from data.boards import game
from data.boards.game import StoredBoards
from data.formats import Unreadable
from engine.boards import match_play
from tests.engine.boards.matches import ADA, TROLL_TAKES_ONE, agreed, begun, moved

STORED = (
    '{"format":1,"terms":{"game":"thud","house":["must-capture"],"battles":2,"side":0},"host":1,"guest":2,'
    '"ended":[{"moves":["dF1-F5","TG7-F6xF5"],"result":{"winner":1,"why":"agreed"},"points":[31,32]}],'
    '"moves":["dG1-G5"],"offer":1,"offered":[1],"closing":null}'
)


def test_format_1_means_what_it_meant():
    first = agreed(begun("thud", *TROLL_TAKES_ONE, house=["must-capture"]))
    match = match_play.offer_end(moved(match_play.next_battle(first), "dG1-G5"), ADA)
    assert (game.encode(match), game.decode(STORED)) == (STORED, match)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"dG1-G5"', '"dZ9"'),
        ('"thud"', '"ludo"'),
        ('"guest":2', '"guest":null'),
        ('"format":1', '"format":2'),
    ],
)
def test_a_damaged_match_is_unreadable(good, bad):
    with pytest.raises(Unreadable):
        game.decode(STORED.replace(good, bad))


def test_the_audit_finds_a_stored_move_that_was_not_legal():
    tampered = game.decode(STORED.replace("dG1-G5", "dG1-K9"))
    assert list(StoredBoards().broken_rules(tampered)) == ["every move is legal"]
