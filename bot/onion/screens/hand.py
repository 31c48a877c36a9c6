"""A player's own hand: the same screen by DM and as My hand in the channel."""

from bot.onion.pictures.hand import HandPicture
from bot.onion.pictures.model import Cluster, Face
from bot.onion.screens import faces, moves, result, situation
from bot.onion.screens.cards import arrangement_lines, kind_name
from bot.onion.screens.scene import Scene
from bot.onion.screens.table import rules_button
from bot.ui.screens import Accent, Block, Button, Divider, Image, Screen, Tone, lines, rows, screen
from bot.ui.text import say
from data.ids import NO_SERVER
from engine import advice
from engine.game import Status
from engine.money import money
from engine.round.actions import Ask, Decision
from engine.round.magic import Declaration, Timing
from engine.round.play import TURNS
from engine.round.state import SHOWDOWN_PHASES, Phase
from engine.round.view import OwnView
from engine.scoring import Arrangement, lay


def hand(scene: Scene, *, in_channel: bool) -> Screen:
    table = scene.view
    # A DM belongs to its round and keeps the result. My hand follows the table back to the lobby.
    moved_on = in_channel and table.status is Status.LOBBY
    me = table.round.own if table.round and not moved_on else None
    if me is None:
        return _no_hand(scene)
    decision = me.decision if table.chosen is None else None
    return screen(
        lines(
            say("hand.heading", number=scene.round.number),
            None if in_channel else _which_table(scene),
            say("hand.lacking", permissions=scene.lacking) if scene.lacking else None,
        ),
        *own_cards(scene, me),
        Divider(),
        *(_question(scene, me, decision) if decision else [_status(scene, me, in_channel)]),
        _plans(scene, me),
        *rows(_standing_buttons(scene, me, decision)),
        *rows(_footer(scene, decision, in_channel)),
        accent=Accent.TURN if decision else Accent.RESULT if scene.round.result else Accent.PLAIN,
    )


def own_cards(scene: Scene, me: OwnView) -> list[Block | None]:
    arrangement = _arrangement(scene, me)
    return [None if scene.words else _picture(scene, me, arrangement), _cards(scene, me, arrangement)]


def _no_hand(scene: Scene) -> Screen:
    table = scene.view
    member = table.member(table.viewer)
    if table.closing:
        return screen(lines(say(f"lobby.closing.{table.closing}"), _which_table(scene)))
    if member is None:
        join = Button(say("lobby.button.join"), scene.control("join"), Tone.MAIN)
        return screen(say("hand.not_seated"), *rows([join]))
    back = Button(say("hand.button.back"), scene.control("back"), Tone.GOOD) if member.away else None
    leave = Button(say("lobby.button.leave"), scene.control("leave"))
    return screen(say("hand.away" if member.away else "hand.seated"), *rows([back, leave]))


def _which_table(scene: Scene) -> str:
    key = "hand.practice_table" if scene.server_id == NO_SERVER else "hand.which_table"
    return say(key, table=scene.table_id, channel=scene.channel_id)


def _arrangement(scene: Scene, me: OwnView) -> Arrangement | None:
    """None where the house rule is that players find their own groups."""
    view = scene.round
    if view.showdown and not view.seat(me.player).folded and view.ask is not Ask.PICK:
        return view.showdown.hand(me.player).arrangement
    if not view.rules.by_hand:
        return advice.best_so_far(view)
    return lay(me.laid, me.hand, view.deck, view.magic.effects_for(me.player)) if me.laid else None


def _picture(scene: Scene, me: OwnView, arrangement: Arrangement | None) -> Image:
    private = me.hidden if len(me.hidden) < len(me.hand) else ()
    if arrangement:
        clusters = faces.clusters(arrangement, private=private)
    else:
        clusters = (Cluster("", tuple(Face(card, private=card in private) for card in me.hand)),)
    rules = scene.round.rules
    return Image(
        HandPicture(rules.deck, rules.discworld_suits, clusters), say("hand.alt", count=len(me.hand))
    )


def _cards(scene: Scene, me: OwnView, arrangement: Arrangement | None) -> str:
    listed = (
        arrangement_lines(arrangement, scene.style, scene.words) if arrangement else [scene.cards(me.hand)]
    )
    partly_hidden = 0 < len(me.hidden) < len(me.hand)
    return lines(
        *listed,
        say("hand.hidden", cards=scene.cards(me.hidden)) if partly_hidden else None,
        situation.in_force(scene),
    )


