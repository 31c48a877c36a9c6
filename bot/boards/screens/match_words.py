"""A match in words: its name, terms, score and result."""

from collections.abc import Callable

from bot.boards.words import game_name, house_rule_name, move_in_words, side_name, why_in_words
from bot.ui.screens import lines
from bot.ui.text import say
from engine.boards.battle import APPEARANCES, MOVE_LIMIT, Battle
from engine.boards.match import FORFEITS, Match
from engine.boards.model import BattleEnding, Side
from engine.game import Closing
from engine.values import PlayerId

Name = Callable[[PlayerId], str]

WARNED_AT = 20
"""Moves short of the limit."""
SEPARATOR = " · "


def on_points(match: Match) -> bool:
    return match.game.battles > 1


def ending(match: Match) -> str:
    """For its texts' keys: stopping by agreement ends a battle on points, and draws any other."""
    return "end" if on_points(match) else "draw"


def title(match: Match, number: int) -> str:
    game = game_name(match.game)
    if match.terms.battles == 1:
        return say("boards.title", game=game)
    return say("boards.title_of_two", game=game, number=number)


def house_rules(match: Match) -> list[str]:
    return [house_rule_name(rule) for rule in sorted(match.terms.house)]


def sides(match: Match, number: int, battle: Battle, name: Name) -> str:
    """Who has which side, with this battle's points."""
    points = match.game.points(battle.position)
    return lines(
        *(
            say(
                "boards.side_scoring" if points else "boards.side",
                side=side_name(match.game, side),
                name=name(player),
                points=points and points[side],
            )
            for side, player in zip(Side, match.sides(number), strict=True)
        )
    )


def standing(match: Match, name: Name) -> str:
    """Both battles together."""
    (leader, most), (_, least) = sorted(match.totals.items(), key=lambda item: -item[1])
    of, state = "both" if match.live else "so_far", "level" if most == least else "leads"
    return say(f"boards.match.{of}.{state}", name=name(leader), most=most, least=least)


def last_move(battle: Battle, back: int = 1) -> str:
    count = len(battle.moves) - back
    return move_in_words(battle.until(count), battle.moves[count]) if count >= 0 else ""


def warning(match: Match, battle: Battle) -> str:
    """A warning that the battle is about to end by the move limit or by repetition, if it is."""
    left = MOVE_LIMIT - battle.position.quiet
    if left <= WARNED_AT:
        return say(f"boards.limit.{ending(match)}", count=left)
    repeated = battle.positions.count(battle.position) == APPEARANCES - 1
    return say(f"boards.repeated.{ending(match)}") if repeated else ""


def verdict(match: Match, name: Name) -> str:
    """Of the latest battle or, if that was the last, of the match."""
    winner, totals = match.winner, sorted(match.totals.values())
    scored = on_points(match) and match.ended[-1].result.why not in FORFEITS
    of = "first" if match.closing is not Closing.FINISHED else "match" if match.terms.battles > 1 else "game"
    if winner is None:
        form, who = "drawn_at" if scored else "drawn", ""
    else:
        form, who = "won_by" if scored else "won", name(winner)
    return say(f"boards.verdict.{of}.{form}", name=who, most=totals[1], least=totals[0])


def how_it_ended(match: Match, name: Name) -> str:
    number, result = len(match.ended), match.ended[-1].result
    if result.why in FORFEITS and result.winner is not None:
        return say(f"boards.forfeit.{result.why}", name=name(match.sides(number)[result.winner.other]))
    if result.why is BattleEnding.OUT_OF_TIME:
        late = match.sides(number)[len(match.ended[-1].moves) % 2]
        return say("boards.drawn_on_time", name=name(late), other=name(match.opponent(late)))
    return why_in_words(match.battle(number), result)
