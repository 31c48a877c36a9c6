"""`/cmo rules` and the Rules buttons."""

from collections.abc import Mapping
from functools import partial

from bot.boards import rules_pages
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.index import BOARD_TOPICS, FEATURES, matching
from bot.learning.own_game import as_played, own_game, seen_by
from bot.learning.pages import TOPICS, Variant, title
from bot.learning.ranking import chart
from bot.onion.screens.scene import Scene
from bot.tables.requests import table_named
from bot.tables.running import RunningTables
from bot.ui import menu
from bot.ui.controls import Control, control
from bot.ui.screens import Button, Choice, Image, Menu, Screen, lines, rows, screen
from bot.ui.text import say
from data.database import StorageFailure
from engine.cards import Special
from engine.refusal import Refusal
from engine.round.actions import Ask
from engine.round.state import Phase
from engine.round.view import RoundView
from engine.table.game import ONION

_PAGE_FOR: Mapping[str, str] = {
    Phase.EXTRAS: "second-deal",
    Phase.LAYING: "groups",
    Phase.COMPARISON: "showdown",
    Phase.OVER: "showdown",
    Special.FATE: "lady",
    Special.ELEPHANTS: "atuin",
}
_CARD_ASKED_ABOUT = {Ask.PICK: Special.LADY, Ask.REVEAL: Special.ARCHCHANCELLOR}
_LOWER = "lower"
_SEE_ALSO = {"overview": "groups", "groups": "ranking", "showdown": "ranking", "fool": "ranking"}


def page(
    variant: Variant,
    topic: str,
    *,
    words: bool,
    lower: bool = False,
    note: str | None = None,
    where: str | None = None,
) -> Screen:
    """In words the ranking takes two pages, and `lower` asks for its second."""
    table = () if variant.table_id is None else (variant.table_id,)
    listed = (one for one in TOPICS if one == topic or variant.plays(one))
    is_ranking, other = topic == "ranking", _SEE_ALSO.get(topic)
    return screen(
        lines(
            note,
            f"### {title(topic)}",
            None if variant.plays(topic) else say("rules.not_played"),
            variant.text(topic),
            say("rules.foolish") if is_ranking and variant.fool_declared else None,
        ),
        _ranking(variant, words, lower) if is_ranking else None,
        where if variant.plays(topic) and topic not in ("house", *FEATURES) else None,
        *rows(
            [
                Button(title(other), control("rules-page", other, *table)) if other else None,
                _words_button(table, words, lower) if is_ranking else None,
                menu.menu_button(menu.WayOn.LEARN),
                None if is_ranking else menu.menu_button(menu.WayOn.HOME),
            ]
        ),
        Menu(
            say("rules.choose"),
            control("rules-topic", *table),
            tuple(Choice(title(one), one) for one in listed),
        ),
    )


def _ranking(variant: Variant, words: bool, lower: bool) -> Image | str:
    whole = chart(variant, words=words)
    if isinstance(whole, Image):
        return whole
    groups = whole.splitlines()
    half = len(groups) // 2
    return lines(*(groups[half:] if lower else groups[:half]))


def _words_button(table: tuple[int, ...], words: bool, lower: bool) -> Button:
    if words and not lower:
        return Button(say("rules.lower_groups"), control("rules-words", _LOWER, *table))
    return Button(
        say("rules.higher_groups" if words else "rules.in_words"), control("rules-words", "ranking", *table)
    )


async def _named(request: Request, tables: RunningTables, pressed: Control, place: int) -> Scene | None:
    """A control's table is its last argument. The rules can always be read, even once it has closed."""
    if len(pressed.args) <= place:
        return await own_game(request, tables)
    try:
        live = await table_named(request, tables, ONION, Control(pressed.verb, pressed.args[place:]))
    except (Refusal, StorageFailure):
        return None
    return seen_by(request, tables, live)


def _card_in_question(view: RoundView) -> Special | None:
    decision = view.own.decision if view.own else None
    if decision is None:
        return None
    if decision.ask in (Ask.FOOL, Ask.DECLARE, Ask.LAST_WORD):
        return next(one.declaration.power.special for one in decision.options if one.declaration)
    return _CARD_ASKED_ABOUT.get(decision.ask)


async def _find(
    request: Request, game: Scene | None, typed: str, *, words: bool = False, lower: bool = False
) -> Screen:
    topic = next(iter(matching(_PAGE_FOR.get(typed, typed))), None)
    words = words or await request.wants_words()
    if topic in BOARD_TOPICS:
        return rules_pages.page(*BOARD_TOPICS[topic], words=words)
    variant = Variant.of(game.view, game.table_id) if game else Variant()
    # A phone has room for only one of the two.
    note, where = (None, as_played(game) if game else None) if topic else (say("rules.unknown"), None)
    return page(variant, topic or TOPICS[0], words=words, lower=lower, note=note, where=where)


async def show(request: Request, tables: RunningTables, typed: str | None) -> None:
    await request.reply(await _find(request, await own_game(request, tables), typed or ""))


async def open_at(tables: RunningTables, request: Request, pressed: Control) -> None:
    game, topic = await _named(request, tables, pressed, 1), pressed.text(0)
    # A public button cannot name the card, since only its holder may know what is being asked.
    if game and game.view.round and topic == game.round.phase:
        topic = _card_in_question(game.round) or topic
    await request.reply(await _find(request, game, topic))


async def turn_to_chosen(tables: RunningTables, request: Request, pressed: Control) -> None:
    game = await _named(request, tables, pressed, 0)
    await request.update(await _find(request, game, "".join(request.values)))


async def turn_to_named(tables: RunningTables, request: Request, pressed: Control) -> None:
    await request.turn_to(await _find(request, await _named(request, tables, pressed, 1), pressed.text(0)))


async def ranking_in_words(tables: RunningTables, request: Request, pressed: Control) -> None:
    game = await _named(request, tables, pressed, 1)
    await request.update(await _find(request, game, "ranking", words=True, lower=pressed.text(0) == _LOWER))


def handlers(tables: RunningTables) -> Handlers:
    by_verb = {
        "rules": open_at,
        "rules-topic": turn_to_chosen,
        "rules-page": turn_to_named,
        "rules-words": ranking_in_words,
    }
    return {verb: partial(handler, tables) for verb, handler in by_verb.items()}
