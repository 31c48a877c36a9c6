"""Every term that a player meets opens the page that defines it."""

import re
from collections import Counter
from random import Random

import pytest

from bot.learning.index import matching, plain, terms_of
from bot.learning.pages import TOPICS, Edition, title
from bot.ui.text import catalogue
from engine.rules import PRESETS
from tests.bot.driving import NAMES, dealt, state, waited_for

NAMING = re.compile(
    r"cards\.(kind|special|arcana|note)\.[^._]+|cards\.suit\.\w+\.name|table\.title\.\w+|table\.(all_in|away)"
    r"|settings\.(modifier|preset|switch)\.(?!hints)[\w-]+\.name|table\.phase\.(?!over)[\w-]+(\.one)?"
)
"""The catalogue's entries that are the name of something in the game."""
IN_PLAY = ("cards", "events", "hand", "moves", "result", "rules", "table", "tutorial")
NOT_OF_THE_GAME = {
    *(
        "I",
        "DM",
        "JSON",
        "Terry",
        "Pratchett",
        "Andrew",
        "Millard",
        "Tao",
        "Qo",
        "Ac",
        "Done",
        "Text",
        "Hint",
    ),
    *("Start", "My", "In", "Next", "More", "No", "Update"),
}


def capitalised(text):
    """The game's terms are the words with a capital in mid-sentence."""
    unmarked = re.sub(r"[*`]", "", text).replace("'s ", " and ")
    return set(re.findall(r"(?<=[a-z,] )[A-Z][A-Za-z']+(?: (?:of )?[A-Z][A-Za-z']+)*", unmarked))


def is_defined(term):
    """Whether it opens a page that has it in bold or in its title, for some table."""
    topic = next(iter(matching(term)), None)
    if topic is None:
        return False
    texts = [Edition(rules).text(topic) for rules in PRESETS.values()]
    defined = {plain(one) for text in texts for one in re.findall(r"\*\*(.+?)\*\*", text)} | {
        plain(title(topic))
    }
    # Its last word is enough, as "a five-card onion" is an onion, and so is its stem: "folded".
    stem = re.sub("(ed|ing)$", "", plain(term).split()[-1])
    return any(word.startswith(stem) for one in defined for word in one.split())


def undefined(terms):
    return {term for term in terms if not is_defined(term)}


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        *[
            (term, "groups")
            for term in ("onion", "Bagels", "flush", "broken flush", "what is a flush?", "5-card onion")
        ],
        *[(term, "money") for term in ("all-in", "ALL IN", "side pot")],
        *[(term, "lady") for term in ("FATE", "zeroed", "queen of spades")],
        *[(term, "money") for term in ("daily", "rescue", "Wealth", "Winnings", "rating")],
        ("second cards", "second-deal"),
        ("Ready", "seats"),
        ("How do I win?", "overview"),
        ("modifiers", "modifiers"),
        ("swap", "draw"),
        ("a’tuin", "atuin"),
        ("Wild Royal", "eights"),
        ("brisk", "house"),
        ("crippl", "crippling"),
        ("dead", "dead"),
        ("Dealer", "overview"),
        *[(name, topic) for topic in TOPICS for name in (topic, title(topic))],
    ],
)
def test_a_term_finds_the_page_that_defines_it_before_those_that_mention_it(typed, topic):
    assert matching(typed)[0] == topic


async def test_the_command_and_its_suggestions_search_alike(world):
    ada = world.member("Ada")
    found = await ada.actor.autocomplete(world.channel, "cmo rules", "topic", "bagel")
    assert (await ada.slash("rules", topic="bagel")).text.startswith(f"### {found[0]['name']}")
    assert len(await ada.actor.autocomplete(world.channel, "cmo rules", "topic", "")) == len(TOPICS) <= 25
    assert "No topic mentions that" in (await ada.slash("rules", topic="@poker")).text


def test_no_term_is_defined_on_two_pages():
    pages = Counter(term for topic in TOPICS for term in terms_of(topic))
    assert [term for term, count in pages.items() if count > 1] == []


def test_every_term_in_the_catalogues_is_defined():
    names = {text for key, text in catalogue().items() if NAMING.fullmatch(key)}
    sentences = [text for key, text in catalogue().items() if key.startswith(IN_PLAY) and ".also" not in key]
    terms = names | {
        term for text in sentences for term in capitalised(text) if term.split()[0] not in NOT_OF_THE_GAME
    }
    assert {"Dealership", "killed", "Temperance", "Brisk", "sitting out"} <= terms
    assert undefined(terms) == set()


@pytest.mark.parametrize("preset", ["brisk", "caroc"])
async def test_every_term_on_the_screens_of_a_round_is_defined(world, preset):
    rng, members = Random(preset), await dealt(world, 3, preset=preset)
    terms = set()
    while state(world).live_round:
        member = waited_for(members)[0]
        for seen in (member.dm, world.table()):
            terms |= capitalised(str(seen))
        moves = [label for label in member.dm.labels("play") if label != "Fold"]
        terms |= {label.removeprefix("No ").split()[0] for label in moves}
        await member.press(member.dm, rng.choice(moves))
    terms |= capitalised("\n".join(map(str, world.messages())))
    assert {"Dealer", "Swap"} <= terms or {"Dealer", "Keep"} <= terms
    named = {*NAMES, *NOT_OF_THE_GAME}
    assert undefined(term for term in terms if re.split("[ ']", term)[0] not in named) == set()


def test_a_term_that_is_only_mentioned_or_is_nowhere_is_reported():
    planted = capitalised("You win the Kitty, as aces are Precious in an Onion.")
    assert undefined(planted) == {"Kitty", "Precious"}


async def test_a_search_for_a_feature_of_the_bot_names_its_command(world):
    ada = world.member("Ada")
    commands = {"tournaments": "tournament", "season": "season", "daily hand": "puzzle", "hint": "practice"}
    for typed, command in commands.items():
        page = await ada.slash("rules", topic=typed)
        found = await ada.actor.autocomplete(world.channel, "cmo rules", "topic", typed)
        assert page.text.startswith(f"### {found[0]['name']}")
        assert f"`/cmo {command}" in page.text
