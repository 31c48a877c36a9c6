"""A player's own hand: the same screen by DM, as My hand in the channel, and as a private game."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from itertools import chain

from msgspec import structs

from bot.onion.screens import (
    ahead,
    endings,
    hand_cards,
    moves,
    news,
    no_hand,
    own_result,
    question,
    situation,
    specials,
)
from bot.onion.screens.modes import screens_of
from bot.onion.screens.scene import Scene, rules_button
from bot.onion.screens.tournament import closing_note, tournament_line
from bot.ui.controls import control
from bot.ui.height import first_within
from bot.ui.menu import apart
from bot.ui.screens import Accent, Block, Button, Screen, Tone, lines, more_menu, rows, screen
from bot.ui.text import say
from data.records.history import NEWEST
from data.table_record import InChannel
from engine.game import Status
from engine.round.actions import Ask, Decision
from engine.round.events import What
from engine.round.magic import Declaration
from engine.round.view import OwnView

TALLEST = 600
"""What a phone shows of a chat."""


class Shortening(IntEnum):
    """What a crowded hand shortens, in order, until it fits a phone. The menu still has all of it."""

    PLANS = auto()
    RULES = auto()
    BUTTONS = auto()
    NEWS = auto()
    SPECIALS = auto()
    NO_SPECIALS = auto()
    PLANS_FOR_NEWS = auto()
    BRIEF_PLANS = auto()


def hand(scene: Scene, *, in_channel: bool) -> Screen:
    table = scene.view
    if scene.private and table.status is not Status.PLAYING:
        return screens_of(scene.mode).between(scene)
    # A DM belongs to its round and keeps the result. My hand follows the table back to the lobby.
    moved_on = in_channel and (table.status is Status.LOBBY or table.viewer in (*table.queue, *table.waiting))
    me = table.round.own if table.round and not moved_on else None
    if me is None:
        return no_hand.no_hand(scene)
    in_dm = not (in_channel or scene.private)
    if scene.round.result:
        return _ended(scene, me, in_dm)
    decision = asked(scene)
    return _asking(scene, me, decision, in_dm) if decision else _waiting(scene, me, in_dm)


def asked(scene: Scene) -> Decision | None:
    """What the viewer has yet to decide, less the declarations that they have already planned."""
    me, intent = scene.round.own, scene.view.intent
    if me is None or me.decision is None or scene.view.chosen is not None:
        return None
    if intent is None or not intent.declarations:
        return me.decision
    options = tuple(option for option in me.decision.options if option.declaration not in intent.declarations)
    return structs.replace(me.decision, options=options)


def own_cards(scene: Scene, me: OwnView) -> list[Block | None]:
    cards = hand_cards.cards(scene, me, hand_cards.others_now(scene.round))
    return [cards, screens_of(scene.mode).in_force(scene, me)]


def _asking(scene: Scene, me: OwnView, decision: Decision, in_dm: bool) -> Screen:
    cards = hand_cards.cards(scene, me, hand_cards.others_now(scene.round))
    actions = moves.presets(scene.round, decision)
    usual, menus = moves.usual_buttons(scene, decision, actions), moves.card_menus(scene, decision)
    others = [*moves.other_moves(scene, decision, actions), ahead.withdraw(scene), ahead.orders_entry(scene)]
    taught = [
        moves.offer(scene, decision, one, actions) for one in actions if _taught(scene, one.declaration)
    ]
    usual += [one for one in taught if one in others]
    others = [one for one in others if one not in taught]
    hint = [Button(say("hand.button.hint"), scene.control("hint"))] if scene.options.hints else []
    declaring = any(one.declaration and not _taught(scene, one.declaration) for one in decision.options)
    prompt, topic = question.prompt(scene, decision), question.rules_topic(decision)
    held = specials.held(scene, me)

    def draw(step: int) -> Screen:
        beside, in_menu = ([], hint) if step >= Shortening.BUTTONS else (hint, [])
        buttons = rows([*usual, *beside])
        controls: list[Block] = [*menus, *buttons] if decision.ask is Ask.LAY else [*buttons, *menus]
        return screen(
            _heading(scene, situation.phase_name(scene.round), in_dm),
            cards,
            lines(
                _news(scene, me, step, in_dm),
                prompt,
                question.figures(scene, me, in_dm=in_dm),
                ahead.chosen(scene, small=True, brief=step >= Shortening.BRIEF_PLANS),
                _rules_in_play(scene, me, held, step),
                None if scene.private else situation.clock(scene),
            ),
            *controls,
            _more(scene, me, [*in_menu, *others], topic, in_dm, special=bool(held), declaring=declaring),
            accent=Accent.TURN,
        )

    return _fitted(draw)


def _waiting(scene: Scene, me: OwnView, in_dm: bool) -> Screen:
    """While a DM asks nothing it is not edited for others' moves, so it leaves out whatever they change."""
    view = scene.round
    folded = view.seat(me.player).folded
    out = say("hand.title.left" if view.has_left(me.player) else "hand.title.out")
    title = out if folded else say("hand.title.waiting")
    seen = hand_cards.others_at_last_move(view) if in_dm else hand_cards.others_now(view)
    cards, held = hand_cards.cards(scene, me, seen), specials.held(scene, me)
    (usual, others), withdraw = ahead.next_answers(scene), ahead.withdraw(scene)
    if usual and not withdraw:
        usual[0] = usual[0].as_main()

    def draw(step: int) -> Screen:
        room = (2 if step >= Shortening.BUTTONS else 3) - bool(withdraw)
        in_menu = [*usual[room:], *others, ahead.orders_entry(scene)]
        return screen(
            _heading(scene, title if in_dm or folded else situation.phase_name(view), in_dm),
            cards,
            lines(
                say("hand.as_they_were") if in_dm and seen else None,
                _news(scene, me, step, in_dm, own_only=in_dm),
                _why_out(scene, me) if folded else None,
                None if in_dm else question.whose_turn(scene),
                None if in_dm else question.figures(scene, me, in_dm=False),
                ahead.chosen(
                    scene, small=step >= Shortening.PLANS or not in_dm, brief=step >= Shortening.BRIEF_PLANS
                ),
                no_hand.sitting_out(scene),
                None if folded else _rules_in_play(scene, me, held, step),
                say("hand.ahead.invite") if usual and step < Shortening.PLANS else None,
            ),
            *rows([no_hand.back_button(scene), *usual[:room], withdraw]),
            _more(scene, me, in_menu, "ranking", in_dm, special=bool(held)),
        )

    return _fitted(draw)


