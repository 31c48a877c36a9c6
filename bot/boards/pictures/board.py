"""A position as a picture, with the last move and the move that is being built."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from PIL import Image

from bot.boards.pictures.arrow import draw_arrow, route
from bot.boards.pictures.empty_board import empty_board, ground_of, point_out
from bot.boards.pictures.layout import View, layout
from bot.boards.pictures.tiles import Ground, Tile, painted
from engine.boards.battle import Battle
from engine.boards.model import Grid, Piece, PieceKind, Side, Square


@dataclass(frozen=True, slots=True)
class Placed:
    """A `Piece` on its square. A digest cannot be taken of a named tuple."""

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
    """The pieces that wear their squares' names, as a menu lists them."""

    @property
    def height(self) -> int:
        return layout(self.view).height

    def paint(self) -> Image.Image:
        plan, image = layout(self.view), empty_board(self.view).copy()
        for square, tile in self._tiles():
            image.paste(painted(tile), plan.box(square)[:2])
        if self.chosen:
            point_out(image, plan, self.chosen)
        # It would cross out the names of the squares on offer.
        if self.route and not self.targets:
            draw_arrow(image, plan, self.route)
        return image

    def _tiles(self) -> Iterator[tuple[Square, Tile]]:
        """Each square that differs from the empty board's."""
        plan = layout(self.view)
        pieces, taken = ({one.square: one.piece for one in placed} for placed in (self.pieces, self.taken))
        entries = {(one.entry, one.side) for one in self.pieces if one.entry}
        grounds = dict.fromkeys(self.route[:1] + self.route[-1:], Ground.MOVED)
        grounds |= dict.fromkeys(self.targets, Ground.TARGET)
        grounds |= {self.chosen: Ground.CHOSEN} if self.chosen else {}
        marked = {*pieces, *taken, *grounds, *self.doomed, *(entry for entry, _ in entries)}
        for square in filter(self.view.shows, marked):
            tile = Tile(
                *plan.box(square)[2:],
                ground=grounds.get(square) or ground_of(self.view, square),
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
    view = _view(game.grid, pieces, bottom, part)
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


def _view(
    grid: Grid, pieces: Mapping[Square, Piece], bottom: Side, part: tuple[Square, Square] | None
) -> View:
    low, high = (grid.files[0] + "1", f"{grid.files[-1]}{grid.ranks}") if part is None else part
    files = grid.files[grid.files.index(low[0]) : grid.files.index(high[0]) + 1]
    ranks = tuple(range(int(high[1:]), int(low[1:]) - 1, -1))
    if bottom is Side.SECOND and not grid.corner:
        files, ranks = files[::-1], ranks[::-1]
    goal = any(piece.kind is PieceKind.ROCK for piece in pieces.values())
    return View((grid.files, grid.ranks, grid.corner), files, ranks, goal)
