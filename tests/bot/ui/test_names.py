"""Every seat has one visible name of its own."""

import pytest

from bot.ui.drawing.lettering import fit
from bot.ui.names import Names
from data.players import Player


def named(*names):
    shown = Names({number: Player(number, number, name) for number, name in enumerate(names, 1)})
    return [shown.plain(number) for number in range(1, len(names) + 1)] + [shown.plain(-1)]


def test_names_that_differ_are_left_alone():
    assert named("Sam", "Samantha", "Éowyn") == ["Sam", "Samantha", "Éowyn", "Turnip (bot)"]


@pytest.mark.parametrize(
    "names",
    [
        ("Sam", "Sam", "sam"),
        ("Sam", "Sam", "Sam #2"),
        ("Bartholomew the First of Sto Lat", "Bartholomew the First of Quirm"),
        ("Turnip (bot)",),
        ("太郎", "花子", "🎉"),
        ("Sam🎉", "Sam🎈"),
        (None, None),
    ],
)
def test_names_that_look_alike_differ_in_text_and_in_a_narrow_picture(names):
    shown = named(*names)
    drawn = [fit(name, 130, 24).text for name in shown]
    assert len(set(shown)) == len(set(drawn)) == len(shown)
    assert all(drawn)


def test_brief_names_keep_their_tags_and_stay_apart():
    typed = ["Sam", "Mustrum Ridcully", "Mustrum Ridcully II", "🧅" * 12 + "Ann", "🧅" * 12 + "Bob"]
    brief = Names({n: Player(n, None, name) for n, name in enumerate(typed, 1)}).brief()
    assert [brief.plain(n) for n in range(1, 6)] == ["Sam", "Mustrum R… #1", "Mustrum R… #2", *typed[3:]]
