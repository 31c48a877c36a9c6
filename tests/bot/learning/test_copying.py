"""Whatever is copied from a screen into `/cmo score` means there what it meant at the table."""

from collections import Counter
from functools import cache

import pytest

from bot.demo.world import answer_to
from bot.learning.typed_effects import effects_in_english
from bot.onion.screens import hand_cards, outcome, situation
from bot.onion.screens.cards import CardStyle, arrangement_lines, card_name, card_text, explain_hand
from bot.onion.typed_cards import read_in_own_words
from bot.ui.text import ENGLISH, LANGUAGES, in_language, say
from bot.ui.wordings import lead_in
from engine.cards import DECKS, STANDARD, cards
from engine.in_force import read_in_force
from engine.reading import UnreadableCard, read_hand
from engine.rules import ALL_MODIFIERS
from engine.scoring import Effect, arrange
from tests.bot.learning.showdowns import GAMES, as_shown, scene, showdowns


@pytest.fixture(params=sorted(LANGUAGES))
def _every_language(request):
    with in_language(request.param):
        yield


def read_copy(text, deck):
    return read_in_own_words(text, deck, read_hand)


def heading():
    return lead_in(say("table.in_force", rules="{}"))


def lines_for(table, names, player):
    """Each form of the table's line and the hand's, with the name that it gives the player."""
    public, own, brief = scene(table, names), scene(table, names, player), names.brief()
    return [
        (situation.in_force(public), names.plain(player)),
        (hand_cards.in_force(own, own.round.own), None),
        (situation.in_force(public, brief, briefly=True), brief.plain(player)),
        (situation.in_force(public, brief), brief.plain(player)),
        (hand_cards.in_force(own, own.round.own, brief=True), None),
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("_every_language")
def test_every_in_force_line_gives_each_hand_its_showdowns_groups(game):
    met, read_line = Counter(), cache(lambda line: read_in_force(effects_in_english(line)))
    for table, names in showdowns(game, 36):
        deck = table.round.deck
        for hand in table.round.showdown.hands:
            met.update(hand.effects)
            copies = {
                (copied, name)
                for line, name in lines_for(table, names, hand.player)
                for copied in (line, as_shown(line), as_shown(line).removeprefix(f"{heading()} "))
            }
            right = {hand.effects}
            for copied, name in copies:
                read = read_line(copied)
                modifiers = ALL_MODIFIERS if read.modifiers is None else read.modifiers
                by_owner = read.by_owner(hand.cards, deck, modifiers)
                effects = by_owner.get(name, by_owner[None])
                assert effects in right or arrange(hand.cards, deck, effects) == hand.arrangement, copied
                right.add(effects)
    assert {Effect.ZEROED, Effect.ATUIN, Effect.ARCHCHANCELLOR} <= set(met)
    assert Effect.CURSED in met or game == "some modifiers"


@pytest.mark.parametrize("game", GAMES)
async def test_the_command_gives_the_showdowns_groups_for_the_tables_line_and_the_hands(world, game):
    ada, asked = world.member("Ada"), 0
    await ada.press(await ada.slash("prefs"), "Text only")
    for table, names in showdowns(game, 4):
        rules = table.round.rules
        for hand in table.round.showdown.hands:
            copied = " ".join(arrangement_lines(hand.arrangement, scene(table, names).style, words=True))
            for line, name in lines_for(table, names, hand.player)[:2]:
                seen = await ada.slash("score", cards=copied, deck=rules.deck.value, effects=line)
                if seen.labels("score-as"):
                    asked += 1
                    label = f"{name}'s" if f"{name}'s" in seen.buttons else "Someone else's"
                    seen = answer_to(await ada.press(seen, label))
                wanted = arrangement_lines(hand.arrangement, CardStyle(table.round.deck))
                told = seen.text.splitlines()[: len(wanted)]
                assert [one.partition(":")[0] for one in told] == [one.partition(":")[0] for one in wanted]
    assert asked or game == "beginner"


@pytest.mark.parametrize("discworld", [False, True])
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
@pytest.mark.usefixtures("_every_language")
def test_every_card_reads_back_as_any_screen_writes_it(deck, discworld):
    for style in (CardStyle(deck, discworld), CardStyle(deck, discworld, frozenset(deck.cards))):
        for card in deck.cards:
            for written in (card_name(card, style), card_text(card, style)):
                among_words = say("cards.arrangement.spare", cards=written) + " and so on"
                assert read_copy(written, deck) == read_copy(among_words, deck) == (card,)


@pytest.mark.usefixtures("_every_language")
@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_every_card_is_read_in_english_too(deck):
    for card in deck.cards:
        with in_language(ENGLISH):
            written = card_name(card, CardStyle(deck)), card_text(card, CardStyle(deck, discworld=True))
        assert {read_copy(one, deck) for one in written} == {(card,)}


@pytest.mark.parametrize("game", ["classic", "kirschke", "caroc"])
@pytest.mark.usefixtures("_every_language")
def test_a_hand_reads_back_from_its_words_its_alt_text_and_the_showdown(game):
    for table, names in showdowns(game, 24):
        deck, showdown = table.round.deck, table.round.showdown
        for hand in showdown.hands:
            pictured, worded = (scene(table, names, hand.player, words=words) for words in (False, True))
            me, others = worded.round.own, hand_cards.others_now(worded.round)
            copies = [hand_cards.cards(worded, me, others), hand_cards.cards(pictured, me, others).alt]
            for words in (False, True):
                told = outcome.small(outcome.hand_lines(showdown, hand, worded.style, words))
                explained = explain_hand(hand.cards, worded.style, hand.effects, words)
                copies += ["\n".join(told), "\n".join(one for one in explained if heading() not in one)]
                copies.append("\n".join(["**Ada**", *told]))
            for copied in {*copies, *map(as_shown, copies)}:
                assert Counter(read_copy(copied, deck)) == Counter(hand.cards), copied


@pytest.mark.parametrize(
    ("copied", "meant"),
    [
        (
            "Bagel: ten of clubs, king of cups (Fate) Only you can see: ten of clubs Death has 5 hidden",
            "Tc Ku",
        ),
        ("two of clubs, six of cups Only you can see: six of cups Bob shows ace of coins", "2c 6u"),
        ("Only you can see: six of cups, queen of daggers (the Lady)", "6u Qs"),
        ("Death shows ace of coins, two of crowns, and has 5 hidden", "Ao 2w"),
        ("🔒 **Your hand:** K♥️ 10🪙", "Kh To"),
        ("six of cups, Death Spare: two of clubs Bob has 5 hidden", "6u Kw 2c"),
        ("Flush: 2c 7c 9w, spare: Kh", "2c 7c 9w Kh"),
    ],
)
@pytest.mark.usefixtures("_every_language")
def test_the_words_around_a_hands_cards_are_left_out(copied, meant):
    assert read_copy(copied, STANDARD) == cards(meant)


@pytest.mark.parametrize("typed", ["Spare: six of clubs, fuor of cups", "Flush: 2c 7x 9w", "Spare: K♥ 7x"])
def test_a_slip_among_copied_cards_is_not_left_out_with_them(typed):
    with pytest.raises(UnreadableCard):
        read_hand(typed, STANDARD)
