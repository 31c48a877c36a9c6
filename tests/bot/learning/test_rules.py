import re
from dataclasses import replace

import pytest

from bot.demo.world import answer_to
from bot.learning import rules
from bot.learning.index import FEATURES
from bot.learning.pages import TAGGED, TOPICS, Variant, title
from bot.learning.ranking import chart, example
from bot.ui.height import height
from bot.ui.screens import MAX_ALT, Button, rows, screen
from bot.ui.text import catalogue, say
from engine.cards import DECKS, DeckName
from engine.round.actions import Ask
from engine.round.state import Phase
from engine.rules import MODIFIER_SETS, PRESETS, Rules, Ties
from engine.scoring import Effect, Kind, arrange
from engine.table import seating
from tests.bot.driving import asking, dealt, live_table, lobby, rigged, skip_until
from tests.bot.speaking import in_each_language

NEEDED = {
    Kind.WILD_ROYAL: {Effect.WILD},
    Kind.OCTAVO: {Effect.WILD, Effect.OCTAVO},
    Kind.ELEPHANTS_DOUBLE_ONION: {Effect.ELEPHANTS},
}
GAMES = PRESETS | {
    "by hand": Rules(by_hand=True, ties=Ties.FEWER_WILDS),
    "eights": Rules(modifiers=MODIFIER_SETS["first"], ties=Ties.MORE_WILDS),
}


def variant(game, round_number=1):
    return Variant(GAMES[game], GAMES[game].modifiers_in(round_number), table_id=1)


def topics_offered(page):
    return [option["value"] for option in page.menus["Another topic"]["options"]]


@pytest.mark.parametrize("deck", DeckName)
def test_each_example_in_the_ranking_is_the_group_it_is_shown_for(deck):
    for kind in Kind:
        best = arrange(example(kind, deck), DECKS[deck], frozenset(NEEDED.get(kind, ())))
        assert [group.kind for group in best.groups] == [kind]
    assert len(chart(Variant(Rules(deck=deck)), words=False).alt) <= MAX_ALT


def test_every_tag_on_a_page_is_one_that_a_table_can_have():
    written = [line for topic in TOPICS for line in catalogue()[f"rules.{topic}.text"].splitlines()]
    used = {tag.lstrip("!") for line in written for tag in (TAGGED.fullmatch(line)["tags"] or "").split()}
    assert used <= {tag for game in GAMES for tag in variant(game).tags}


@pytest.mark.parametrize(
    ("game", "topic", "says", "never"),
    [
        ("classic", "betting", "three parts", "one part"),
        ("brisk", "betting", "one part each", "three parts"),
        ("brisk", "second-deal", "at the same time", "one at a time"),
        ("caroc", "overview", "nine cards", "ten cards"),
        ("caroc", "groups", "four and Death", "five a"),
        ("caroc", "cards", "73", "104"),
        ("caroc", "lady", "(the Ruler)", "cups"),
        ("caroc", "crippling", "nine ranks", "Lesser Onion"),
        ("no-money", "overview", "Nobody bets", "Stake"),
        ("no-money", "draw", "keep all five", "fold"),
        ("kirschke", "lady", "dealt face up can't be declared", "spades"),
        ("by hand", "showdown", "their own groups", "compared again"),
        ("by hand", "declaring", "Nothing is declared for you", "I declare"),
        ("eights", "eights", "**Octavo** is not in play", "All eight"),
        ("eights", "showdown", "more wild cards", "Lady"),
        ("beginner", "modifiers", "Octavo (from round 4)", "(off)"),
        ("classic", "atuin", "a two a picture", "trade places"),
        ("classic", "money", "any carried Pot", "Leaving"),
        ("classic", "lady", "**zeroed**: they can be in no group", "not in play"),
        ("classic", "declaring", "unless that would lower your hand or cost you a crippling", "only help"),
        ("classic", "dead", "could not afford the Dealership", "{"),
        ("classic", "seats", "refunded to everyone but the leaver", "["),
        ("classic", "second-deal", "offered to each player who can pay", "same time"),
    ],
)
def test_a_page_describes_the_game_that_its_table_plays(game, topic, says, never):
    text = variant(game).text(topic)
    assert says in text
    assert never not in text


def test_the_ranking_has_the_groups_of_its_table_in_the_order_that_holds_there():
    assert "**Great Onion**: four Onions and Death" in chart(variant("caroc"), words=True)
    assert not re.search("Octavo|Wild Royal|Elephants", chart(variant("beginner"), words=True))
    assert "2. **great bagel**" in chart(replace(variant("classic"), fool_declared=True), words=True)


@pytest.mark.parametrize("game", GAMES)
@in_each_language
def test_every_page_fits_a_phone(game):
    for where in (say("rules.as_played.practice"), say("rules.as_played.table", channel=10**18)):
        pages = (rules.page(variant(game), one, words=False, where=where) for one in (*TOPICS, *FEATURES))
        assert max(map(height, pages)) <= 700
    for lower in (False, True):
        assert height(rules.page(variant(game), "ranking", words=True, lower=lower)) <= 700


