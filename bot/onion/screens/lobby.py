"""The table when no round is being played: the lobby, the pause between rounds, and the closing."""

from collections.abc import Iterator

from msgspec import structs

from bot.onion import choices
from bot.onion.screens import challenge, notices, seats, situation
from bot.onion.screens.scene import Scene, rules_button
from bot.onion.screens.terms import amounts, terms_of, terms_summary
from bot.tables.opening import SEE_TABLE, call_button
from bot.ui.controls import control
from bot.ui.copies import copy_table_button
from bot.ui.height import PHONE, first_within
from bot.ui.menu import WayOn, menu_button
from bot.ui.refusals import refusal_text
from bot.ui.screens import Accent, Block, Button, Divider, Screen, Tone, lines, rows, screen
from bot.ui.text import listed, money, say, signed_money
from engine.computer.characters import CHARACTERS
from engine.game import Closing, Status
from engine.refusal import Reason, Refusal
from engine.round.state import Phase, Stage, stages
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.table.accounts import RefundCause
from engine.table.state import STANDINGS_SHOWN, Member, Tally
from engine.values import is_computer

QUICKEST, SLOWEST = 6, 12
"""The seconds that a person takes over a decision, spread evenly."""
COMPUTER = 1
BETS_TAKEN = 0.25
"""Of the chances to raise or make an extra bet."""


def round_seconds(rules: Rules, people: int, computers: int) -> float:
    """About how long a round takes, if no one folds or chooses ahead."""
    seats = people + computers
    everyone = _together(people, computers)
    one = (people * _together(1, 0) + computers * _together(0, 1)) / seats
    # The Dealer is as likely to be one seat as another.
    others = (
        people * _together(people - 1, computers) + computers * _together(people, computers - 1)
    ) / seats
    dealer_answers = one * (1 - (1 - BETS_TAKEN) ** (seats - 1))

    def seconds(stage: Stage) -> float:
        match stage.phase:
            case Phase.BETTING:
                return one + others + dealer_answers * stage.raises
            case Phase.SECOND_DEAL | Phase.EXTRAS if not rules.gambling:
                return 0
            case Phase.SECOND_DEAL:
                # Cards can be chosen ahead, but extra bets go round in turn.
                return others + (others if rules.all_at_once else one * (seats - 1))
            case Phase.EXTRAS:
                return dealer_answers
            case Phase.DECLARING if rules.by_hand:
                return 3 * everyone
        # The draw, or reading the Showdown.
        return everyone

    return sum(map(seconds, stages(rules)))


def _together(people: int, computers: int) -> float:
    """A question put to them all at once waits for the slowest."""
    if people > 0:
        return QUICKEST + (SLOWEST - QUICKEST) * people / (people + 1)
    return COMPUTER * computers


def lobby(scene: Scene) -> Screen:
    if scene.view.unanswered:
        return challenge.challenge(scene)
    return first_within(PHONE, _ever_shorter(scene))


def _ever_shorter(scene: Scene) -> Iterator[Screen]:
    yield _lobby(scene, roomy=True)
    yield _lobby(scene, roomy=False)
    # A line each: the bullets and scores go, and those lines say already who is sitting out.
    yield _lobby(structs.replace(scene, names=scene.names.brief()), roomy=False, terse=True)


def _lobby(scene: Scene, *, roomy: bool, terse: bool = False) -> Screen:
    table = scene.view
    agreeing = bool(table.yet_to_agree)
    can_deal = (
        sum(not one.away and one.player not in table.yet_to_agree for one in table.members) >= MIN_PLAYERS
    )
    main = "agree" if agreeing else "deal" if can_deal else "join"

    most = MIN_PLAYERS if table.guest else MAX_PLAYERS
    someone_away = any(member.away for member in table.members)

    def tone(name: str) -> Tone:
        return Tone.MAIN if name == main else Tone.PLAIN

    return screen(
        lines(say("lobby.heading"), terms_summary(terms_of(scene))),
        *([] if table.guest else _paces(scene, roomy=roomy)),
        Divider() if roomy else None,
        lines(
            say("lobby.players", count=len(table.members), most=most),
            *(_member(scene, member, terse=terse) for member in table.members),
        ),
        seats.queue_line(scene),
        say("lobby.dearer") if agreeing else why_paused(scene) if table.number and not terse else None,
        say("lobby.way_back") if someone_away else None,
        notices.lobby_clock(scene),
        *rows(
            [
                seats.agree_button(scene) if agreeing else None,
                seats.join_button(scene, tone("join")) if someone_away or not table.guest else None,
                _button(scene, "deal", tone("deal")) if can_deal or not table.guest else None,
                _button(scene, "computer") if len(table.members) < most else None,
            ]
        ),
        *rows(_while_waiting(scene)),
        *rows(
            [
                _button(scene, "leave"),
                _button(scene, "manage"),
                rules_button("overview", scene.table_id),
                copy_table_button(scene.table_id),
            ]
        ),
        say("lobby.consent"),
        accent=Accent.FELT,
    )


