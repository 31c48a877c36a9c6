"""A finished round in words. It is told from its record, so it reads alike at the table and from history."""

from collections.abc import Iterable

from bot.onion.screens.cards import CardStyle, arrangement_lines, kind_name, played_text
from bot.ui.names import Names
from bot.ui.screens import lines
from bot.ui.text import money, say, signed_money
from data.onion.rounds import RoundRecord
from engine.cards import without
from engine.money import Cents
from engine.round.results import Comparison, Crippling, Margin, Result, Showdown, ShownHand
from engine.round.view import RoundView
from engine.rules import Rules
from engine.scoring import Played
from engine.scoring.running import run_of
from engine.values import PlayerId

_UNBROKEN = "\u00a0"


def record_of(view: RoundView) -> RoundRecord:
    """What everyone saw of a round that is over."""
    assert view.result is not None
    return RoundRecord(
        format=1,
        number=view.number,
        rules=view.rules,
        wild=view.magic.began_wild,
        carried=view.carried,
        nets=tuple((seat.player, seat.purse - seat.brought) for seat in view.seats),
        events=tuple(event for event in view.log if event.audience is None),
        showdown=view.showdown,
        result=view.result,
    )


def prize(ended: Result, rules: Rules) -> str:
    return money(ended.won) if rules.gambling else say("result.the_round")


def headline(record: RoundRecord, names: Names) -> str:
    ended = record.result
    winner = names(ended.winner) if ended.winner else ""
    return say(f"result.headline.{ended.ending}", name=winner, prize=prize(ended, record.rules))


def why(record: RoundRecord, names: Names) -> str:
    showdown = record.showdown
    if showdown is None:
        return say("result.uncontested" if record.result.winner else "result.dead")
    if showdown.cripplings:
        return crippling(showdown.cripplings[0], names)
    return comparison(showdown, deciding(showdown), names)


def deciding(showdown: Showdown) -> Comparison:
    """The winner against the runner-up, whom no one else could have beaten."""
    return next(one for one in showdown.comparisons if one.loser == showdown.hands[1].player)


def crippling(one: Crippling, names: Names) -> str:
    crippler, victim = names(one.crippler), names(one.victim)
    return say("result.crippling", name=crippler, length=one.length, victim=victim, group=kind_name(one.kind))


def comparison(showdown: Showdown, one: Comparison, names: Names) -> str:
    better, worse = (
        "".join(kind_name(group.kind) for group in showdown.hand(player).arrangement.groups[one.depth :][:1])
        for player in (one.winner, one.loser)
    )
    after_level = one.depth and one.margin in (Margin.GROUP, Margin.NULLS, Margin.FURTHER_GROUP)
    key = f"result.after_level.{one.margin}" if after_level else f"result.margin.{one.margin}"
    winner, loser = names(one.winner), names(one.loser)
    return say(key, winner=winner, loser=loser, better=better, worse=worse, count=one.depth)


def crippling_run(
    showdown: Showdown, hand: ShownHand, style: CardStyle
) -> tuple[tuple[Played, ...], ...] | None:
    """The run that a hand cripples with, and its spare cards. Its groups then count for nothing."""
    length = max((one.length for one in showdown.cripplings if one.crippler == hand.player), default=0)
    if not length:
        return None
    run = run_of(hand.cards, style.deck, hand.effects, length)
    return run, tuple(Played(card, None) for card in without(hand.cards, (one.card for one in run)))


def hand_lines(showdown: Showdown, hand: ShownHand, style: CardStyle, words: bool) -> list[str]:
    found = crippling_run(showdown, hand, style)
    if found is None:
        return arrangement_lines(hand.arrangement, style, words)
    run, spare = found
    told = [say("result.run", length=len(run), cards=played_text(run, style, words))]
    if spare:
        told.append(say("cards.arrangement.spare", cards=played_text(spare, style, words)))
    return told


def hands(showdown: Showdown, names: Names, style: CardStyle, words: bool) -> str:
    """Every hand in its groups, best first."""
    return lines(
        *(
            lines(f"**{names(hand.player)}**", *small(hand_lines(showdown, hand, style, words)))
            for hand in showdown.hands
        )
    )


def small(texts: Iterable[str | None]) -> list[str]:
    return [f"-# {text}" for text in texts if text]


def run_in(items: Iterable[str]) -> str:
    """A list on as few lines as it needs, none of which ends inside an item."""
    return f"{_UNBROKEN}· ".join(item.replace(" ", _UNBROKEN) for item in items)


def gains_and_losses(nets: Iterable[tuple[PlayerId, Cents]], names: Names) -> str:
    best_first = sorted(nets, key=lambda seat: -seat[1])
    return " · ".join(
        say("result.net", name=names(player), net=signed_money(net)) for player, net in best_first
    )
