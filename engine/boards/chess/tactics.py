"""Stealth Chess as the search sees it."""

from engine.boards.chess.evaluation import COUNT_WORTH, PLACED, WORTH, evaluate, placed, prize
from engine.boards.chess.game import ChessPosition
from engine.boards.chess.notation import text_of
from engine.boards.chess.rules import (
    ASSASSIN,
    KING,
    LAST_RANKS,
    PAWN,
    QUEEN,
    BareMove,
    Board,
    attackers,
    bare_moves,
    checkers,
    checkers_of_mover,
    kind_at,
    king_of,
    lurker_at,
    play,
    too_few_to_mate,
)
from engine.boards.chess.squares import ASSASSIN_TAKES, BISHOP_LINES, OPEN, RANKS, ROOK_LINES, SLURKS
from engine.boards.computer.tactics import EVERY, RESTARTS, Budget, Tactics
from engine.computer.characters import Strength

ChessNode = tuple[Board, int, bool]
"""The board, the worth of its pieces where they stand, and whether the side to move is in check."""

SLACK = 150
"""What a capture may gain besides its victim."""
SURFACING_DEPTH = 4
"""With fewer plies left, an assassin surfaces only to capture, to give check or to answer one."""

_ABOUT_TO_PROMOTE = (RANKS[6], RANKS[1])


class ChessTactics(Tactics[ChessNode]):
    budgets = {  # noqa: RUF012
        Strength.EASY: Budget(3_000, depth=1, noise=1_200),
        Strength.STEADY: Budget(3_000, depth=2, noise=40),
        Strength.SHARP: Budget(14_000, noise=4),
    }
    edge = 50
    listing_cost = 2
    futility = (120, 320)

    def state(self, position: ChessPosition) -> ChessNode:
        return position.board, placed(position.board), bool(checkers(position.board))

    def text(self, state: ChessNode, move: int) -> str:
        return text_of(_unpacked(move))

    def captures(self, state: ChessNode, gain: int) -> list[int]:
        """The dearest victim first, and then the cheapest taker."""
        board = state[0]
        found = bare_moves(board, wanted=board.other)
        pawns = board.own & board.kinds[PAWN]
        if pawns & _ABOUT_TO_PROMOTE[board.turn] or board.passant:
            found += bare_moves(board, pawns, LAST_RANKS & ~board.other | board.passant)
        ranked = []
        for bare in found:
            kind, start, end, becomes = bare
            if becomes not in (kind, QUEEN) and gain != EVERY:
                continue
            if board.other >> end & 1:
                won = WORTH[kind_at(board, end)] + WORTH[becomes] - WORTH[kind]
            else:
                won = WORTH[PAWN] if becomes == kind else WORTH[becomes] - WORTH[kind]
            if kind == ASSASSIN and SLURKS >> start & 1:
                won -= COUNT_WORTH[lurker_at(board, start)[2]] * prize(board, board.other) // 100
            if won + SLACK < gain:
                continue
            if won + SLACK // 3 < WORTH[becomes] and attackers(board, end, board.turn, board.other):
                if gain != EVERY:
                    continue
                won -= WORTH[becomes]
            ranked.append((16 * won - WORTH[kind], _packed(bare) | RESTARTS))
        ranked.sort(reverse=True)
        return [move for _, move in ranked]

    def quiet_moves(self, state: ChessNode, depth: int) -> list[int]:
        """Taking one's own piece is among them, since it is never urgent."""
        board, _, checked = state
        empty = ~(board.own | board.other)
        lurking = board.own & SLURKS
        found = bare_moves(board, OPEN, ~board.other)
        if lurking:
            some = []
            if depth < SURFACING_DEPTH and not checked:
                some = bare_moves(
                    board, lurking, empty & (SLURKS | ASSASSIN_TAKES[king_of(board, board.other)])
                )
            # A move along a Slurk is always legal out of check, so with one, something is left to play.
            creeps = any(SLURKS >> bare[2] & 1 for bare in some)
            found += some if creeps else bare_moves(board, lurking, ~board.other)
        urgent = LAST_RANKS | board.passant
        return [
            _packed(bare) | (RESTARTS if bare[0] == PAWN or board.own >> bare[2] & 1 else 0)
            for bare in found
            if bare[0] != PAWN or not urgent >> bare[2] & 1
        ]

    def after(self, state: ChessNode, move: int) -> ChessNode | None:
        board, worth, checked = state
        kind, start, end, becomes = bare = _unpacked(move)
        after = play(board, bare)
        turn, own, other, kinds, _, _, passant, regicide = board
        in_line = (ROOK_LINES[start] | BISHOP_LINES[start]) & kinds[KING] & own
        if (checked or in_line or kind == KING or passant or regicide) and checkers_of_mover(after):
            return None
        if passant >> end & 1 or own >> end & 1 or (kind == KING and abs(end - start) == 2):
            return after, placed(after), bool(checkers(after))
        worth += PLACED[turn][becomes][end] - PLACED[turn][kind][start]
        if other >> end & 1:
            worth += PLACED[1 - turn][kind_at(board, end)][end]
        return after, -worth, bool(checkers(after))

    def evaluate(self, state: ChessNode) -> int:
        return evaluate(state[0], state[1])

    def ended(self, state: ChessNode) -> int | None:
        return 0 if too_few_to_mate(state[0]) else None

    def in_check(self, state: ChessNode) -> bool:
        return state[2]

    def passed(self, state: ChessNode) -> ChessNode | None:
        """Not late in an ending, where having to move can be what loses."""
        turn, own, other, kinds, lurkers, castling, _, regicide = state[0]
        if (own & ~kinds[PAWN]).bit_count() < 3:
            return None
        return Board(1 - turn, other, own, kinds, lurkers, castling, 0, regicide), -state[1], False


def _packed(bare: BareMove) -> int:
    kind, start, end, becomes = bare
    return start << 1 | end << 8 | kind << 15 | becomes << 18


def _unpacked(move: int) -> BareMove:
    return move >> 15 & 7, move >> 1 & 127, move >> 8 & 127, move >> 18
