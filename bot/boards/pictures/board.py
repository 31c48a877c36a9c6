"""A position as a picture, with the last move and the move that is being built."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.boards.looks import LOOKS, Look
from bot.boards.pictures.colours import AMBER, retouching
from bot.boards.pictures.empty_board import background_of, empty_board, point_out
from bot.boards.pictures.layout import BoardLayout, View, layout
from bot.boards.pictures.tiles import Background, Tile, painted
from engine.boards.battle import Battle
from engine.boards.model import BoardMove, Grid, Piece, PieceKind, Side, Square, Way

_SMOOTH = 2


def route(move: BoardMove, grid: Grid) -> tuple[Square, ...]:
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


def draw_arrow(image: Image.Image, plan: BoardLayout, stops: Sequence[Square]) -> None:
    """From the middle of the first square to the edge of the last."""
    cell, centres = plan.cell, [plan.centre(stop) for stop in stops]
    left, top = (min(axis) - cell // 3 for axis in zip(*centres, strict=True))
    right, bottom = (max(axis) + cell // 3 for axis in zip(*centres, strict=True))
    points = [complex(x - left, y - top) * _SMOOTH for x, y in centres]
    unit = cell * _SMOOTH
    heading = (points[-1] - points[-2]) / abs(points[-1] - points[-2]) * unit
    # A Slurk is wider than it is tall, and has a count to keep clear of.
    widening = plan.box(stops[-1])[2] / cell if heading.real else 1
    tip = points[-1] - 0.46 * widening * heading
    neck = tip - 0.34 * heading
    mask = Image.new("L", ((right - left) * _SMOOTH, (bottom - top) * _SMOOTH))
    pen = ImageDraw.Draw(mask)
    for start, end in pairwise((*points[:-1], neck)):
        pen.line((start.real, start.imag, end.real, end.imag), fill=255, width=round(0.11 * unit))
        pen.circle((start.real, start.imag), 0.12 * unit, fill=255)
    head = (tip, neck + 0.24j * heading, neck - 0.24j * heading)
    pen.polygon([(corner.real, corner.imag) for corner in head], fill=255)
    with retouching(image, (left, top, right - left, bottom - top)) as patch:
        patch.paste(AMBER, mask=mask.reduce(_SMOOTH))


@dataclass(frozen=True, slots=True)
class Placed:
    """A `Piece` on its square, as a dataclass, since a picture's digest cannot include a named tuple."""

    square: Square
    kind: PieceKind
    side: Side | None
    entry: Square | None
    wound: int

    @property
    def piece(self) -> Piece:
        return Piece(self.kind, self.side, self.entry, self.wound)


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
    named: tuple[Square, ...]
    """The pieces that are labelled with their squares, so that they can be found in a menu."""

    @property
    def height(self) -> int:
        return layout(self.view).height

    def paint(self) -> Image.Image:
        plan, image = layout(self.view), empty_board(self.view).copy()
        for square, tile in self._tiles():
            image.paste(painted(tile), plan.box(square)[:2])
        if self.chosen:
            point_out(image, plan, self.chosen)
        # The arrow would cross out the names of the squares on offer.
        if self.route and not self.targets:
            draw_arrow(image, plan, self.route)
        return image

    def _tiles(self) -> Iterator[tuple[Square, Tile]]:
        """Each square that differs from the empty board's."""
        plan = layout(self.view)
        pieces, taken = ({one.square: one.piece for one in placed} for placed in (self.pieces, self.taken))
        entries = {(one.entry, one.side) for one in self.pieces if one.entry}
        backgrounds = dict.fromkeys(self.route[:1] + self.route[-1:], Background.MOVED)
        backgrounds |= dict.fromkeys(self.targets, Background.TARGET)
        backgrounds |= {self.chosen: Background.CHOSEN} if self.chosen else {}
        marked = {*pieces, *taken, *backgrounds, *self.doomed, *(entry for entry, _ in entries)}
        for square in filter(self.view.shows, marked):
            tile = Tile(
                *plan.box(square)[2:],
                background=backgrounds.get(square) or background_of(self.view, square),
                piece=pieces.get(square),
                taken=taken.get(square),
                name=square if square in self.targets else None,
                tag=square if square in self.named else None,
                doors=tuple(side for side in Side if (square, side) in entries) if entries else (),
                check=square == self.check,
                doomed=square in self.doomed,
            )
            yield square, tile


def board_picture(
    battle: Battle,
    *,
    bottom: Side = Side.FIRST,
    chosen: Square | None = None,
    targets: Collection[Square] = (),
    doomed: Collection[Square] = (),
    named: Collection[Square] = (),
    part: tuple[Square, Square] | None = None,
) -> BoardPicture:
    """`part` is the bottom left and top right of a close view, which must hold the last move and `chosen`."""
    game, last = battle.game, battle.last
    pieces = game.pieces(battle.position)
    view = _view(game.grid, LOOKS[game.key], bottom, part)
    before = game.pieces(battle.positions[-2]) if last and last.victims else {}
    return BoardPicture(
        view,
        tuple(_placed(square, pieces[square]) for square in sorted(pieces)),
        route(last, game.grid) if last else (),
        tuple(_placed(square, before[square]) for square in last.victims) if last else (),
        game.threatened(battle.position),
        chosen,
        tuple(sorted(set(targets))),
        tuple(sorted(set(doomed))),
        tuple(sorted(named)),
    )


def _placed(square: Square, piece: Piece) -> Placed:
    return Placed(square, piece.kind, piece.side, piece.entry, piece.wound)


def _view(grid: Grid, look: Look, bottom: Side, part: tuple[Square, Square] | None) -> View:
    low, high = (grid.files[0] + "1", f"{grid.files[-1]}{grid.ranks}") if part is None else part
    files = grid.files[grid.files.index(low[0]) : grid.files.index(high[0]) + 1]
    ranks = tuple(range(int(high[1:]), int(low[1:]) - 1, -1))
    if bottom is Side.SECOND and look.turns_round:
        files, ranks = files[::-1], ranks[::-1]
    return View((grid.files, grid.ranks, grid.corner), files, ranks, look.goal)