def _question(scene: Scene, me: OwnView, decision: Decision) -> list[Block]:
    view = scene.round
    others = [seat for seat in view.still_in if seat.player != me.player]
    money_line = say(
        "hand.money", pot=money(view.pot), purse=money(view.seat(me.player).purse), count=len(view.still_in)
    )
    planned = scene.view.intent.declarations if scene.view.intent else ()
    options = tuple(option for option in decision.options if option.declaration not in planned)
    prompt = say(f"hand.ask.{situation.ask_key(view, decision.ask)}", **situation.facing(view))
    text = lines(
        *(
            say("hand.opponent", name=scene.names(seat.player), cards=situation.face_up(scene, seat))
            for seat in others
            if seat.shown
        ),
        money_line if view.rules.gambling else None,
        _leader(scene) if decision.ask is Ask.LAST_WORD else None,
        prompt,
        say("table.clock", countdown=scene.countdown) if scene.countdown else None,
        *(_declaration(scene, me, decision, option.declaration) for option in options if option.declaration),
    )
    return [text, *moves.controls(scene, Decision(decision.id, decision.ask, decision.on_turn, options))]


def _leader(scene: Scene) -> str:
    assert scene.round.showdown is not None
    best = scene.round.showdown.hands[0]
    return say("hand.leader", name=scene.names(best.player), groups=_kinds(best.arrangement))


def _kinds(arrangement: Arrangement) -> str:
    return ", ".join(kind_name(group.kind) for group in arrangement.groups) or say("result.no_group")


def _declaration(scene: Scene, me: OwnView, decision: Decision, declaration: Declaration) -> str:
    view = scene.round
    notes = [say(f"moves.declare.{declaration}.does")]
    if not view.rules.by_hand:
        before = _kinds(advice.best_so_far(view))
        after = _kinds(advice.best_so_far(view, view.magic.after(declaration, me.player)))
        if after != before:
            notes.append(say("hand.would_become", groups=after))
        if declaration.power.timing is Timing.HANDS_UP:
            notes.append(say("hand.automatic"))
    if decision.ask in TURNS:
        notes.append(say("hand.keeps_turn"))
    return say("hand.declaration", label=say(f"moves.declare.{declaration}.label"), does=" ".join(notes))


def _status(scene: Scene, me: OwnView, in_channel: bool) -> str:
    view, member = scene.round, scene.view.member(me.player)
    if view.result:
        status = result.for_player(scene, me.player)
    elif view.seat(me.player).folded:
        status = say("hand.folded")
    else:
        # A DM is not edited for other players' moves, so it must not say what they would outdate.
        status = situation.whose_turn(scene).partition("\n")[0] if in_channel else say("hand.waiting")
    return lines(status, say("hand.away") if member and member.away else None)


def _has_plans(scene: Scene) -> tuple[bool, ...]:
    intent = scene.view.intent
    if intent is None:
        return ()
    answered = intent.answer is not None and scene.view.chosen is not None
    return answered, bool(intent.declarations), intent.budget is not None, intent.bet_nothing


def _plans(scene: Scene, me: OwnView) -> str:
    intent, chosen = scene.view.intent, scene.view.chosen
    if intent is None or scene.round.seat(me.player).folded:
        return ""
    answered = me.decision and chosen and intent.answer and moves.label(scene, me.decision, chosen)
    budget = "hand.plan.budget" if intent.budget else "hand.plan.free"
    return lines(
        *(say("hand.plan.declare", label=say(f"moves.declare.{one}.label")) for one in intent.declarations),
        say("hand.plan.answer", label=answered) if answered else None,
        say(budget, amount=money(intent.budget)) if intent.budget is not None else None,
        say("hand.plan.bet_nothing") if intent.bet_nothing else None,
    )


def _standing_buttons(scene: Scene, me: OwnView, decision: Decision | None) -> list[Button | None]:
    view, intent = scene.round, scene.view.intent
    if intent is None or view.result or view.seat(me.player).folded:
        return []
    number = view.number
    betting_ahead = view.rules.gambling and view.phase not in SHOWDOWN_PHASES and view.seat(me.player).purse
    buttons: list[Button | None] = []
    if betting_ahead and not (decision and view.phase is Phase.DRAW):
        if me.player == view.dealer and not intent.bet_nothing:
            buttons.append(Button(say("hand.button.bet_nothing"), scene.control("nobet", number)))
        if intent.budget is None:
            buttons.append(Button(say("hand.button.free"), scene.control("free", number)))
        buttons.append(Button(say("hand.button.budget"), scene.control("upto", number)))
    if any(_has_plans(scene)):
        buttons.append(Button(say("hand.button.withdraw"), scene.control("withdraw", number)))
    return buttons


def _footer(scene: Scene, decision: Decision | None, in_channel: bool) -> list[Button | None]:
    table = scene.view
    member = table.member(table.viewer)
    away = member is not None and member.away and table.status is not Status.CLOSED
    can_get_ready = member is not None and table.status is Status.BETWEEN and member.player not in table.ready
    return [
        Button(say("hand.button.back"), scene.control("back"), Tone.GOOD) if away else None,
        Button(say("lobby.button.ready"), scene.control("ready", table.number), Tone.MAIN)
        if can_get_ready and not away
        else None,
        Button(say("hand.button.hint"), scene.control("hint")) if decision and scene.options.hints else None,
        Button(say("hand.button.refresh"), scene.control("refresh"))
        if in_channel
        else Button(say("hand.button.table"), scene.link),
        rules_button(scene.round.phase),
    ]
