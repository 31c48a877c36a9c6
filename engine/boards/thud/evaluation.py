"""What each of Thud's armies commands, and what a position is worth.

It values dwarfs that stand in blocks and the squares that their hurls cover, and trolls that close in on
dwarfs who are not covered.

An army is surveyed as if it were alone on the board. That is a little generous, but a move leaves the other
army as it was, so most of the surveys that a search asks for have been made already. The weights were tuned
together, by playing one set against another.
"""

from functools import lru_cache

from engine.boards.octagon.squares import NEIGHBOURS, RAYS, STEPS, WIDTH, mask, spread
from engine.boards.thud.rules import TROLL_POINTS

POINT = 1_000


def _by_count(*values: int) -> tuple[int, ...]:
    """The last stands for any greater number of pieces."""
    return values + values[-1:] * len(RAYS)


# What the dwarfs' prospects gain or lose for each...
DWARF = -180
"""One that stands alone will probably be lost."""
PAIR = 30
SLANTING_PAIR = 90
THREE = 110
"""Along a file or rank."""
COVERED_SQUARE = 42
SQUARE_BESIDE = -16
EXPOSED_DWARF = -80
RIM_DWARF = -50
SQUARE_AROUND = 8
TROLL_PAIR = 80
LANDING = -20
COVERED_LANDING = 20
DWARF_NEAR_TROLLS = -80
GAP_NEAR_TROLLS = -20
TROLL_AROUND = -70
# ...and for the turn, by how many of the mover's pieces are attacked. It can save only one.
DWARFS_TO_MOVE = _by_count(250, 50, -230, -510, -790)
TROLLS_TO_MOVE = _by_count(0, 300, 1_500)

# Prospects must never outweigh the last few pieces, or those would not be worth taking.
_BY_DWARFS = _by_count(*range(9))
_BY_TROLLS = _by_count(0, 3, *range(6, 13))
_IN_FULL = _BY_DWARFS[-1] * _BY_TROLLS[-1]

_RIM = mask(square for square, around in NEIGHBOURS.items() if around.bit_count() <= 6)
_ROOM = {
    step: [mask(square for square in RAYS if len(RAYS[square][step]) >= length) for length in range(WIDTH)]
    for step in STEPS
}
"""By step and length: the squares with so many more beyond them. It stops a long shift wrapping round."""


def _lines(army: int, step: int) -> tuple[int, int]:
    """Along one axis: its pairs, and the squares two or more away that its lines can throw to."""
    pairs = line = army & army >> step
    reach, length = 0, 2
    while line:
        reach |= line >> length * step & _ROOM[step][length]
        reach |= line << (2 * length - 1) * step & _ROOM[-step][length]
        line &= line >> step
        length += 1
    return pairs, reach


@lru_cache(maxsize=1 << 13)
def survey_dwarfs(dwarfs: int) -> tuple[int, int, int, int, int]:
    """Their prospects, and the squares that are beside them, covered, exposed and around them.

    A troll that lands on a covered square can be hurled on, even after it has taken all that it can. An
    exposed one is beside a dwarf and not covered. Those around are within three steps.
    """
    in_file, along_files = _lines(dwarfs, 1)
    in_rank, along_ranks = _lines(dwarfs, WIDTH)
    rising, up = _lines(dwarfs, WIDTH + 1)
    falling, down = _lines(dwarfs, WIDTH - 1)
    covered = (along_files | along_ranks | up | down | dwarfs) ^ dwarfs
    close = spread(dwarfs)
    beside, around = close ^ dwarfs, spread(spread(close))
    exposed = beside ^ beside & covered
    prospects = (
        DWARF * dwarfs.bit_count()
        + PAIR * (in_file.bit_count() + in_rank.bit_count())
        + SLANTING_PAIR * (rising.bit_count() + falling.bit_count())
        + THREE * ((in_file & in_file >> 1).bit_count() + (in_rank & in_rank >> WIDTH).bit_count())
        + COVERED_SQUARE * covered.bit_count()
        + SQUARE_BESIDE * beside.bit_count()
        + EXPOSED_DWARF * (spread(exposed) & dwarfs).bit_count()
        + RIM_DWARF * (dwarfs & _RIM).bit_count()
        + SQUARE_AROUND * around.bit_count()
    )
    return prospects, beside, covered, exposed, around


@lru_cache(maxsize=1 << 13)
def survey_trolls(trolls: int) -> tuple[int, int, int, int]:
    """What they do to the dwarfs' prospects, where they can land, and what is one and two steps from that."""
    landings, prospects = spread(trolls), 0
    for step in (1, WIDTH - 1, WIDTH, WIDTH + 1):
        pairs, shoves = _lines(trolls, step)
        landings |= shoves
        prospects += TROLL_PAIR * pairs.bit_count()
    landings ^= trolls
    reach = spread(landings)
    return prospects + LANDING * landings.bit_count(), landings, reach, spread(reach)


def worth(dwarfs: int, trolls: int, trolls_to_move: bool) -> int:
    """The dwarfs' margin and their prospects, which count for less as either army dwindles."""
    own, _, covered, exposed, around = survey_dwarfs(dwarfs)
    theirs, landings, reach, near = survey_trolls(trolls)
    prospects = (
        own
        + theirs
        + DWARF_NEAR_TROLLS * (near & dwarfs).bit_count()
        + GAP_NEAR_TROLLS * (reach & exposed).bit_count()
        + COVERED_LANDING * (landings & covered).bit_count()
        + TROLL_AROUND * (trolls & around).bit_count()
    )
    if trolls_to_move:
        prospects += TROLLS_TO_MOVE[(trolls & (covered | exposed)).bit_count()]
    else:
        gaps = landings & exposed
        prospects += DWARFS_TO_MOVE[gaps and (spread(gaps) & dwarfs).bit_count()]
    dwarf_count, troll_count = dwarfs.bit_count(), trolls.bit_count()
    prospects *= _BY_DWARFS[dwarf_count] * _BY_TROLLS[troll_count]
    return POINT * (dwarf_count - TROLL_POINTS * troll_count) + prospects // _IN_FULL
