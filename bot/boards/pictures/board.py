"""A position as a picture, with the last move and the move that is being built."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from PIL import Image

from bot.boards.pictures import marks
from bot.boards.pictures.colours import ROYAL, indexed
from bot.boards.pictures.figures import figure
from bot.boards.pictures.ground import empty_board, point_out
from bot.boards.pictures.layout import Layout, View, layout
from bot.boards.pictures.sprites import put
from bot.ui.drawing.palette import BLACK, GOLD, PAPER
from engine.boards.battle import Battle
from engine.boards.model import Grid, Kind, Move, Piece, Side, Square, Way

_GHOST = 0.5


@dataclass(frozen=True, slots=True)
class Placed:
    square: Square
    kind: Kind
    side: Side | None
    entry: Square | None
    wound: int


@dataclass(frozen=True, slots=True)
class BoardPicture:
    view: View
    pieces: tuple[Placed, ...]
    route: tuple[Square, ...]
    """Of the last move: where it began, and each square that it landed on."""
    taken: tuple[Placed, ...]
    check: Square | None
    chosen: Square | None
    targets: tuple[Square, ...]
    doomed: tuple[Square, ...]

    @property
    def height(self) -> int:
        return layout(self.view).height

    def paint(self) -> Image.Image:
        plan = layout(self.view)
        image = empty_board(self.view).copy()
        occupied = {piece.square for piece in self.pieces}
        self._last_move(image, plan, occupied)
        self._entries(image, plan, occupied)
        self._choice(image, plan, occupied)
        if self.check:
            put(image, marks.BURST, plan.centre(self.check), plan.cell)
        for piece in self.pieces:
            _piece(image, plan, piece)
        self._over_pieces(image, plan, occupied)
        return indexed(image)

    def _last_move(self, image: Image.Image, plan: Layout, occupied: set[Square]) -> None:
        if self.route:
            marks.moved(image, plan.box(self.route[0]))
            marks.moved(image, plan.box(self.route[-1]))
            marks.arrow(image, [plan.centre(square) for square in self.route], plan.cell)
        for piece in self.taken:
            if piece.square not in occupied:
                put(image, figure(piece.kind, piece.side), plan.centre(piece.square), plan.cell, _GHOST)
                put(image, marks.CROSS, plan.centre(piece.square), plan.cell * 3 // 4)

    def _entries(self, image: Image.Image, plan: Layout, occupied: set[Square]) -> None:
        for piece in self.pieces:
            if piece.entry and piece.side is not None and piece.entry not in occupied:
                x, y = plan.centre(piece.entry)
                # Both sides may have come in by the same square.
                x += plan.cell // 4 * (1 if piece.side else -1)
                put(image, marks.door(piece.side), (x, y), plan.cell * 2 // 3)

    def _choice(self, image: Image.Image, plan: Layout, occupied: set[Square]) -> None:
        for square in self.targets:
            marks.target(image, plan.box(square))
            if square not in occupied:
                marks.name(image, plan.box(square), square)
        if self.chosen:
            marks.chosen(image, plan.box(self.chosen))
            point_out(image, plan, self.chosen)

    def _over_pieces(self, image: Image.Image, plan: Layout, occupied: set[Square]) -> None:
        for piece in self.taken:
            if piece.square in occupied:
                left, top, width, _ = plan.box(piece.square)
                size = max(plan.cell // 2, 28)
                corner = left + width - size // 2 + 4, top + size // 2 - 4
                put(image, marks.MEDAL, corner, size)
                put(image, figure(piece.kind, piece.side), corner, size * 3 // 4)
                put(image, marks.SLASH, corner, size)
        for square in self.targets:
            if square in occupied and square != self.chosen:
                left, top, _, height = plan.box(square)
                marks.tag(image, (left, top + height - 26, 12 * len(square) + 8, 26), square, ROYAL, PAPER)
        for square in self.doomed:
            put(image, marks.CROSS, plan.centre(square), plan.cell * 3 // 4)


def _piece(image: Image.Image, plan: Layout, piece: Placed) -> None:
    x, y = plan.centre(piece.square)
    if piece.entry is None:
        put(image, figure(piece.kind, piece.side), (x, y), plan.cell)
        return
    left, top, width, height = plan.box(piece.square)
    put(image, figure(piece.kind, piece.side), (left + plan.cell * 2 // 5, y), plan.cell)
    marks.tag(image, (left + width - 36, top + 1, 36, 34), str(piece.wound), GOLD, BLACK)
    marks.tag(image, (left + width - 36, top + height - 31, 36, 30), piece.entry, PAPER, BLACK)


def board_picture(
    battle: Battle,
    *,
    bottom: Side = Side.FIRST,
    chosen: Square | None = None,
    targets: Collection[Square] = (),
    doomed: Collection[Square] = (),
    part: tuple[Square, Square] | None = None,
) -> BoardPicture:
    """`part` is the bottom left and top right of a close view, which must hold all that is marked."""
    game, last = battle.game, battle.last
    pieces = game.pieces(battle.position)
    view = _view(game.grid, pieces, bottom, part)
    before = game.pieces(battle.positions[-2]) if last and last.victims else {}
    return BoardPicture(
        view,
        tuple(_placed(square, pieces[square]) for square in sorted(pieces) if view.shows(square)),
        route(last, game.grid) if last else (),
        tuple(_placed(square, before[square]) for square in last.victims) if last else (),
        game.threatened(battle.position),
        chosen,
        tuple(sorted(filter(view.shows, set(targets)))),
        tuple(sorted(set(doomed))),
    )


def _placed(square: Square, piece: Piece) -> Placed:
    return Placed(square, piece.kind, piece.side, piece.entry, piece.wound)


def _view(
    grid: Grid, pieces: Mapping[Square, Piece], bottom: Side, part: tuple[Square, Square] | None
) -> View:
    low, high = (grid.files[0] + "1", f"{grid.files[-1]}{grid.ranks}") if part is None else part
    files = grid.files[grid.files.index(low[0]) : grid.files.index(high[0]) + 1]
    ranks = tuple(range(int(high[1:]), int(low[1:]) - 1, -1))
    if bottom is Side.SECOND and not grid.corner:
        files, ranks = files[::-1], ranks[::-1]
    goal = any(piece.kind is Kind.ROCK for piece in pieces.values())
    return View((grid.files, grid.ranks, grid.corner), files, ranks, goal)


def route(move: Move, grid: Grid) -> tuple[Square, ...]:
    """Where it begins and each square that it lands on. A trample's is one of those that take its victims."""
    if move.way is not Way.TRAMPLE:
        return move.start, move.end
    squares = {place: square for square, place in grid.places.items()}

    def onward(at: Square, left: frozenset[Square]) -> tuple[Square, ...]:
        if not left:
            return (at,) if at == move.end else ()
        x, y = grid.places[at]
        for victim in sorted(left):
            over_x, over_y = grid.places[victim]
            beyond = squares.get((2 * over_x - x, 2 * over_y - y))
            is_next = max(abs(over_x - x), abs(over_y - y)) == 1
            if is_next and beyond and (rest := onward(beyond, left - {victim})):
                return at, *rest
        return ()

    return onward(move.start, frozenset(move.victims))
