"""Finding a rules page from what someone typed."""

import re
from collections.abc import Mapping
from functools import cache

from bot.learning.pages import TOPICS, title
from bot.ui.text import catalogue

FEATURES = ("tournament", "season", "puzzle", "hint")
"""Pages about the bot, not the game. Only a search finds them, since the menu of topics is full."""

_MOST_SUGGESTIONS = 25
_ARTICLES = frozenset({"the", "a", "an"})


def plain(text: str) -> str:
    """Without case, punctuation, articles or plurals, so that "The All-Ins" is "all in"."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
    singular = (re.sub(r"(?<=[sc]h)es$|(?<=ss)es$|(?<=[^s])s$", "", word) for word in words)
    return " ".join(word for word in singular if word not in _ARTICLES)


def _written(topic: str) -> str:
    """With every table's lines, and no blank filled."""
    return catalogue()[f"rules.{topic}.text"]


def terms_of(topic: str) -> set[str]:
    defined = re.findall(r"\*\*(.+?)\*\*", _written(topic))
    return set(map(plain, [topic, title(topic), *defined, *catalogue()[f"rules.{topic}.also"].split(",")]))


@cache
def _terms() -> Mapping[str, str]:
    return {term: topic for topic in (*TOPICS, *FEATURES) for term in sorted(terms_of(topic))}


def matching(typed: str) -> list[str]:
    """Topics, the one that defines what was typed first and those that only mention it last."""
    if not typed.strip():
        return list(TOPICS)
    wanted, terms = plain(typed), _terms()
    if not wanted:
        return []
    begun = sorted((term for term in terms if term.startswith(wanted)), key=len)
    inside = sorted((term for term in terms if f" {term} " in f" {wanted} "), key=len, reverse=True)
    mentioning = [topic for topic in TOPICS if wanted in plain(f"{title(topic)} {_written(topic)}")]
    return list(dict.fromkeys([*(terms[term] for term in begun + inside), *mentioning]))[:_MOST_SUGGESTIONS]
