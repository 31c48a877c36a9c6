"""The commands as Discord is told of them, in every language."""

from unittest.mock import AsyncMock

import pytest

from bot.discord_io import internals, slash
from bot.learning import index
from bot.learning.pages import TOPICS
from bot.ui import text
from tests.bot.driving import dealt
from tests.bot.speaking import app_locales, in_each_language
from tests.process.standin import limits


@pytest.fixture
def _commands_are_described_once():
    """Here each start describes and registers them itself."""


@pytest.fixture
async def commands(world):
    return await internals.describe_commands(world.bot.tree, world.bot.tree.translator)


def every(described):
    for one in described:
        yield one
        yield from every(one.get("options", ()))


def test_every_description_and_choice_is_translated_and_no_name_is(commands):
    for one in every(commands):
        assert "de" in one["description_localizations"], one["name"]
        assert not one.get("name_localizations")
        # A language goes by its own name.
        for choice in one.get("choices", ()) if one["name"] != "language" else ():
            assert "de" in choice["name_localizations"], choice
    (hand,) = (one for one in every(commands) if one["name"] == "hand")
    assert hand["description"] == "See your hand, privately"
    assert hand["description_localizations"]["de"] == "Sieh dir deine Hand an, nur für dich"


def test_the_commands_are_within_discords_limits_in_every_language(commands):
    assert [fault for command in commands for fault in limits.of_command(command)] == []


def test_no_two_choices_of_an_option_read_alike(commands):
    for one in every(commands):
        names = [choice.get("name_localizations", {}).items() for choice in one.get("choices", ())]
        assert len({pair for pairs in names for pair in pairs}) == sum(map(len, names)), one["name"]


async def test_commands_are_registered_again_only_when_a_translation_has_changed(world, monkeypatch):
    monkeypatch.setattr(world.bot.tree, "sync", sync := AsyncMock())
    await slash.register(world.bot.tree, world.bot.db)
    assert sync.await_count == 0
    monkeypatch.setitem(text._entries("de"), "commands.hand", "Zeig mir meine Hand")
    await slash.register(world.bot.tree, world.bot.db)
    assert sync.await_count == 1


async def sent_by_label(member, command):
    """Discord may send a suggestion's label in place of its value."""
    suggested = (await member.actor.autocomplete(member.channel, command, "move", ""))[0]
    await member.actor.slash(member.channel, command, move=suggested["name"])


@in_each_language
def test_the_label_of_every_suggested_topic_finds_that_topic():
    for topic in (*TOPICS, *index.FEATURES, *index.BOARD_TOPICS):
        assert index.matching(index.label(topic))[0] == topic


async def test_a_suggested_move_that_arrives_as_its_german_label_is_played(world):
    app_locales(world, "de")
    ada, _ = await dealt(world, 2)
    await sent_by_label(ada, "cmo play")
    assert not ada.dm.labels("play")


@pytest.mark.parametrize(("key", "side"), [("thud", "dwarfs"), ("stealth-chess", "white")])
async def test_a_suggested_board_move_that_arrives_as_its_german_label_is_played(world, key, side):
    app_locales(world, "de")
    await (ada := world.member("Ada")).slash(f"{key} start", computer="easy", side=side)
    await sent_by_label(ada, f"{key} move")
    (live,) = world.bot.tables.all()
    assert live.table.live.moves