def _fitted(draw: Callable[[int], Screen]) -> Screen:
    fullest = draw(0)
    return first_within(TALLEST, chain([fullest], map(draw, Shortening))) if fullest.image else fullest


def _news(scene: Scene, me: OwnView, step: int, in_dm: bool, *, own_only: bool = False) -> str:
    if step >= Shortening.PLANS_FOR_NEWS and ahead.chosen(scene, small=True):
        return ""
    return (
        news.own_move(scene, me)
        if own_only
        else news.news(scene, me, in_dm=in_dm, brief=step >= Shortening.NEWS)
    )


def _rules_in_play(scene: Scene, me: OwnView, held: Sequence[Declaration], step: int) -> str:
    taught = [one for one in held if _taught(scene, one)]
    others = [one for one in held if one not in taught]
    return lines(
        screens_of(scene.mode).in_force(scene, me, brief=step >= Shortening.RULES),
        specials.summary(scene, me, taught, brief=False),
        None
        if step >= Shortening.NO_SPECIALS
        else specials.summary(scene, me, others, brief=step >= Shortening.SPECIALS),
    )


def _taught(scene: Scene, declaration: Declaration | None) -> bool:
    card = declaration and scene.round.magic.card(declaration)
    return card is not None and card == screens_of(scene.mode).teaching(scene)


