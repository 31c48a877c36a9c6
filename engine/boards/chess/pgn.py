"""Stealth Chess in the layout of Portable Game Notation.

Chess libraries cannot do this for us: they know eight files and six pieces, and skip any other move.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto

from engine.boards.battle import Battle
from engine.boards.chess.game import STEALTH_CHESS
from engine.boards.chess.notation import algebraic, bare_move
from engine.boards.model import BadMove, BattleEnding, BattleResult, Side
from engine.boards.move_list import BadRecord, folded, lines, play_line

VARIANT = "Stealth Chess"
LONGEST_LINE = 79
_PLAYABLE = ("stealthchess", "standard", "chess", "normal")
_SCORES = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}
_TERMINATIONS = {BattleEnding.OUT_OF_TIME: "time forfeit", BattleEnding.LEFT: "abandoned"}

_TAG = re.compile(r'\[ *(?P<name>\w+) *"(?P<value>(?:[^"\\]|\\.)*)" *\]')
_ALONE = r"(?<![^\s,;|\")}])"
_TOKEN = re.compile(
    r"(?P<promotion>(?<=[18])\([qrbnQRBN]\))"
    rf"|(?P<score>(?:{_ALONE}(?:1-0|0-1|1[/⁄]2-1[/⁄]2)|\*)(?![^\s,;|\"{{\[]))"
    rf"|(?P<mark>\$[0-9]+|{_ALONE}-?[+=!?±∓∞⩱⩲/][-+=!?±∓∞⩱⩲/]*(?![^\s,(){{]))"
    r"|[\[{();]"
)
_GOES_ON = re.compile(r" *(?:[0-9]+[.)]|[A-Za-z]{0,3}[a-hyz][1-8]|[O0]-[O0]|;|$)")


class PgnReason(StrEnum):
    BAD_TAG = auto()
    NEVER_CLOSED = auto()
    SECOND_GAME = auto()
    OTHER_VARIANT = auto()
    OWN_SET_UP = auto()


def write_pgn(battle: Battle, result: BattleResult | None, about: Mapping[str, str]) -> str:
    """`about` has whichever are known of the tags Event, Site, Date, Round, White and Black."""
    score = _SCORES[result.winner] if result else "*"
    unknown = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "-", "White": "?", "Black": "?"}
    tags = {**unknown, **about, "Result": score}
    tags |= {"HouseRules": ",".join(sorted(battle.house))} if battle.house else {}
    tags |= {"Termination": _TERMINATIONS.get(result.why, "normal")} if result else {}
    tags |= {"Variant": VARIANT}
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    rows = [""]
    for word in (*_numbered(battle), score):
        if len(rows[-1]) + len(word) >= LONGEST_LINE:
            rows.append("")
        rows[-1] = f"{rows[-1]} {word}".lstrip()
    return head + "\n" + "\n".join(rows) + "\n\n"


def read_pgn(text: str, house: Iterable[str] = ()) -> Battle:
    """The main line of one game. A bare list of moves will do. A fault with a place is a `BadRecord`."""
    reader = _Reader()
    main_line = [(number, reader.moves_in(number, line)) for number, line in lines(text, comment=None)]
    if reader.unclosed:
        bracket, number = reader.unclosed[0]
        raise BadRecord(BadMove(PgnReason.NEVER_CLOSED, typed=bracket), number)
    named = re.findall(r"[^\s,]+", reader.tags.get("HouseRules", "").lower())
    battle = Battle.begin(STEALTH_CHESS, (*house, *named))
    for number, line in main_line:
        battle = play_line(battle, number, line)
    return battle


class _Reader:
    """Sets aside tags, comments, side lines and marks, a line at a time."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.unclosed: list[tuple[str, int]] = []
        """Each bracket that is open, with its line."""
        self._begun = self._ended = False

    def moves_in(self, number: int, line: str) -> str:
        if line.startswith(("#", "%")) and not self._in_comment:
            return ""
        try:
            return "".join(self._main_line(number, line))
        except BadMove as error:
            raise BadRecord(error, number) from None

    @property
    def _in_comment(self) -> bool:
        return bool(self.unclosed) and self.unclosed[-1][0] == "{"

    def _main_line(self, number: int, line: str) -> Iterator[str]:
        at = 0
        while at < len(line):
            if self._in_comment:
                if not (at := line.find("}", at) + 1):
                    return
                self.unclosed.pop()
            token = _TOKEN.search(line, at)
            yield self._kept(line[at : token.start() if token else None])
            # In a bare list of moves, a semicolon may be only a separator.
            if not token or (token[0] == ";" and (self.tags or not _GOES_ON.match(line, token.end()))):
                return
            at = self._tag(line, token.start()) if token[0] == "[" else token.end()
            yield self._stands_for(token, number)

    def _stands_for(self, token: re.Match[str], number: int) -> str:
        if token[0] in ("{", "("):
            self.unclosed.append((token[0], number))
        elif token[0] == ")" and self.unclosed:
            self.unclosed.pop()
        elif token[0] == ")" or token["promotion"]:
            # Moves may be numbered `1)`.
            return self._kept(token[0])
        elif token["score"] and not self.unclosed:
            self._ended = True
        return "," if token[0] == ";" else " "

    def _kept(self, text: str) -> str:
        if self.unclosed:
            return ""
        if text.strip(' \t,|"'):
            if self._ended:
                raise BadMove(PgnReason.SECOND_GAME)
            self._begun = True
        return text

    def _tag(self, line: str, start: int) -> int:
        """Returns where it ends."""
        if not (tag := _TAG.match(line, start)):
            raise BadMove(PgnReason.BAD_TAG, typed=line[start:])
        if self._begun or self._ended:
            raise BadMove(PgnReason.SECOND_GAME)
        if tag["name"] == "FEN":
            raise BadMove(PgnReason.OWN_SET_UP)
        if tag["name"] == "Variant" and re.sub(r"[\W_]", "", tag["value"]).lower() not in _PLAYABLE:
            raise BadMove(PgnReason.OTHER_VARIANT, typed=tag["value"])
        self.tags[tag["name"]] = tag["value"]
        return tag.end()


def _numbered(battle: Battle) -> Iterator[str]:
    for count, (position, move) in enumerate(zip(battle.positions, battle.moves, strict=False)):
        written = algebraic(position.board, bare_move(move))
        yield written if count % 2 else f"{count // 2 + 1}. {written}"


def _escaped(value: str) -> str:
    """Folded first, as it will be when it is read, since a name's wide quotation mark then ends the tag."""
    return folded(value).replace("\\", "\\\\").replace('"', '\\"')
