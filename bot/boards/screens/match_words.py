"""A match in words: its name, terms, score and result."""

from collections.abc import Callable

from bot.boards.words import game_name, house_rule_name, move_in_words, side_name, why_in_words
from bot.ui.screens import lines
from bot.ui.text import say
from engine.boards.battle import APPEARANCES, MOVE_LIMIT, Battle
from engine.boards.match import FORFEITS, Match, usual_battles
from engine.boards.model import BattleEnding, Side
from engine.game import Closing
from engine.values import PlayerId

Name = Callable[[PlayerId], str]

WARNED_AT = 20
"""Moves short of the limit."""
SEPARATOR = " · "


def on_points(match: Match) -> bool:
    return usual_battles(match.terms.game) > 1


def ending(match: Match) -> str:
    """Which word its texts use for stopping by agreement."""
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
    key = "boards.match.level" if most == least else "boards.match.leads"
    of = say("boards.match.both" if match.live else "boards.match.so_far")
    return say(key, of=of, name=name(leader), most=most, least=least)


def last_move(battle: Battle, back: int = 1) -> str:
    count = len(battle.moves) - back
    return move_in_words(battle.until(count), battle.moves[count]) if count >= 0 else ""


def warning(match: Match, battle: Battle) -> str:
    """That the battle is about to end by itself."""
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
    said = say(f"boards.verdict.{of}.drawn") if winner is None else _won(of, name(winner))
    return say("boards.verdict.score", verdict=said, most=totals[1], least=totals[0]) if scored else said


def _won(of: str, winner: str) -> str:
    return say(f"boards.verdict.{of}.won", name=winner)


def how_it_ended(match: Match, name: Name) -> str:
    number, result = len(match.ended), match.ended[-1].result
    if result.why in FORFEITS and result.winner is not None:
        return say(f"boards.forfeit.{result.why}", name=name(match.sides(number)[result.winner.other]))
    if result.why is BattleEnding.OUT_OF_TIME:
        late = match.sides(number)[len(match.ended[-1].moves) % 2]
        return say("boards.drawn_on_time", name=name(late), other=name(match.opponent(late)))
    clause = why_in_words(match.battle(number), result)
    return clause[0].upper() + clause[1:] + "."
