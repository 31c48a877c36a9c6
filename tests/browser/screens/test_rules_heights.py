"""The rules pages on a phone. They have the longest lists."""

from bot.learning import rules
from bot.learning.index import FEATURES
from bot.learning.pages import TOPICS
from bot.ui.height import PHONE, height
from bot.ui.text import in_language, say
from tests.bot.learning.test_rules import GAMES, variant
from tests.bot.speaking import TESTED
from tests.browser.measuring import MESSAGES_IN_VIEW
from tests.browser.phone import in_the_browser


def tallest_of(topic):
    where = say("rules.as_played.practice")
    return max((rules.page(variant(game), topic, words=False, where=where) for game in GAMES), key=height)


@in_the_browser
async def test_the_tallest_rules_pages_fit_a_phone(viewer):
    pages = {}
    for language in TESTED:
        with in_language(language):
            pages |= {(language, topic): tallest_of(topic) for topic in (*TOPICS, *FEATURES)}
    names = sorted(pages, key=lambda name: -height(pages[name]))[:MESSAGES_IN_VIEW]
    heights = await viewer.heights([pages[name] for name in names])
    assert {name: tall for name, tall in zip(names, heights, strict=True) if tall > PHONE} == {}
    underestimated = {name: tall - height(pages[name]) for name, tall in zip(names, heights, strict=True)}
    assert {name: short for name, short in underestimated.items() if short > 0} == {}
