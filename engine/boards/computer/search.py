"""Alpha-beta for any of the board games. It counts its work and has no clock, so a seed repeats a move.

It deepens a ply at a time, with a capture search at the end of each line. It tries the move that was best
before, then captures, then the quiet moves that have refuted most. Late moves get a shallower search, and a
position that is too good even after a pass is cut short.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Generic

from engine.boards.battle import APPEARANCES, MOVE_LIMIT, Battle
from engine.boards.computer.tactics import EVERY, RESTARTS, ROOT, WIN, Budget, SearchState, Tactics

MOST_PLIES = 64
DECIDED = WIN - 1_000
"""A value past this is a win at some distance."""
ENDLESS = WIN + 1


@dataclass(frozen=True)
class SearchResult:
    move: int
    value: int
    """For the side to move, with the move's noise."""
    depth: int
    """The deepest search that was finished."""
    work: int


def search(tactics: Tactics[SearchState], battle: Battle, budget: Budget, seed: int) -> SearchResult:
    """The battle must not be over."""
    return _Search(tactics, battle, budget).run(Random(seed))


class _OutOfWork(Exception):
    """The budget has been spent."""


@dataclass
class _RootMove(Generic[SearchState]):
    move: int
    state: SearchState
    noise: int
    value: int = -ENDLESS


