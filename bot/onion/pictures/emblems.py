"""The art. The second suit of each standard pair carries the first: a heart on the cup, and so on."""

from bot.ui.drawing.shapes import Emblem, disc, path, star

_HEART = path("M50,27 C56,2 97,0 97,35 C97,58 66,74 50,96").symmetric()
_DIAMOND = path("M50,0 C61,19 74,35 90,50 C74,65 61,81 50,100").symmetric()
_SPADE = path("M50,1 C62,22 94,38 94,61 C94,83 64,87 55,70 C56,84 60,91 69,98 L50,98").symmetric()

HEART: Emblem = (_HEART,)
DIAMOND: Emblem = (_DIAMOND,)
SPADE: Emblem = (_SPADE,)
CLUB: Emblem = (
    disc(50, 21, 21),
    disc(20, 60, 20),
    disc(80, 60, 20),
    path("M50,30 L57,38 C55,50 58,53 68,52 L68,65 L50,62").symmetric(),
    path("M54,55 C54,80 57,90 66,99 L50,99").symmetric(),
)

CUP: Emblem = (
    path("M50,4 L89,4 C91,40 78,58 57,65 L56,80 C59,87 76,87 78,98 L50,98").symmetric(),
    _HEART.placed(50, 32, 0.41).hole(),
)
COIN: Emblem = (
    disc(50, 50, 48),
    disc(50, 50, 40).hole(),
    disc(50, 50, 35),
    _DIAMOND.placed(scale=0.5).hole(),
)
SWORD: Emblem = tuple(
    part.placed(degrees=45)
    for part in (
        path("M50,-19 L62,1 L61,61 L79,59 L79,72 L55,72 L55,96").symmetric(),
        path("M48.5,8 L51.5,8 L51.5,56 L48.5,56").hole(),
        disc(42, 94, 8),
        disc(58, 94, 8),
        disc(50, 105, 8),
    )
)
_STAFF = path("M50,-14 C54,-1 65,6 65,17 C65,27 56,28 54,23 L56,106 L50,109").symmetric()
STAVES: Emblem = (_STAFF.placed(degrees=-36), _STAFF.placed(degrees=36))

ELEPHANT: Emblem = (
    path(
        "M44,22 C56,16 94,14 97,46 L95,90 L77,90 L75,69 L59,69 L57,90 L39,90 L37,60 C30,60 23,57 19,52"
        "C16,62 16,72 24,77 L18,87 C2,80 1,62 2,40 C3,12 32,6 44,22"
    ),
    path("M44,19 C60,30 57,57 35,56 L35,51 C51,51 53,32 41,24").hole(),
    disc(20, 35, 4).hole(),
)
CROWN: Emblem = (
    path("M50,16 L66,52 L93,27 L84,73 L50,73").symmetric(),
    path("M16,79 L84,79 L84,92 L16,92"),
    disc(50, 14, 9),
    disc(9, 27, 8),
    disc(91, 27, 8),
)
DAGGER: Emblem = (
    path("M50,8 L57,8 L56,27 L72,27 L82,19 C85,34 76,39 64,39 C68,60 61,82 50,100").symmetric(),
    disc(50, 9, 9),
    path("M48,43 L52,43 L50,82").hole(),
)
OCTOGRAM: Emblem = (
    star(50, 50, 51, 33, 8),
    star(50, 50, 20, 20, 4).placed(degrees=22.5).hole(),
    disc(50, 50, 10),
)
_FLIPPERS = (
    path("M64,28 C78,14 96,22 98,44 C88,38 80,38 70,44"),
    path("M70,68 C84,72 89,84 86,95 C74,94 65,88 60,80"),
)
TURTLE: Emblem = (
    *_FLIPPERS,
    *(flipper.mirrored() for flipper in _FLIPPERS),
    path("M50,0 C62,0 65,16 58,28 L55,88 L50,100").symmetric(),
    path("M50,22 C90,22 88,84 50,91").symmetric().hole(),
    path("M50,26 C84,26 83,81 50,87").symmetric(),
    star(50, 55, 17, 17, 3).hole(),
    star(50, 55, 12, 12, 3),
)
MOON: Emblem = (disc(52, 50, 47), disc(73, 37, 37).hole())

_LAYER = path("M53,30 C74,50 76,76 57,90 C68,74 66,52 53,30").hole()
ONION: Emblem = (
    path("M50,14 L61,1 C56,32 91,34 91,63 C91,82 72,91 58,92 L62,99 L50,96").symmetric(),
    _LAYER,
    _LAYER.mirrored(),
)
STAR: Emblem = (star(50, 54, 52, 22, 5),)
HIDDEN: Emblem = (
    path("M50,20 C72,20 90,34 100,50 C90,66 72,80 50,80").symmetric(),
    disc(50, 50, 21).hole(),
    disc(50, 50, 11),
    path("M41,-10 L64,-10 L64,110 L41,110").placed(degrees=45).hole(),
    path("M45,-4 L55,-4 L55,104 L45,104").placed(degrees=45),
)