async def test_every_topic_opens_from_the_menu(world):
    ada = world.member("Ada")
    page = await ada.slash("rules")
    for topic in TOPICS:
        page = answer_to(await ada.choose(page, "Another topic", topic))
        assert page.text.startswith(f"### {title(topic)}")


async def test_the_ranking_is_a_picture_with_a_button_for_the_words(world):
    ada = world.member("Ada")
    page = answer_to(await ada.press(await ada.slash("rules", topic="onion"), "The ranking"))
    assert page.pictures[0]["description"].startswith("Great Onion: five pictures")
    assert "bagel" not in page.text
    page = answer_to(await ada.press(page, "In words"))
    assert not page.pictures
    assert "1. **Great Onion**" in page.text
    lower = answer_to(await ada.press(page, "Lower groups"))
    assert re.findall(r"^(\d+)\. ", f"{page.text}\n{lower.text}", re.MULTILINE) == list(
        map(str, range(1, 23))
    )
    assert answer_to(await ada.press(lower, "Higher groups")).text == page.text


async def test_the_command_fits_the_channels_table_and_so_does_each_page_turned_to(world):
    await lobby(world, 2, preset="no-money")
    onlooker = world.member("Gus")
    page = await onlooker.slash("rules")
    assert "betting" not in topics_offered(page)
    assert "no one can **buy**" in answer_to(await onlooker.choose(page, "Another topic", "second-deal")).text
    assert "Not in play at this table" in (await onlooker.slash("rules", topic="raise")).text

    onlooker.channel = world.guild.create_text_channel("elsewhere")
    assert topics_offered(await onlooker.slash("rules")) == list(TOPICS)


async def test_rules_buttons_fit_their_table_until_it_closes_and_old_ones_still_work(world):
    (ada, _) = await lobby(world, 2, preset="caroc")
    table = world.table()
    page = answer_to(await ada.press(table, "Rules"))
    assert "nine cards" in page.text
    old = await ada.slash("score", cards="Ah Kh")
    assert old.buttons["Ranking"] == "cmo:1:rules:ranking"
    assert "As played at the table" in answer_to(await ada.press(old, "Ranking")).text

    await world.bot.tables.change(live_table(world), seating.stop)
    await world.restart()
    assert "104" in answer_to(await ada.choose(page, "Another topic", "cards")).text


async def test_the_rules_button_opens_at_the_current_phase(world):
    members = await dealt(world, 2, preset="brisk")
    for phase, says in [
        (Phase.DRAW, "The draw"),
        (Phase.BETTING, "one part each"),
        (Phase.SECOND_DEAL, "same time"),
    ]:
        await skip_until(members, lambda table, phase=phase: table.round.phase is phase)
        page = answer_to(await members[0].press(world.table(), "Rules"))
        assert page.private
        assert says in page.text


async def test_a_special_cards_question_opens_its_page_for_its_holder_alone(world):
    ada, bert = await rigged(world, ["Jc 2c 3c 4c 5c 9h 9s 9d Th Ts", "2h 3h 4h 5h 6h 9c 9w 9u Tc Td"])
    await skip_until([ada, bert], asking(Ask.FOOL))
    for seen in (ada.dm, world.table()):
        assert answer_to(await ada.press(seen, "Rules")).text.startswith("### The Fool")
    assert not answer_to(await bert.press(world.table(), "Rules")).text.startswith("### The Fool")


async def test_help_names_every_command_and_the_ways_to_wait_less(world):
    text = (await world.member("Ada").slash("help")).text
    assert {"help", *re.findall(r"/cmo (\w+)", text)} == {command.name for command in world.bot.cmo.commands}
    assert all(word in text for word in ("Brisk", "private", "queue", "ahead"))


@pytest.mark.parametrize("command", ["help", "privacy"])
async def test_the_long_lists_fit_a_phone(world, command):
    seen = await world.member("Ada").slash(command)
    buttons = [Button(label, control_id) for label, control_id in seen.buttons.items()]
    assert height(screen(seen.text, *rows(buttons))) <= 700


async def test_the_question_before_erasing_fits_a_phone(world):
    ada = world.member("Ada")
    seen = answer_to(await ada.press(await ada.slash("privacy"), "Erase mine"))
    assert height(screen(seen.text, *rows(Button(*one) for one in seen.buttons.items()))) <= 700


@pytest.mark.parametrize("game", ["classic", "caroc"])
@in_each_language
def test_the_page_on_groups_explains_both_broken_ones_with_either_deck(game):
    text = variant(game).text("groups")
    assert all(say(f"cards.kind.{kind}") in text for kind in (Kind.BROKEN_FLUSH, Kind.BROKEN_ROYAL))
