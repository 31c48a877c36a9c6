"""`cmo score`, and the text that it shares with every screen."""

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.json_lines import MAX_LINE
from bot.cli.score import score
from bot.onion.screens.cards import (
    CardStyle,
    arrangement_lines,
    card_name,
    card_text,
    cards_text,
    played_note,
)
from engine.cards import CAROC, STANDARD, cards
from engine.reading import read_cards
from engine.scoring import Played, Role, arrange
from tests.engine.scoring.test_vectors import VECTORS

STYLES = [CardStyle(STANDARD), CardStyle(STANDARD, discworld=True), CardStyle(CAROC)]
LINE = '{"cards": "Kc As 8h 2d", "effects": ["null"], "comment": "ignored"}'
ANSWER = {
    "groups": [{"kind": "four-card-onion", "nulls": 0, "cards": ["As", "Kc", "8h", "2d"]}],
    "spare": [],
    "runs": {},
}


def run(*args, stdin=None):
    app = typer.Typer()
    app.command()(score)
    return CliRunner().invoke(app, list(args), input=stdin, catch_exceptions=False)


def shown(*args):
    result = run(*args)
    assert result.exit_code == 0
    return result.stdout.replace("\ufe0f", "").splitlines()


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_hand_is_explained():
    assert shown("3c 3s 4s Js Ah 7h Qh Ad 4d 6d") == [
        "Double Onion: Q♥ A♦ J♤ A♥ — 10 + 11 = 21; 10 + 11 = 21",
        "Five-card onion: 7♥ 4♦ 4♤ 3♧ 3♤ — 7 + 4 + 4 + 3 + 3 = 21",
        "Spare: 6♦",
        "In force: eights may be null",
    ]


def test_words_need_no_quotes():
    assert shown("king", "of", "cups,", "As") == shown("Ku As")


def test_eights_may_be_null_unless_told_otherwise():
    assert "8♥ (null)" in shown("Kc As 8h")[0]
    assert shown("Kc As 8h", "--no-null")[1:] == ["Spare: 8♥"]
    assert "8♥ (wild 7)" in shown("7c 7s 8h", "--wild")[0]


def test_wild_eights_can_make_an_octavo():
    assert shown("8c 8c 8s 8s 8h 8h 8d 8d", "--wild")[0].startswith("Octavo")


def test_effects_decks_and_suit_names_can_be_chosen():
    assert shown("Kc As", "--effects", "Zeroed, fool")[:2] == ["No groups", "Spare: A♤ (zeroed) K♧"]
    assert shown("Kc As", "--discworld")[0].startswith("Two-card onion: A🗡 K🐘")
    assert shown("ruler world", "--deck", "Caroc")[0].startswith("Two-card onion: A🔮 Q🔮")


def test_a_wild_archchancellor_is_not_wild_eights():
    hand = "Jv 8h 8c Kd Qs 9c 9d 5c 5h 2s"
    assert shown(hand, "-e", "wild Archchancellor")[0].startswith("Six-card onion")
    assert shown(hand, "-e", "wild", "-e", "archchancellor")[0].startswith("Double Onion")


@pytest.mark.parametrize(
    ("args", "added"),
    [
        (["Death, Ah, Qd, As, 9c, 9h, 9d, 5c, 5h, 2s"], "Once Death is seen: five-card onion"),
        (["Jd Ah 8c"], "Once the Sender of Eight is seen: two-card onion."),
        (["Qo 9c 9h Ts Td"], "If Great A'Tuin is declared: Elephants' Double Onion."),
        (["Jv 7c 7h"], "If the Archchancellor is declared and no one holds Death: Royal."),
        (["Jv 8c 3h"], "If the Archchancellor bars eights from counting 8: no groups."),
        (["Jc Ah Kd As"], "If the Fool swaps bagels and Onions: three-card onion."),
        (["Ku 7c 7h 8s", "--wild"], "If Fate stops eights being wild: no groups."),
        (["Qe 9o 9t Tc Tt", "--deck", "caroc"], "If the Queen of Elephants is declared: Elephants' Double"),
        (["Qo 9c 9h Tc Td", "-e", "atuin"], "If Great A'Tuin also calls the Elephants: Elephants' Double"),
        (["Kw 9c 2h"], "Once Death is seen, the groups are the same."),
        (["Qs Ah", "-e", "the Lady"], "This hand holds the Lady"),
    ],
)
def test_a_special_card_that_was_scored_as_idle_is_scored_again_as_acting(args, added):
    assert any(line.startswith(added) for line in shown(*args)), shown(*args)


def test_a_card_whose_effect_was_given_needs_no_second_answer():
    hand = "Death, Ah, Qd, As"
    assert shown(hand)[0].startswith("Double Onion")
    assert shown(hand, "-e", "death")[-1] == "In force: eights may be null, Death"


def test_a_line_that_names_a_player_is_answered_for_them_and_for_anyone_else():
    told = shown("Ac Ah Kd Qc", "-e", "In force: eights may be null · Fate zeroes Una, Death's aces")
    after = {line: following.partition(":")[0] for line, following in pairwise(told) if line.startswith("If")}
    assert after == {"If it is Una, Death's hand:": "Bagel", "If it is anyone else's:": "Double Onion"}


def test_a_tables_line_brings_the_elephants_and_the_archchancellors_bar_unless_they_are_off():
    assert shown("Qo 9c 9h Ts Td", "-e", "In force: Great A'Tuin")[0].startswith("Elephants'")
    assert shown("Qo 9c 9h Ts Td", "-e", "Great A'Tuin, only modifiers 1–6")[0].startswith("Bagel")
    assert shown("Jv 8c 3h", "-e", "In force: eights may be null")[0] == "No groups"
    assert shown("Jv 8c 3h", "-e", "In force: no modifiers")[0].startswith("Three-card onion")


