"""Finding a rules page from what someone typed."""

import re
from collections.abc import Mapping
from functools import cache

from bot.boards.rules_pages import PAGES, full_title
from bot.learning.pages import TOPICS, title
from bot.ui.text import catalogue

FEATURES = ("tournament", "season", "puzzle", "hint")
"""Pages about the bot, not the game. Only a search finds them, since the menu of topics is full."""

BOARD_TOPICS = {f"{game}.{name}": (game, name) for game, pages in PAGES.items() for name in pages}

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


@cache
def _board_terms() -> Mapping[str, str]:
    listed = {
        topic: catalogue().get(f"board_rules.{game}.{name}.also")
        for topic, (game, name) in BOARD_TOPICS.items()
    }
    return {
        plain(term): topic for topic, also in listed.items() if also for term in (topic, *also.split(","))
    }


def matching(typed: str) -> list[str]:
    """Topics, the one that defines what was typed first and those that only mention it last."""
    if not typed.strip():
        return list(TOPICS)
    if not (wanted := plain(typed)):
        return []
    cards, boards = _terms(), _board_terms()
    # A board game's word says which game is meant, as in "the rules of Thud".
    found = _begun(wanted, cards) + _begun(wanted, boards) + _inside(wanted, boards) + _inside(wanted, cards)
    if wanted in boards:
        found.insert(0, boards[wanted])
    mentioning = [topic for topic in TOPICS if wanted in plain(f"{title(topic)} {_written(topic)}")]
    return list(dict.fromkeys(found + mentioning))[:_MOST_SUGGESTIONS]


def label(topic: str) -> str:
    return full_title(*BOARD_TOPICS[topic]) if topic in BOARD_TOPICS else title(topic)


def _begun(wanted: str, terms: Mapping[str, str]) -> list[str]:
    return [terms[term] for term in sorted((term for term in terms if term.startswith(wanted)), key=len)]


def _inside(wanted: str, terms: Mapping[str, str]) -> list[str]:
    found = (term for term in terms if f" {term} " in f" {wanted} ")
    return [terms[term] for term in sorted(found, key=len, reverse=True)]
