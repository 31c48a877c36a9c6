import re

import pytest

from bot.demo.world import answer_to
from bot.learning.rules import EXAMPLES, TOPICS
from bot.ui.text import say
from engine.cards import STANDARD, cards
from engine.round.state import Phase
from engine.scoring import Effect, Kind, arrange
from tests.bot.driving import dealt, play_until

NEEDED = {
    Kind.WILD_ROYAL: {Effect.WILD},
    Kind.OCTAVO: {Effect.WILD, Effect.OCTAVO},
    Kind.ELEPHANTS_DOUBLE_ONION: {Effect.ELEPHANTS},
}


@pytest.mark.parametrize("kind", Kind)
def test_each_example_in_the_ranking_is_the_group_it_is_shown_for(kind):
    best = arrange(cards(EXAMPLES[kind]), STANDARD, frozenset(NEEDED.get(kind, ())))
    assert [group.kind for group in best.groups] == [kind]


async def test_every_topic_opens_from_the_menu(world):
    ada = world.member("Ada")
    page = await ada.slash("rules")
    for topic in TOPICS:
        page = answer_to(await ada.choose(page, "Another topic", topic))
        assert page.text.startswith("### " + say(f"rules.{topic}.title"))


async def test_the_ranking_is_a_picture_and_text(world):
    page = await world.member("Ada").slash("rules", topic="ranking")
    assert len(page.pictures) == 1
    assert "1. **Great Onion**" in page.text
    assert "22. **bagel**" in page.text


async def test_topics_are_found_by_any_word_in_them(world):
    ada = world.member("Ada")
    found = await ada.actor.autocomplete(world.channel, "cmo rules", "topic", "FATE")
    assert found[0]["name"] == "The Lady and Fate"
    assert (await ada.slash("rules", topic="all in")).text.startswith("### Purses")
    assert "No topic mentions that" in (await ada.slash("rules", topic="@everyone")).text


async def test_the_rules_button_opens_at_the_current_phase(world):
    members = await dealt(world, 2)
    for phase, title in [
        (Phase.DRAW, "The draw"),
        (Phase.BETTING, "Betting"),
        (Phase.SECOND_DEAL, "The second"),
    ]:
        await play_until(members, lambda table, phase=phase: table.round.phase is phase)
        page = answer_to(await members[0].press(world.table(), "Rules"))
        assert page.private
        assert page.text.startswith(f"### {title}")


async def test_help_names_every_command(world):
    text = (await world.member("Ada").slash("help")).text
    assert {"help", *re.findall(r"/cmo (\w+)", text)} == {command.name for command in world.bot.cmo.commands}
