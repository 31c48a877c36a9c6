"""The catalogue's lists of words that are read, and the form in which typing is compared with them."""

from unicodedata import category, normalize

from bot.ui.text import catalogue


def word_lists(table: str) -> dict[str, list[str]]:
    """Each key in one of the catalogue's tables, with its words."""
    prefix, entries = table + ".", catalogue()
    return {key.removeprefix(prefix): words_in(entries[key]) for key in entries if key.startswith(prefix)}


def words_in(entry: str) -> list[str]:
    return [word.strip() for word in entry.split(",")]


def folded(text: str) -> str:
    """In lower case, and without accents, underscores or invisible marks."""
    plain = normalize("NFKD", text).casefold().replace("−", "-").replace("_", " ")
    return "".join(letter for letter in plain if category(letter) not in ("Mn", "Cf"))