def test_a_batch_scores_exactly_the_effects_named_and_ten_cards_of_either_deck():
    lines = [
        {"cards": "8h 8c Kd Qs", "effects": "wild archchancellor"},
        {"cards": "Kw Ah Qd As"},
        {"cards": "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc", "deck": "caroc"},
    ]
    wild, deathly, caroc = answers(run("--batch", stdin="\n".join(map(json.dumps, lines))))
    assert wild["groups"][0]["kind"] == deathly["groups"][0]["kind"] == "double-onion"
    assert deathly.keys() == caroc.keys() == ANSWER.keys()


def test_runs_are_told():
    assert "Run of 9 with 1 wild card: cripples a Great Onion" in shown(
        "2c 3c 4c 5c 6c 7c 8h 9c Tc", "--wild"
    )


def test_exact_names_of_effects_between_spaces_are_each_an_effect():
    spaced, listed = (run("Jv 3d 8h", "--effects", f"archchancellor{gap}wild") for gap in " ,")
    assert (spaced.exit_code, spaced.stdout) == (0, listed.stdout)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Kc Zz"], "Zz"),
        (["Kh Kh Kh"], "king of hearts"),
        (["Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc"], "11 cards"),
        (["Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc", "--deck", "caroc"], "at most 9"),
        (["aces kings 7h"], "“aces” doesn't say which suits"),
        (["Kc", "--effects", "Archchancellor wild"], "two ways"),
        ([], "No cards"),
        (["x" * 2001], "2001 characters"),
        (["Kc", "--effects", "deth"], "deth"),
        (["Kc", "--effects", "null", "--wild"], "null and wild"),
        (["Kc", "--deck", "tarot"], "tarot"),
        (["--batch", "missing.jsonl"], "missing.jsonl"),
        (["--batch", "one", "two"], "one file"),
        (["--batch", "--wild"], "each line"),
    ],
)
def test_wrong_input_fails_with_one_line_that_names_the_cause(args, cause):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_a_batch_agrees_with_every_vector():
    result = run("--batch", str(VECTORS))
    assert result.exit_code == 0
    for line, answer in zip(VECTORS.read_text("utf-8").splitlines(), answers(result), strict=True):
        vector = json.loads(line)
        assert [[group["kind"], group["nulls"]] for group in answer["groups"]] == vector["groups"]
        assert answer["runs"] == vector["runs"]
        used = [card for group in answer["groups"] for card in group["cards"]] + answer["spare"]
        assert sorted(used) == sorted(vector["cards"].split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_batch_may_come_in_any_usual_encoding(encoding, ending):
    result = run("--batch", stdin=f"{LINE}{ending}{LINE}".encode(encoding))
    assert (result.exit_code, answers(result)) == (0, [ANSWER, ANSWER])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Kc As", "not JSON"),
        ("[" * 50_000, "not JSON"),
        ("[]", "JSON object"),
        ('{"cards": 5}', "must be text"),
        ('{"cards": "Kc Zz"}', "Zz"),
        ('{"cards": "Kc", "deck": "tarot"}', "caroc"),
        ('{"cards": "Kc", "effects": [1]}', "list of names"),
        ('{"cards": "Kc", "effects": ["deth"]}', "deth"),
        (LINE + " " * 3 * MAX_LINE, "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_gets_an_error_and_the_rest_are_still_scored(line, cause):
    result = run("--batch", stdin=f"{LINE}\n{line}\n{LINE}\n")
    first, error, last = answers(result)
    assert first == last == ANSWER
    assert cause in error["error"]
    assert result.exit_code == 1
    assert "Line 2" in result.stderr


def test_a_blank_line_is_answered_but_is_no_failure():
    result = run("--batch", stdin=f"\n{LINE}\n")
    assert (result.exit_code, answers(result)) == (0, [{"error": "The line is blank."}, ANSWER])


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("write", [card_text, card_name])
def test_every_card_reads_back_as_it_is_shown(style, write):
    for card in style.deck.cards:
        assert read_cards(write(card, style), style.deck) == (card,)
        assert not set(write(card, style)) & set("*_~`|<>[]#@:\\")


def test_special_cards_are_named_with_their_part():
    assert (
        cards_text(cards("Qs 2u"), CardStyle(STANDARD), words=True)
        == "queen of spades (the Lady), two of cups"
    )
    assert cards_text(cards("Aa Ka"), CardStyle(CAROC), words=True) == "the Ruler (Fate), Death"


@pytest.mark.parametrize(
    ("played", "note"),
    [
        (Played("Kc", 10, picture=True), ""),
        (Played("8c", 0, Role.NULL), "null"),
        (Played("8c", 7, Role.WILD), "wild 7"),
        (Played("8c", 10, Role.WILD, picture=True), "wild picture"),
        (Played("8c", None, Role.WILD), "wild"),
        (Played("Kc", 2, Role.SHIFTED), "as 2"),
        (Played("Kc", None, Role.SHIFTED), "shifted"),
        (Played("Kc", None, Role.KILLED), "killed"),
        (Played("Ac", 1, Role.CURSED), "cursed"),
    ],
)
def test_a_note_says_what_a_card_counted_as(played, note):
    assert played_note(played) == note


def test_an_arrangement_can_be_put_in_words():
    lines = arrangement_lines(
        arrange(cards("Kc Tu 2d"), STANDARD, frozenset()), CardStyle(STANDARD), words=True
    )
    assert lines == ["Bagel: king of clubs, ten of cups", "Spare: two of diamonds"]


def test_the_command_line_starts_without_pillow_or_discord():
    check = "import sys, bot.cli; sys.exit(bool({'PIL', 'discord'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[3]).returncode == 0