def why_paused(scene: Scene) -> str:
    if away := seats.sitting_out(scene):
        return say("lobby.paused", count=len(away), names=listed(map(scene.names.brief(), away)))
    return say("lobby.too_few")


def _people(scene: Scene) -> int:
    return sum(not is_computer(member.player) and not member.away for member in scene.view.members)


def _is_slow(scene: Scene) -> bool:
    return scene.options.slow


def _while_waiting(scene: Scene) -> list[Button | None]:
    if scene.view.guest or not scene.mode.wallets:
        return []
    alone = _people(scene) < MIN_PLAYERS
    return [
        call_button(scene.table_id) if scene.calls and _people(scene) < MAX_PLAYERS else None,
        seats.play_meanwhile() if alone else None,
        Button(say("lobby.button.go_slow"), scene.control("stay-open"))
        if alone and not _is_slow(scene)
        else None,
    ]


def between(scene: Scene) -> Screen:
    table, number = scene.view, scene.view.number + 1
    if table.last_round is None:
        heading = say("lobby.next_heading", number=number)
    else:
        key = "lobby.next_is_last" if number == table.last_round else "lobby.next_of"
        heading = say(key, number=number, last=table.last_round)
    return screen(
        lines(heading, situation.next_deal(scene)),
        lines(*(_member(scene, member) for member in table.members)),
        lines(
            seats.queue_line(scene),
            say("lobby.dearer") if table.yet_to_agree else None,
            f"-# {amounts(table.rules)}" if table.rules.gambling else None,
        ),
        *rows(
            [
                Button(say("lobby.button.ready"), scene.control("ready", table.number), Tone.MAIN),
                structs.replace(seats.agree_button(scene), tone=Tone.PLAIN) if table.yet_to_agree else None,
                None if table.guest else seats.join_button(scene),
                _button(scene, "leave"),
                Button(say("lobby.button.host"), scene.control("manage")),
                copy_table_button(scene.table_id),
            ]
        ),
        accent=Accent.FELT,
    )


def closed(scene: Scene) -> Screen:
    table = scene.view
    if table.unanswered:
        return challenge.called_off(scene)
    if table.moved_to:
        return _moved(table.moved_to)
    winners = bool(table.winners)
    refund = table.refunded if table.refund_cause is RefundCause.CLOSED else None
    return screen(
        _who_won(scene),
        lines(*_standings(scene)),
        Divider() if winners else None,
        lines(
            say("lobby.closed" if winners else "lobby.closed_heading"),
            _closing(scene),
            say("lobby.refunded", pot=money(refund.total)) if refund else None,
        ),
        *rows(_after_closing(scene)),
        *rows([menu_button(WayOn.FIND), menu_button(WayOn.HOME)]),
        accent=Accent.ALARM
        if table.closing is Closing.VOIDED
        else Accent.RESULT
        if winners
        else Accent.PLAIN,
    )


def _who_won(scene: Scene) -> str:
    """Of a closed table. Nothing, if no round was won."""
    winners = scene.view.winners
    names = listed(map(scene.names, winners[:STANDINGS_SHOWN]), "unit")
    key = "lobby.match_winners" if scene.view.guest else "lobby.winners"
    return say(key, count=len(winners), names=names) if winners else ""


def rematch_button(scene: Scene) -> Button:
    return _button(scene, "rematch", Tone.MAIN)


def why_closed(scene: Scene) -> Screen:
    """For someone who has pressed one of its old buttons."""
    table = scene.view
    if table.moved_to:
        return _moved(table.moved_to)
    why = challenge.why_off(scene) if table.unanswered else _closing(scene)
    return screen(
        lines(why, refusal_text(Refusal(Reason.TABLE_CLOSED))),
        *rows([menu_button(WayOn.FIND, Tone.MAIN), menu_button(WayOn.HOME)]),
    )


