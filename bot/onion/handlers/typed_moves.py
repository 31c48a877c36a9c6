"""`/cmo play`: a move, picked or typed, or the label of anything on the hand or the table."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec import structs

from bot.discord_io.request import Request
from bot.onion.actions import read_action_code
from bot.onion.handlers import ahead, playing, requests
from bot.onion.handlers.requests import AtTable, scene_of
from bot.onion.screens import moves, notices
from bot.onion.screens.ahead import next_answers, typeable
from bot.onion.screens.cards import card_error_text
from bot.onion.screens.scene import Scene, scene_for
from bot.onion.typed import (
    LONGEST_TYPED,
    MoveWithDoubtfulCard,
    TypedReason,
    as_labelled,
    bare,
    is_a_move,
    is_in_own_words,
    plain,
    read_typed_action,
    says,
)
from bot.tables.game import Game, Snapshot
from bot.tables.live import LiveTable
from bot.tables.requests import handle_at, handle_here, table_meant, table_named
from bot.tables.running import RunningTables
from bot.ui.controls import PREFIX, Control, control, read_control
from bot.ui.names import inert
from bot.ui.refusals import BotReason, refusal_text
from bot.ui.screens import Button, Screen, lines, rows, screen, units
from bot.ui.text import ENGLISH, in_language, language, money, say
from data.database import StorageFailure
from data.ids import TableId
from data.records import history
from data.tables import last_private_game
from engine.cards import DECKS
from engine.reading import CardError
from engine.refusal import Reason, Refusal
from engine.round.actions import Action, Ask, Decision, Move, Option
from engine.table.game import ONION
from engine.table.state import Table
from engine.table.turns import DecisionId
from engine.values import PlayerId

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
_MOVE_VERBS = ("play", "fold", "done", "declare")
_BACKING_OUT = ("refresh", "unstop")
_PLAYS_SEARCHED = 20

Press = Callable[[Request, str], Awaitable[None]]
"""Does what pressing the control with this id does."""


async def play(request: Request, tables: RunningTables, press: Press, text: str) -> None:
    if closed := await _to_play_again(request, tables, text):
        await press(request, str(control("rematch", closed)))
        return
    if not text.startswith(PREFIX):
        await handle_here(request, tables, ONION, partial(_typed, tables, press, text))
        return
    # Anyone can type an id, so it is only ever taken for a move.
    picked = read_control(text)
    decision_id, action = playing.answering(picked), read_action_code(picked.text(3))
    live: LiveTable[Table] = await table_named(request, tables, ONION, picked)
    await handle_at(
        request, tables, live, lambda at_table: playing.act_with_care(at_table, decision_id, action)
    )


async def _to_play_again(request: Request, tables: RunningTables, text: str) -> TableId | None:
    """The closed table whose button the text names. Someone seated here has no such button."""
    rematch, play_again = (says(bare(text), key) for key in ("lobby.button.rematch", "hand.button.rematch"))
    here = tables.service.in_channel(request.channel_id, ONION)
    if not (rematch or play_again) or (here and here.seats(request.user_id)):
        return None
    async with request.db.read() as session:
        private = await last_private_game(session, request.user_id, ONION) if play_again else None
        past = (
            []
            if request.in_dm
            else await history.in_channel(
                session, request.server_id, request.channel_id, None, history.NEWEST, _PLAYS_SEARCHED
            )
        )
    # After a restart, only the history knows which table was here.
    played = (
        one.table_id for one in past if one.game == ONION and not tables.service.is_running(one.table_id)
    )
    return private or tables.service.last_closed_in(request.channel_id, ONION) or next(played, None)


async def _typed(tables: RunningTables, press: Press, text: str, at_table: AtTable) -> None:
    scene = scene_of(at_table)
    on_screen = partial(_shown, tables.of(at_table.live).game, at_table.snapshot, at_table.player.id)
    shown = on_screen()
    target = _labelled(text, at_table, scene, shown)
    for other in [] if target else await _other_languages(at_table.request, scene, text):
        with in_language(other):
            target = target or _labelled(text, at_table, scene_of(at_table), on_screen())
    if isinstance(target, ahead.TypedChoice):
        await target.make(at_table)
    elif target and target.verb == "declare":
        await playing.act_with_care(at_table, playing.answering(target), read_action_code(target.text(3)))
    elif target:
        await press(at_table.request, str(target))
    elif says(bare(text), "typed.button.withdraw"):
        raise Refusal(TypedReason.NOTHING_TO_WITHDRAW)
    elif not scene.options.hints and says(bare(text), "hand.button.hint"):
        raise playing.no_hints(at_table)
    else:
        await _move(at_table, scene, text, shown)


def _labelled(
    text: str, at_table: AtTable, scene: Scene, shown: list[Button]
) -> Control | ahead.TypedChoice | None:
    # The button that confirms a declaration has the label of the one that asked for it, so it comes first.
    answers = requests.answers(at_table)
    return (
        _yes_or_no(text, answers)
        or _named(text, [*answers, *shown, *_confirmations(scene)])
        or _bought_ahead(text, scene, shown)
        or ahead.with_own_amount(scene, text)
    )


async def _other_languages(request: Request, scene: Scene, text: str) -> list[str]:
    """Those whose label the text may be: English, and the one that the table is shown in.

    Each costs a making of the screens, so a move is spared those that it cannot need.
    """
    if language() != ENGLISH and is_in_own_words(text):
        return []
    is_move = is_a_move(text, DECKS[scene.view.rules.deck])
    shared = ENGLISH if is_move else await request.language_for(public=True)
    return [one for one in dict.fromkeys((ENGLISH, shared)) if one != language()]


async def _move(at_table: AtTable, scene: Scene, text: str, shown: list[Button]) -> None:
    try:
        decision = _decision_for(scene, text)
        action = read_typed_action(text, decision, scene.round.deck)
    except MoveWithDoubtfulCard as doubt:
        await at_table.request.reply(_which_cards(scene, decision, doubt))
        return
    except CardError as error:
        why = inert(card_error_text(error))
    except Refusal as refusal:
        nearest = [one.label for one in shown if _mentions(one.label, text)][:3]
        if nearest and refusal.reason in (BotReason.MOVE_UNREADABLE, Reason.NOT_IN_ROUND):
            why = say("typed.nearest", labels=" · ".join(nearest))
        elif refusal.reason is Reason.NOT_YOUR_TURN and (usual := next_answers(scene)[0]):
            why = lines(
                refusal_text(refusal), say("typed.ahead", labels=" · ".join(one.label for one in usual))
            )
        else:
            raise
    else:
        why = _not_held(scene, decision, action)
        if not why:
            await playing.act_with_care(at_table, DecisionId(scene.round.number, decision.id), action)
            return
    await at_table.request.reply(notices.refused(scene, why))


def _which_cards(scene: Scene, decision: Decision, doubt: MoveWithDoubtfulCard) -> Screen:
    question = inert(card_error_text(doubt))
    actions = (Action(doubt.move, cards=cards) for cards in doubt.readings)
    # In symbols, since several cards in words would not fit on a button.
    label = partial(moves.label, structs.replace(scene, words=False), decision)
    buttons = [
        Button(label(one), moves.play_control(scene, decision, one))
        for one in actions
        if not _not_held(scene, decision, one)
    ]
    return screen(question, *rows(buttons)) if buttons else notices.refused(scene, question)


def _decision_for(scene: Scene, text: str) -> Decision:
    view = scene.view.round
    if view is None or view.own is None or view.result:
        raise Refusal(Reason.NOT_IN_ROUND)
    if decision := scene.decision:
        return decision
    if not is_a_move(text, view.deck):
        raise Refusal(BotReason.MOVE_UNREADABLE)
    raise Refusal(Reason.NOT_IN_ROUND if view.seat(view.own.player).folded else Reason.NOT_YOUR_TURN)


def _not_held(scene: Scene, decision: Decision, action: Action) -> str:
    option = decision.option(action.move)
    held = option.cards if option else ()
    missing = tuple(card for card in action.cards if card not in held)
    return say("typed.not_held", cards=scene.cards(missing), held=scene.cards(held)) if missing else ""


async def suggestions(request: Request, tables: RunningTables, typed: str) -> list[tuple[str, str]]:
    """Labels and values for the text so far. Discord may send back either, so both mean the same."""
    try:
        live = await table_meant(request, tables, ONION)
    except (Refusal, StorageFailure):
        return []
    player = live.player_of(request.user_id)
    if player is None:
        return []
    running = tables.of(live)
    scene = scene_for(running.updates.snapshot, player.id)
    shown = _shown(running.game, running.updates.snapshot, player.id)
    others = [one.label for one in shown if _target(one).verb not in _MOVE_VERBS]
    spelled_out = [label for label in others if plain(label) in (plain(typed), as_labelled(typed))]
    with suppress(Refusal):
        if choice := ahead.with_own_amount(scene, typed):
            spelled_out.append(choice.label)
    first, every = [(label, label) for label in spelled_out], [(label, label) for label in others]
    if decision := scene.decision:
        suggest = partial(_suggestion, scene, decision)
        every = [*map(suggest, _actions(scene, decision)), *every]
        with suppress(Refusal, CardError):
            action = read_typed_action(typed, decision, scene.round.deck)
            decision.check(action)
            first.append(suggest(action))
    found = [*first, *(one for one in every if _mentions(one[0], typed))]
    return list(dict.fromkeys(found or every))[:MOST_SUGGESTIONS]


def _shown(game: Game[Table], snapshot: Snapshot[Table], player: PlayerId) -> list[Button]:
    """The controls on the player's own screens, and every choice ahead. Of two with one label, the hand's."""
    scene, screens = scene_for(snapshot, player), [game.own_screen(snapshot, player, in_channel=True)]
    if not snapshot.record.private:
        screens.append(game.table(snapshot))
        if scene.view.round and scene.view.round.result:
            screens.append(game.result(snapshot))
    by_label: dict[str, Button] = {}
    for button in (*(one for shown in screens for one in shown.controls), *typeable(scene)):
        by_label.setdefault(plain(button.label), button)
    return list(by_label.values())


def _confirmations(scene: Scene) -> list[Button]:
    """The answers to the questions that a fold or an empty hand may meet."""
    decision = scene.decision
    if decision is None:
        return []
    asked: list[Screen] = []
    if decision.option(Move.FOLD):
        asked.append(notices.confirm(scene, "fold", moves.play_control(scene, decision, Action(Move.FOLD))))
    if decision.option(Move.DONE) and not decision.option(Move.CLEAR):
        asked.append(notices.nothing_laid(scene, moves.play_control(scene, decision, Action(Move.DONE))))
    return [button for question in asked for button in question.controls]


def _yes_or_no(text: str, answers: list[Button]) -> Control | None:
    said, targets = bare(text), [_target(one) for one in answers]
    if says(said, "typed.yes"):
        return next((one for one in targets if one.verb not in (*_BACKING_OUT, "rules")), None)
    return (
        next((one for one in targets if one.verb in _BACKING_OUT), None) if says(said, "typed.no") else None
    )


def _named(text: str, shown: list[Button]) -> Control | None:
    for wanted in (plain(text[: LONGEST_TYPED + 1]), plain(bare(text)), as_labelled(text)):
        labelled = (one for one in shown if plain(one.label) == wanted)
        called = (one for one in shown if says(wanted, f"typed.button.{_target(one).verb}"))
        # "Match any, up to 20c" is also known by its first words.
        begun = (
            one for one in shown if _target(one).verb == "reply" and plain(one.label.split(",")[0]) == wanted
        )
        if found := [*labelled, *called, *begun]:
            return _target(found[0])
    return None


def _bought_ahead(text: str, scene: Scene, shown: list[Button]) -> Control | None:
    """The words for buying cards are the same before the turn as on it."""
    offered = {_target(one).number(2): _target(one) for one in shown if _target(one).verb == "buy-next"}
    if not offered or ((asked := scene.decision) and asked.ask is Ask.BUY):
        return None
    rules = scene.view.rules
    as_if_asked = Decision(0, Ask.BUY, False, (Option(Move.BUY, rules.stake), Option(Move.TAKE)))
    try:
        return offered.get(read_typed_action(text, as_if_asked, DECKS[rules.deck]).count)
    except (Refusal, CardError):
        return None


def _actions(scene: Scene, decision: Decision) -> Iterator[Action]:
    yield from moves.presets(scene.round, decision)
    for option in decision.options:
        if option.move is Move.BUY:
            yield from (Action(Move.BUY, count=count) for count in range(1, option.counts[1] + 1))
        elif option.move is Move.TURN_UP:
            yield from (Action(Move.TURN_UP, cards=(card,)) for card in option.cards)


def _suggestion(scene: Scene, decision: Decision, action: Action) -> tuple[str, str]:
    label = moves.label(scene, decision, action)
    # Cut short, it could come back as fewer cards.
    if units(label) > LONGEST_SUGGESTION:
        label = moves.label(structs.replace(scene, words=False), decision, action)
    # A bare "Raise 5c" that came back late would also match whatever had been bet since.
    if action.move is Move.RAISE and decision.check(action).price == 0:
        label = say("typed.all_in_cost", move=label, cost=money(action.amount))
    return label, str(moves.play_control(scene, decision, action))


def _mentions(label: str, typed: str) -> bool:
    words = plain(label).split()
    return all(any(word.startswith(begun) for word in words) for begun in plain(typed).split())


def _target(button: Button) -> Control:
    assert isinstance(button.target, Control)
    return button.target