class _Search(Generic[SearchState]):
    def __init__(self, tactics: Tactics[SearchState], battle: Battle, budget: Budget) -> None:
        self.tactics = tactics
        self.budget = budget
        self.left = budget.work
        self.root = tactics.state(battle.position)
        self.quiet: int = battle.position.quiet
        past = [tactics.state(position) for position in battle.positions[-self.quiet - 1 :]]
        last_time = {state for state, times in Counter(past).items() if times >= APPEARANCES - 1}
        # Reaching one of these ends the battle by repetition. A position on the line being searched is
        # counted among them, since whoever can return to it once can do so again.
        self.repeating = {self.root} | last_time
        self.before_repetition = {state for state, following in pairwise(past) if following in last_time}
        """From these the battle can be ended by repetition, perhaps by a move that would not be searched."""
        self.known: dict[SearchState, tuple[int, int, int, int]] = {}
        """The depth searched, the least and the most that the value can be, and the best move."""
        self.killers = [(0, 0)] * (MOST_PLIES + 1)
        """At each ply, the last two quiet moves that refuted something."""
        self.history: tuple[dict[int, int], ...] = (defaultdict(int), defaultdict(int))
        """For each side, how much each quiet move has refuted."""

    def run(self, random: Random) -> SearchResult:
        tactics, root, budget = self.tactics, self.root, self.budget
        choices = [
            _RootMove(move, state, random.randint(0, budget.noise))
            for move in (*tactics.captures(root, EVERY), *tactics.quiet_moves(root, ROOT))
            if (state := tactics.after(root, move)) is not None
        ]
        choices[0].value = tactics.evaluate(root)
        finished = 0
        with suppress(_OutOfWork):
            for depth in range(1, budget.depth + 1):
                self._rank(choices, depth)
                finished = depth
                del choices[budget.width :]
                if len(choices) == 1 or WIN - abs(choices[0].value) <= depth:
                    break
        return SearchResult(choices[0].move, choices[0].value, finished, budget.work - self.left)

    def _rank(self, choices: list[_RootMove[SearchState]], depth: int) -> None:
        """Keeps the best so far in front, so that an unfinished search is not wasted."""
        best = -ENDLESS
        for index, choice in enumerate(tuple(choices)):
            self.left -= 1
            quiet = 0 if choice.move & RESTARTS else self.quiet + 1
            bar = best - choice.noise if abs(best) < DECIDED else best
            if depth == 1:
                bar = -ENDLESS  # The first ply values every move exactly, to put them in order.
            elif index:
                late = depth > 2 and index > 2 * self.tactics.full_width and quiet
                if late and -self._value(choice.state, depth - 2, -bar - 1, -bar, 1, quiet) <= bar:
                    continue
                if -self._value(choice.state, depth - 1, -bar - 1, -bar, 1, quiet) <= bar:
                    continue
            value = -self._value(choice.state, depth - 1, -ENDLESS, -bar, 1, quiet)
            if choice.state in self.before_repetition:
                value = min(value, -self.tactics.standing(choice.state))
            choice.value = value + choice.noise if abs(value) < DECIDED else value
            if choice.value > best:
                best = choice.value
                choices.insert(0, choices.pop(index))
        if depth == 1:
            choices.sort(key=lambda choice: -choice.value)

    def _value(self, state: SearchState, depth: int, alpha: int, beta: int, ply: int, quiet: int) -> int:
        """Exact if it is between alpha and beta, and otherwise a bound."""
        tactics = self.tactics
        if state in self.repeating:
            return tactics.standing(state)
        if quiet >= MOVE_LIMIT:
            return self._at_the_limit(state, ply)
        if depth <= 0 or ply >= MOST_PLIES:
            return self._capture_search(state, alpha, beta, ply, quiet)
        if self.left <= 0:
            raise _OutOfWork
        if (ending := tactics.ended(state)) is not None:
            return _from_root(ending, ply)

        first = 0
        if entry := self.known.get(state):
            searched, least, most, first = entry
            if searched >= depth and quiet + searched < MOVE_LIMIT:
                if (least := _from_root(least, ply)) >= beta:
                    return least
                if (most := _from_root(most, ply)) <= alpha or least == most:
                    return most

        checked = tactics.in_check(state)
        ceiling = ENDLESS
        self.repeating.add(state)
        if not checked and beta - alpha == 1 and abs(beta) < DECIDED and quiet + depth < MOVE_LIMIT:
            guess = tactics.evaluate(state)
            if (
                guess >= beta
                and depth >= tactics.passing_depth
                and (passed := tactics.passed(state)) is not None
            ):
                self.left -= 1
                if -self._value(passed, depth - 3, -beta, -alpha, ply + 1, quiet) >= beta:
                    self.repeating.remove(state)
                    return beta
            if depth <= len(tactics.futility):
                ceiling = guess + tactics.futility[depth - 1]

        futile = ceiling <= alpha
        best, best_move, floor, quiet_tried = ceiling if futile else -ENDLESS, first, alpha, 0
        below = depth if checked and depth > 1 else depth - 1
        for move, is_quiet in self._moves(state, first, depth, ply, futile):
            child = tactics.after(state, move)
            self.left -= 1
            if child is None:
                continue
            count = 0 if move & RESTARTS else quiet + 1
            quiet_tried += is_quiet
            value = alpha + 1
            if below and quiet_tried > tactics.full_width and depth > 2 and not checked:
                reduction = 2 if depth > 3 and quiet_tried > 4 * tactics.full_width else 1
                value = -self._value(child, below - reduction, -alpha - 1, -alpha, ply + 1, count)
            if value > alpha and below and beta - alpha > 1 and best > -ENDLESS:
                value = -self._value(child, below, -alpha - 1, -alpha, ply + 1, count)
            if value > alpha:
                value = -self._value(child, below, -beta, -alpha, ply + 1, count)
            if value > best:
                best = value
                if value > alpha:
                    alpha, best_move = value, move
                    if value >= beta:
                        if is_quiet:
                            self._note_refutation(move, depth, ply)
                        break
        self.repeating.remove(state)

        if best == -ENDLESS:
            return _from_root(tactics.stuck(state), ply)
        if quiet + depth < MOVE_LIMIT:
            kept = _from_root(best, -ply)
            self.known[state] = (
                depth,
                kept if best > floor else EVERY,
                kept if best < beta else -EVERY,
                best_move,
            )
        return best

    def _moves(
        self, state: SearchState, first: int, depth: int, ply: int, futile: bool
    ) -> Iterator[tuple[int, bool]]:
        """Each with whether it is a quiet move. Those are not listed if an earlier move is enough."""
        if first:
            yield first, False
        for move in self.tactics.captures(state, EVERY):
            if move != first:
                yield move, False
        if futile:
            return
        self.left -= self.tactics.listing_cost
        moves = self.tactics.quiet_moves(state, depth)
        moves.sort(key=self.history[ply & 1].__getitem__, reverse=True)
        killers = self.killers[ply]
        for move in killers:
            if move != first and move in moves:
                yield move, True
        for move in moves:
            if move != first and move not in killers:
                yield move, True

    def _note_refutation(self, move: int, depth: int, ply: int) -> None:
        self.history[ply & 1][move] += depth * depth
        if move != (latest := self.killers[ply][0]):
            self.killers[ply] = (move, latest)

    def _capture_search(self, state: SearchState, alpha: int, beta: int, ply: int, quiet: int) -> int:
        """The side to move takes something, or rests on the evaluation."""
        tactics = self.tactics
        if self.left <= 0:
            raise _OutOfWork
        if (ending := tactics.ended(state)) is not None:
            return _from_root(ending, ply)
        if ply >= MOST_PLIES:
            return tactics.evaluate(state)
        if tactics.in_check(state):
            return self._value(state, 1, alpha, beta, ply, quiet)
        best = tactics.evaluate(state)
        if best >= beta:
            return best
        gain = alpha - best if alpha > best else 0
        # Captures that were left out might have come as far as alpha.
        best += gain
        for move in tactics.captures(state, gain):
            child = tactics.after(state, move)
            self.left -= 1
            if child is not None and (value := -self._capture_search(child, -beta, -best, ply + 1, 0)) > best:
                best = value
                if best >= beta:
                    break
        return best

    def _at_the_limit(self, state: SearchState, ply: int) -> int:
        """A win with the last move allowed is still a win."""
        tactics = self.tactics
        if (ending := tactics.ended(state)) is not None:
            return _from_root(ending, ply)
        if tactics.in_check(state) and all(
            tactics.after(state, move) is None for move, _ in self._moves(state, 0, 1, ply, futile=False)
        ):
            return _from_root(tactics.stuck(state), ply)
        return tactics.standing(state)


def _from_root(value: int, plies: int) -> int:
    """A win is worth less the further off it is."""
    if -DECIDED < value < DECIDED:
        return value
    return value - plies if value > 0 else value + plies