def _after_closing(scene: Scene) -> list[Button]:
    if _lapsed_alone(scene):
        return [seats.reopen_slow(scene), _button(scene, "rematch")]
    return [rematch_button(scene)]


def _lapsed_alone(scene: Scene) -> bool:
    """Whether it was a live lobby that closed because no one came."""
    table = scene.view
    unplayed = table.closing is Closing.IDLE and not table.number and _people(scene) == 1
    return unplayed and scene.mode.wallets and not (table.guest or _is_slow(scene))


def _moved(table_id: int) -> Screen:
    """Find a game answers it: with a link for those who are seated, and with the terms for others."""
    return screen(
        say("lobby.moved"), *rows([Button(say("lobby.button.see"), control(SEE_TABLE, table_id), Tone.MAIN)])
    )


def _closing(scene: Scene) -> str:
    table = scene.view
    if table.guest and table.closing is Closing.STOPPED:
        return say("card_challenge.ended_early")
    if table.closing is Closing.IDLE and (away := seats.sitting_out(scene)):
        return say("lobby.never_back", count=len(away), names=listed(map(scene.names.brief(), away)))
    return say(f"lobby.closing.{table.closing}")


def _button(scene: Scene, verb: str, tone: Tone = Tone.PLAIN) -> Button:
    return Button(say(f"lobby.button.{verb}"), scene.control(verb), tone)


def _paces(scene: Scene, *, roomy: bool) -> list[Block]:
    """Classic or Brisk, and how long a round of each takes. With slow turns no one can say."""
    rules, timed = scene.view.rules, roomy and not _is_slow(scene)
    paces = {name: choices.with_pace(rules, name) for name in choices.PACES if rules.gambling}

    def button(name: str, paced: Rules) -> Button:
        label = " · ".join([say(f"settings.preset.{name}.name"), *([_length(scene, paced)] if timed else [])])
        return Button(
            say("lobby.chosen", label=label) if paced == rules else label, scene.control("pace", name)
        )

    key = "lobby.pace" if rules in paces.values() else "lobby.own_pace"
    caption = say(key, time=_length(scene, rules), count=max(len(scene.view.members), MIN_PLAYERS))
    return [*([caption] if timed else []), *rows(button(*pace) for pace in paces.items())]


def _length(scene: Scene, rules: Rules) -> str:
    computers = sum(is_computer(member.player) for member in scene.view.members)
    people = max(len(scene.view.members), MIN_PLAYERS) - computers
    seconds = round_seconds(rules, people, computers)
    whole, quarters = divmod(max(1, round(seconds / 15)) if seconds < 120 else 2 * round(seconds / 30), 4)
    return say("lobby.minutes", minutes=f"{whole or ''}{('', '¼', '½', '¾')[quarters]}")


def _member(scene: Scene, member: Member, *, terse: bool = False) -> str:
    table, player = scene.view, member.player
    character, tally = CHARACTERS.get(player), table.tally(player)
    notes = [
        scene.names(player),
        _score(scene, tally) if tally.rounds and not terse else "",
        say("lobby.host") if player == table.host else "",
        say(f"computers.strength.{character.strength}") if character and table.status is Status.LOBBY else "",
        seats.left_out_because(scene, player) or (say("lobby.is_ready") if player in table.ready else ""),
    ]
    return ("" if terse else "- ") + " · ".join(filter(None, notes))


def _score(scene: Scene, tally: Tally) -> str:
    if scene.view.rules.gambling:
        return f"**{signed_money(tally.net)}**"
    return say("lobby.wins", count=tally.wins)


def _standings(scene: Scene) -> list[str]:
    """In the order that chose the winners. Those who are level share a place."""
    gambling, tallies = scene.view.rules.gambling, scene.view.tallies

    def score(tally: Tally) -> int:
        return tally.net if gambling else tally.wins

    shown = sorted(tallies, key=lambda tally: (-score(tally), -tally.wins))[:STANDINGS_SHOWN]
    found = [
        say(
            "lobby.standing_with_net" if gambling else "lobby.standing",
            place=1 + sum(score(other) > score(tally) for other in shown),
            name=scene.names(tally.player),
            net=signed_money(tally.net),
            wins=tally.wins,
            rounds=tally.rounds,
        )
        for tally in shown
    ]
    return [*found, say("lobby.and_more")] if len(tallies) > len(shown) else found