def _why_out(scene: Scene, me: OwnView) -> str:
    ways_out = (What.FOLDED, What.LEFT)
    event = next(one for one in scene.round.log if one.player == me.player and one.what in ways_out)
    return say("hand.out_by_clock" if event.by_clock else "hand.out")


def _ended(scene: Scene, me: OwnView, in_dm: bool) -> Screen:
    table = scene.view
    can_get_ready = (
        table.status is Status.BETWEEN and no_hand.will_play(scene) and me.player not in table.ready
    )
    ready = Button(say("lobby.button.ready"), scene.control("ready", table.number), Tone.MAIN)
    choices = [ahead.withdraw(scene), ahead.orders_entry(scene)]
    closed = closing_note(scene) if scene.tournament else say("hand.table_number", table=scene.table_id)
    return screen(
        lines(own_result.outcome(scene, me), _where(scene, in_dm)),
        own_result.all_in_words(scene) if scene.words else hand_cards.cards(scene, me, []),
        lines(no_hand.prospects(scene), endings.for_last_hand(scene), ahead.chosen(scene, small=True)),
        *rows([ready if can_get_ready else None, *no_hand.ways_in(scene)]),
        _more(scene, me, choices, "showdown", in_dm) if not table.closing else closed,
        *rows([endings.rematch(scene, in_dm=in_dm), *no_hand.ways_on(scene)] if table.closing else []),
        accent=Accent.RESULT,
    )


def _heading(scene: Scene, title: str, in_dm: bool) -> str:
    return lines(say("hand.heading", title=title), _where(scene, in_dm))


def _where(scene: Scene, in_dm: bool) -> str:
    where = screens_of(scene.mode).where(scene)
    if in_dm and isinstance(scene.place, InChannel):
        where = say("hand.in_channel", where=where, channel=scene.place.channel_id)
    stopping = scene.private and scene.view.stopping
    return lines(
        where,
        tournament_line(scene),
        say("hand.private.stopping") if stopping else None,
        say("hand.leaving") if scene.view.leaving else None,
        say("hand.lacking", permissions=scene.lacking) if scene.lacking else None,
    )


def _leave_after(scene: Scene) -> Button | None:
    """A slow table deals again while its players are away, and leaving then would cost an ante."""
    table = scene.view
    slow = scene.options.slow and not (scene.private or scene.tournament)
    if not slow or table.status is not Status.PLAYING or table.ending or not table.member(table.viewer):
        return None
    label = say("hand.button.stay_after" if table.leaving else "hand.button.leave_after")
    return Button(label, scene.control("leave-after", table.number, int(not table.leaving)))


def _past_rounds() -> Button:
    return apart(Button(say("hand.button.past"), control("history", "mine", NEWEST)))


def _more(
    scene: Scene,
    me: OwnView,
    first: Sequence[Button | None],
    topic: str,
    in_dm: bool,
    *,
    special: bool = False,
    declaring: bool = False,
) -> Block:
    def choice(key: str, verb: str) -> Button:
        return Button(say(f"hand.button.{key}"), scene.control(verb))

    table, private = scene.view, scene.private
    # At a slow table the last result may have come and gone while they were away.
    missed_result = scene.options.slow and not private and table.number > 1
    return more_menu(
        say("hand.more_declaring" if declaring else "hand.more"),
        scene.table_id,
        [
            *first,
            choice("specials", "specials") if special else None,
            None if scene.words else choice("words", "hand-words"),
            rules_button(topic, scene.table_id),
            _past_rounds() if missed_result else None,
            None if in_dm else choice("refresh", "refresh"),
            *(screens_of(scene.mode).last_in_menu(scene) if private else ()),
            _leave_after(scene),
            choice("leave", "leave") if not private and table.member(me.player) else None,
        ],
    )
