"""How a round ended: the Showdown, explained."""

from collections.abc import Iterable

from bot.onion.pictures.model import Row
from bot.onion.pictures.seats import ShowdownPicture
from bot.onion.screens import faces, situation
from bot.onion.screens.cards import Style, arrangement_lines, kind_name
from bot.onion.screens.scene import Scene
from bot.onion.screens.terms import modifier_name, modifier_summary
from bot.ui.names import Names
from bot.ui.screens import Accent, Divider, Image, Screen, lines, screen
from bot.ui.text import say
from engine.explain import differences
from engine.game import Status
from engine.money import Cents, money, signed_money
from engine.round.magic import Declaration
from engine.round.results import Comparison, Ending, Margin, Result, Showdown, ShownHand
from engine.rules import Rules
from engine.scoring import Kind
from engine.values import PlayerId

MOST_CHANGES = 6


def result(scene: Scene) -> Screen:
    view = scene.round
    showdown = view.showdown
    if showdown is None:
        return screen(_outcome(scene), _money(scene), _next_round(scene), accent=Accent.RESULT)
    compared = [say("result.comparison", **_comparison(scene, showdown, one)) for one in showdown.comparisons]
    changes = _changes(scene, showdown)
    # With long names and large sums, the working gives way to the hands and the money.
    for working in ((compared, changes), (compared, []), ([], [])):
        if (shown := _showdown(scene, showdown, *working)).fits:
            break
    return shown


def _showdown(scene: Scene, showdown: Showdown, compared: list[str], changes: list[str]) -> Screen:
    view, ended = scene.round, _result(scene)
    return screen(
        _outcome(scene),
        None if scene.words else _picture(scene, showdown),
        lines(*(shown_hand(hand, scene.names, scene.style, scene.words) for hand in showdown.hands)),
        Divider(),
        lines(say("result.why", number=view.number) if compared else None, *compared),
        lines(say("result.modifiers") if changes else None, *changes, situation.in_force(scene)),
        Divider(),
        _money(scene),
        _next_round(scene),
        accent=Accent.ALARM if ended.ending is Ending.CRIPPLED else Accent.RESULT,
    )


def for_player(scene: Scene, player: PlayerId) -> str:
    seat = scene.round.seat(player)
    net = say("result.yours", net=signed_money(seat.purse - seat.brought))
    return lines(_outcome(scene), net if scene.round.rules.gambling else None)


def _outcome(scene: Scene) -> str:
    """Who won, and in a line why."""
    showdown = scene.round.showdown
    if showdown is None:
        return _headline(scene)
    if showdown.cripplings:
        return lines(_headline(scene), _cripplings(scene, showdown))
    return lines(_headline(scene), say("result.decided", **_comparison(scene, showdown, _deciding(showdown))))


def _deciding(showdown: Showdown) -> Comparison:
    """The winner against the runner-up, whom no one else could have beaten."""
    return next(one for one in showdown.comparisons if one.loser == showdown.hands[1].player)


def _result(scene: Scene) -> Result:
    assert scene.round.result is not None
    return scene.round.result


def _headline(scene: Scene) -> str:
    ended = _result(scene)
    if ended.winner is None:
        return say("result.headline.dead")
    won = prize(ended, scene.round.rules)
    return say(f"result.headline.{ended.ending}", name=scene.names(ended.winner), prize=won)


def prize(ended: Result, rules: Rules) -> str:
    return money(ended.won) if rules.gambling else say("result.the_round")


def _cripplings(scene: Scene, showdown: Showdown) -> str:
    return lines(
        *(
            say(
                "result.crippling",
                name=scene.names(one.crippler),
                length=one.length,
                victim=scene.names(one.victim),
                group=kind_name(one.kind),
            )
            for one in showdown.cripplings
        )
    )


def shown_hand(hand: ShownHand, names: Names, style: Style, words: bool) -> str:
    listed = arrangement_lines(hand.arrangement, style, words)
    return lines(f"**{names(hand.player)}**", *(f"-# {line}" for line in listed))


