"""From the entrants to the placings, a stage at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from random import Random

from engine.computer.characters import Strength, free_character
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.tournament.scores import Score
from engine.values import PlayerId, is_computer

MOST_ENTRANTS = 140
USUAL_ROUNDS = 6
MOST_ROUNDS = 20
FEWEST_FOR_POINTS = 4
MINUTES_A_QUICK_ROUND = 6
MINUTES_A_ROUND = 12


def tables_for(players: int) -> int:
    return ceil(players / MAX_PLAYERS)


def with_computers(people: Sequence[PlayerId], computers: int) -> list[PlayerId]:
    """Computers take only the seats that are spare at a single table."""
    field = list(people)
    for _ in range(min(computers, MAX_PLAYERS - len(people)) if people else 0):
        field.append(free_character(Strength.STEADY, field))
    return field


def seat(seeded: Sequence[PlayerId], rng: Random) -> list[Score]:
    """At random, at as few tables as hold them. The order given is the last tie-break."""
    count = tables_for(len(seeded))
    drawn = rng.sample(list(enumerate(seeded)), len(seeded))
    return [Score(player, place % count + 1, lot) for place, (lot, player) in enumerate(drawn)]


def minutes_allowed(rules: Rules, rounds: int, tables: int) -> int:
    """For a stage. A single table keeps no other waiting, and has twice as long."""
    return rounds * (MINUTES_A_QUICK_ROUND if rules.quick else MINUTES_A_ROUND) * (2 if tables == 1 else 1)


def in_first_half(dealt: int, rounds: int) -> bool:
    """Whether someone who has missed the rounds dealt so far can still play half."""
    return 2 * dealt <= rounds


def may_change_table(score: Score, played: int, rounds: int) -> bool:
    """Whether they were absent when their table closed early, having played so many rounds."""
    return in_first_half(played, rounds) and score.missed > played


def table_for_latecomer(scores: Iterable[Score], choice: Iterable[int]) -> int | None:
    """The one with the fewest people, unless it is full."""
    people = Counter(one.table for one in scores if not one.left and not is_computer(one.player))
    return min(
        (table for table in choice if people[table] < MAX_PLAYERS), key=people.__getitem__, default=None
    )


def ranked(scores: Iterable[Score], rounds: int) -> list[Score]:
    return sorted(
        scores,
        key=lambda one: (
            not one.played_enough(rounds),
            -one.total,
            -one.wins,
            one.missed,
            -one.best,
            one.lot,
        ),
    )


def going_on(scores: Sequence[Score], rounds: int, tables: int) -> list[PlayerId]:
    """Who plays the next stage, best first. No one, if this is the last.

    Each table's winner goes on, and the best of the rest fill the tables that the winners need, up to half
    of the field.
    """
    able = [one for one in ranked(scores, rounds) if one.played_enough(rounds) and not one.left]
    winners = {one.table: one for one in reversed(able)}.values()
    places = min(len(scores) // 2, MAX_PLAYERS * tables_for(len(winners)))
    chosen = [*winners, *[one for one in able if one not in winners][: max(places - len(winners), 0)]]
    if tables == 1 or len(chosen) < MIN_PLAYERS:
        return []
    return [one.player for one in able if one in chosen]


def would_go_on(scores: Sequence[Score], rounds: int, played: Mapping[int, int]) -> list[PlayerId]:
    """As things stand, given the rounds that each table has played. It counts on no one's turning up."""

    def is_playing(one: Score) -> bool:
        return played[one.table] > 0 and one.played_enough(played[one.table])

    present = [one if is_playing(one) else replace(one, left=True) for one in scores]
    return going_on(present, rounds, len(played))


def placings(stages: Sequence[Sequence[Score]], rounds: int) -> dict[PlayerId, int | None]:
    """Everyone, best first, by the last stage that they reached and their rank in it.

    Playing under half of the first stage earns no place. In a later stage, it is last in that stage.
    """
    last: dict[PlayerId, Score] = {}
    for scores in reversed(stages):
        for one in ranked(scores, rounds):
            last.setdefault(one.player, one)
    unplaced = [one.player for one in ranked(stages[0], rounds) if not one.played_enough(rounds)]
    placed = [player for player in last if player not in unplaced]
    return {**{player: place for place, player in enumerate(placed, 1)}, **dict.fromkeys(unplaced)}


def earns_points(field: Iterable[PlayerId]) -> bool:
    return sum(not is_computer(player) for player in field) >= FEWEST_FOR_POINTS


def among_people(places: Mapping[PlayerId, int | None]) -> dict[PlayerId, int]:
    """The places of the people who have one, as if no computer had played."""
    placed = sorted((at, player) for player, at in places.items() if at and not is_computer(player))
    return {player: place for place, (_, player) in enumerate(placed, 1)}
