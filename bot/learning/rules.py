"""`/cmo rules`, the Rules buttons and `/cmo help`."""

from collections.abc import Awaitable, Mapping
from functools import partial

from bot.boards import rules_pages
from bot.discord_io.request import Request
from bot.discord_io.routing import Handlers
from bot.learning.index import BOARD_TOPICS, FEATURES, matching
from bot.learning.pages import TOPICS, Edition, title
from bot.learning.ranking import chart
from bot.tables.live import AnyTable
from bot.tables.requests import Meant, table_meant, table_named
from bot.tables.running import RunningTables
from bot.ui.controls import Control, control
from bot.ui.screens import Button, Choice, Menu, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.database import StorageFailure
from engine.cards import Special
from engine.refusal import Refusal
from engine.round.actions import Ask
from engine.round.state import Phase
from engine.table.game import ONION
from engine.table.view import TableView, view

_PAGE_FOR: Mapping[str, str] = {
    Phase.EXTRAS: "second-deal",
    Phase.LAYING: "groups",
    Phase.COMPARISON: "showdown",
    Phase.OVER: "showdown",
    Special.FATE: "lady",
    Special.ELEPHANTS: "atuin",
}
_CARD_ASKED_ABOUT = {Ask.PICK: Special.LADY, Ask.REVEAL: Special.ARCHCHANCELLOR}
_SEE_ALSO = {"overview": "groups", "groups": "ranking", "showdown": "ranking", "fool": "ranking"}


def page(edition: Edition, topic: str, *, words: bool, note: str | None = None) -> Screen:
    table = () if edition.table_id is None else (edition.table_id,)
    listed = (one for one in TOPICS if one == topic or edition.plays(one))
    is_ranking, other = topic == "ranking", _SEE_ALSO.get(topic)
    return screen(
        lines(
            note,
            f"### {title(topic)}",
            None if edition.plays(topic) else say("rules.not_played"),
            edition.text(topic),
            say("rules.foolish") if is_ranking and edition.fool_declared else None,
        ),
        chart(edition, words=words) if is_ranking else None,
        say("rules.as_played")
        if table and edition.plays(topic) and topic not in ("house", *FEATURES)
        else None,
        *rows(
            [
                Button(title(other), control("rules-page", other, *table)) if other else None,
                Button(say("rules.in_words"), control("rules-words", topic, *table))
                if is_ranking and not words
                else None,
            ]
        ),
        Menu(
            say("rules.choose"),
            control("rules-topic", *table),
            tuple(Choice(title(one), one) for one in listed),
        ),
    )


async def _seen(request: Request, finding: Awaitable[AnyTable]) -> tuple[Edition, TableView | None]:
    """The rules can always be read: with no table to fit, they are the usual ones."""
    try:
        live = await finding
    except (Refusal, StorageFailure):
        return Edition(), None
    player = live.player_of(request.user_id)
    seen = view(live.table, player.id if player else None)
    return Edition.of(seen, live.id), seen


async def _named(
    request: Request, tables: RunningTables, pressed: Control, place: int
) -> tuple[Edition, TableView | None]:
    """A control's table is its last argument. One without is taken to be about the channel's."""
    if len(pressed.args) <= place:
        return await _seen(request, table_meant(request, tables, ONION, Meant.PUBLIC))
    return await _seen(
        request, table_named(request, tables, ONION, Control(pressed.verb, pressed.args[place:]))
    )


def _card_in_question(table: TableView | None) -> Special | None:
    decision = table.round.own.decision if table and table.round and table.round.own else None
    if decision is None:
        return None
    if decision.ask in (Ask.FOOL, Ask.DECLARE, Ask.LAST_WORD):
        return next(one.declaration.power.special for one in decision.options if one.declaration)
    return _CARD_ASKED_ABOUT.get(decision.ask)


async def _find(request: Request, edition: Edition, typed: str) -> Screen:
    topic, words = next(iter(matching(_PAGE_FOR.get(typed, typed))), None), await request.wants_words()
    if topic in BOARD_TOPICS:
        return rules_pages.page(*BOARD_TOPICS[topic], words=words)
    return page(edition, topic or TOPICS[0], words=words, note=None if topic else say("rules.unknown"))


async def show(request: Request, tables: RunningTables, typed: str | None) -> None:
    edition, _ = await _seen(request, table_meant(request, tables, ONION, Meant.PUBLIC))
    await request.reply(await _find(request, edition, typed or ""))


async def open_at(tables: RunningTables, request: Request, pressed: Control) -> None:
    edition, table = await _named(request, tables, pressed, 1)
    topic = pressed.text(0)
    # A public button cannot name the card, since only its holder may know what is being asked.
    if table and table.round and topic == table.round.phase:
        topic = _card_in_question(table) or topic
    await request.reply(await _find(request, edition, topic))


async def turn_to_chosen(tables: RunningTables, request: Request, pressed: Control) -> None:
    edition, _ = await _named(request, tables, pressed, 0)
    await request.update(await _find(request, edition, "".join(request.values)))


async def turn_to_named(tables: RunningTables, request: Request, pressed: Control) -> None:
    edition, _ = await _named(request, tables, pressed, 1)
    await request.update(await _find(request, edition, pressed.text(0)))


async def ranking_in_words(tables: RunningTables, request: Request, pressed: Control) -> None:
    edition, _ = await _named(request, tables, pressed, 1)
    await request.update(page(edition, "ranking", words=True))


async def show_help(request: Request) -> None:
    learn = Button(say("rules.tutorial_button"), control("tutorial"), Tone.MAIN)
    read = Button(say("rules.rules_button"), control("rules", TOPICS[0]))
    await request.reply(screen(say("rules.help"), *rows([learn, read])))


def handlers(tables: RunningTables) -> Handlers:
    by_verb = {
        "rules": open_at,
        "rules-topic": turn_to_chosen,
        "rules-page": turn_to_named,
        "rules-words": ranking_in_words,
    }
    return {verb: partial(handler, tables) for verb, handler in by_verb.items()}