def gains_and_losses(nets: Iterable[tuple[PlayerId, Cents]], names: Names) -> str:
    best_first = sorted(nets, key=lambda seat: -seat[1])
    return " · ".join(
        say("result.net", name=names(player), net=signed_money(net)) for player, net in best_first
    )


def _kind(kind: Kind | None) -> str:
    return kind_name(kind) if kind else say("result.no_group")


def _comparison(scene: Scene, showdown: Showdown, one: Comparison) -> dict[str, str]:
    def group(player: PlayerId) -> str:
        groups = showdown.hand(player).arrangement.groups
        return _kind(groups[one.depth].kind if one.depth < len(groups) else None)

    reason = say(f"result.margin.{one.margin}", better=group(one.winner), worse=group(one.loser))
    if one.depth and one.margin in (Margin.GROUP, Margin.NULLS, Margin.FURTHER_GROUP):
        reason = say("result.level_first", count=one.depth, reason=reason)
    return {"winner": scene.names(one.winner), "loser": scene.names(one.loser), "reason": reason}


def _changes(scene: Scene, showdown: Showdown) -> list[str]:
    view = scene.round
    found = [say("result.fool")] if view.magic.made(Declaration.FOOL) else []
    # A hand laid by hand may differ from the best for reasons that are no modifier's doing.
    for hand in () if view.rules.by_hand else showdown.hands:
        found += [
            say(
                "result.change",
                cause=say(f"result.effect.{one.effect}"),
                name=scene.names(hand.player),
                made=_kind(one.made),
                without=_kind(one.without),
            )
            for one in differences(hand, view.deck)
        ]
    more = len(found) - MOST_CHANGES
    return [*found[:MOST_CHANGES], say("result.more_changes", count=more)] if more > 0 else found


def _money(scene: Scene) -> str:
    view, ended = scene.round, _result(scene)
    if not view.rules.gambling:
        tallies = (scene.view.tally(seat.player) for seat in view.seats)
        wins = (say("result.net", name=scene.names(tally.player), net=tally.wins) for tally in tallies)
        return say("result.rounds_won", wins=" · ".join(wins))
    layers = [
        say(
            "result.layer",
            amount=money(layer.amount),
            name=scene.names(layer.winner),
            count=len(layer.claimants),
        )
        for layer in ended.layers
    ]
    nets = ((seat.player, seat.purse - seat.brought) for seat in view.seats)
    return lines(*(layers if len(layers) > 1 else ()), gains_and_losses(nets, scene.names))


def _next_round(scene: Scene) -> str:
    table = scene.view
    refunded = table.refunded if table.refunded and table.refunded.round_number == table.number else None
    notes = [say("result.refunded", pot=money(refunded.total))] if refunded else []
    if table.status is Status.BETWEEN:
        notes += _next_round_notes(scene)
    return " ".join(notes)


def _next_round_notes(scene: Scene) -> list[str]:
    table = scene.view
    notes = []
    if table.carry:
        notes.append(say("result.carried", pot=money(table.carry.total)))
    if table.next_dealer and table.member(table.next_dealer):
        notes.append(say("result.next_dealer", name=scene.names(table.next_dealer)))
    if table.next_wild:
        notes.append(say("result.next_wild"))
    for added in table.rules.modifiers_in(table.number + 1) - table.rules.modifiers_in(table.number):
        notes.append(say("result.next_modifier", name=modifier_name(added), does=modifier_summary(added)))
    return notes


def _picture(scene: Scene, showdown: Showdown) -> Image:
    winner = showdown.hands[0].player
    marked = () if showdown.cripplings else range(_deciding(showdown).depth + 1)

    def row(hand: ShownHand) -> Row:
        won = hand.player == winner
        clusters = faces.clusters(hand.arrangement, marked=marked if won else ())
        return Row(scene.names.plain(hand.player), "", clusters, winner=won)

    rules = scene.round.rules
    picture = ShowdownPicture(rules.deck, rules.discworld_suits, tuple(map(row, showdown.hands)))
    return Image(picture, say("result.alt", name=scene.names.plain(winner)))
